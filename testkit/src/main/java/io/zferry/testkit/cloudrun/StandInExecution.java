package io.zferry.testkit.cloudrun;

import com.google.cloud.run.v2.Condition;
import com.google.cloud.run.v2.Execution;
import com.google.protobuf.util.Timestamps;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** An execution of one task, whose container runs on a thread of its own. */
public final class StandInExecution {
  private final Execution.Builder resource = Execution.newBuilder();
  private final CountDownLatch exited = new CountDownLatch(1);
  private @Nullable Thread thread;
  private Condition.@Nullable Builder stopping;
  private boolean deleted;

  StandInExecution(String name) {
    resource
        .setName(name)
        .setJob(name.replaceFirst(".*/jobs/([^/]+)/.*", "$1"))
        .setCreateTime(Timestamps.fromMillis(System.currentTimeMillis()))
        .setTaskCount(1)
        .setReconciling(true)
        .setLogUri("https://console.cloud.google.com/logs/viewer")
        .addConditions(completed(Condition.State.CONDITION_PENDING));
  }

  synchronized void start(CloudRunService.Container container, Map<String, String> environment) {
    resource.setRunningCount(1).setConditions(0, completed(Condition.State.CONDITION_RECONCILING));
    thread = new Thread(() -> run(container, environment), resource.getName());
    thread.setDaemon(true);
    thread.start();
  }

  private void run(CloudRunService.Container container, Map<String, String> environment) {
    try {
      container.run(environment);
      end(completed(Condition.State.CONDITION_SUCCEEDED));
    } catch (Exception | Error failure) {
      // Cloud Run knows only the exit status. The cause is in the log.
      System.getLogger(getClass().getName())
          .log(System.Logger.Level.DEBUG, "The task failed.", failure);
      end(
          failed("Task failed with message: The container exited with an error.")
              .setExecutionReason(Condition.ExecutionReason.NON_ZERO_EXIT_CODE));
    }
  }

  void failToFindImage() {
    end(failed("Image not found.").setReason(Condition.CommonReason.CONTAINER_MISSING));
  }

  /** Stops the task as its time limit does, by an interrupt. */
  public void timeOut() {
    stop(failed("Task failed with message: The configured timeout was reached."));
  }

  public void cancel() {
    stop(failed("Cancelled by user.").setExecutionReason(Condition.ExecutionReason.CANCELLED));
  }

  /** Stops the task, and hides the execution once it has stopped. */
  public void delete() throws InterruptedException {
    cancel();
    join();
    synchronized (this) {
      deleted = true;
    }
  }

  private synchronized void stop(Condition.Builder cause) {
    if (thread != null && !resource.hasCompletionTime()) {
      stopping = cause;
      resource.setConditions(0, cause);
      thread.interrupt();
    }
  }

  private synchronized void end(Condition.Builder own) {
    Condition.Builder ending = stopping == null ? own : stopping;
    boolean succeeded = ending.getState() == Condition.State.CONDITION_SUCCEEDED;
    resource
        .setConditions(0, ending)
        .setReconciling(false)
        .setRunningCount(0)
        .setSucceededCount(succeeded ? 1 : 0)
        .setFailedCount(succeeded ? 0 : 1)
        .setCompletionTime(Timestamps.fromMillis(System.currentTimeMillis()));
    exited.countDown();
  }

  void join() throws InterruptedException {
    exited.await();
  }

  synchronized boolean isDeleted() {
    return deleted;
  }

  synchronized Execution resource() {
    return resource.build();
  }

  private static Condition.Builder failed(String message) {
    return completed(Condition.State.CONDITION_FAILED).setMessage(message);
  }

  private static Condition.Builder completed(Condition.State state) {
    return Condition.newBuilder().setType("Completed").setState(state);
  }
}
