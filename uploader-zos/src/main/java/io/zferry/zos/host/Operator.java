package io.zferry.zos.host;

import com.ibm.jzos.MvsCommandCallback;
import com.ibm.jzos.MvsConsole;
import io.zferry.error.Failure;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;

/** Handles the operator's STOP, which JZOS would otherwise turn into return code 0. */
public final class Operator implements MvsCommandCallback {
  // An interrupt does not wake a thread that waits on a socket.
  private static final Duration TIME_TO_CLOSE = Duration.ofSeconds(10);

  private final CompletableFuture<OptionalInt> end = new CompletableFuture<>();
  private volatile boolean stopped;

  private Operator() {}

  /**
   * Runs a step on its own thread. A STOP interrupts the step, which can ask whether there was one.
   *
   * @return the step's return code, or nothing if it was stopped
   */
  public static OptionalInt watch(Spool spool, ToIntFunction<BooleanSupplier> step)
      throws InterruptedException {
    Operator operator = new Operator();
    MvsConsole.registerMvsCommandCallback(operator);
    Thread thread =
        new Thread(
            () -> operator.end.complete(OptionalInt.of(step.applyAsInt(() -> operator.stopped))),
            "step");
    thread.setUncaughtExceptionHandler(
        (failed, thrown) -> {
          ReturnCode code = ReturnCode.INTERNAL;
          try {
            Failure failure = Failure.of(thrown);
            code = ReturnCode.of(failure.kind());
            spool.print(failure);
            spool.print(code.toString());
          } finally {
            operator.end.complete(OptionalInt.of(code.number()));
          }
        });
    thread.start();
    OptionalInt code = operator.end.join();
    thread.interrupt();
    thread.join(TIME_TO_CLOSE.toMillis());
    if (code.isEmpty()) {
      spool.print("Stopped by the operator. Any job that was started in the cloud keeps running.");
    }
    return code;
  }

  @Override
  public boolean handleStop() {
    stopped = true;
    end.complete(OptionalInt.empty());
    return false;
  }

  @Override
  public void handleStart(String parameters) {}

  @Override
  public void handleModify(String command) {}
}
