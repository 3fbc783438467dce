package io.zferry.testkit.dataflow;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A job, whose pipeline runs on a thread of its own. */
final class StandInJob {
  private final String id;
  private final Launch launch;
  private final Instant created = Instant.now();
  private final Thread thread;
  private volatile String state = "JOB_STATE_QUEUED";
  private volatile @Nullable String error;

  StandInJob(String id, Launch launch, DataflowService.Template template) {
    this.id = id;
    this.launch = launch;
    thread = new Thread(() -> run(template), launch.jobName());
    thread.setDaemon(true);
  }

  private void run(DataflowService.Template template) {
    state = "JOB_STATE_RUNNING";
    try {
      template.run(launch);
      state = "JOB_STATE_DONE";
    } catch (Exception | Error failure) {
      error = "Workflow failed. Causes: " + failure;
      state = "JOB_STATE_FAILED";
    }
  }

  Thread thread() {
    return thread;
  }

  Launch launch() {
    return launch;
  }

  String id() {
    return id;
  }

  boolean isActive() {
    return !state.matches(".*(DONE|FAILED)");
  }

  JsonObject resource() {
    JsonObject job = new JsonObject();
    job.addProperty("id", id);
    job.addProperty("projectId", launch.project());
    job.addProperty("location", launch.region());
    job.addProperty("name", launch.jobName());
    job.addProperty("createTime", created.toString());
    job.addProperty("currentState", state);
    return job;
  }

  /** A page may be empty and still have a successor, so the first always is. */
  JsonObject messages(@Nullable String pageToken) {
    JsonObject page = new JsonObject();
    if (pageToken == null) {
      page.addProperty("nextPageToken", "2");
    } else if (error != null) {
      JsonObject message = new JsonObject();
      message.addProperty("messageText", error);
      message.addProperty("messageImportance", "JOB_MESSAGE_ERROR");
      JsonArray messages = new JsonArray();
      messages.add(message);
      page.add("jobMessages", messages);
    }
    return page;
  }
}
