package io.zferry.cloud.cloudrun;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.ByteArrayContent;
import com.google.api.client.http.GenericUrl;
import com.google.api.client.http.HttpContent;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpRequestFactory;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpResponseException;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import io.zferry.cloud.Backoff;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.Retries;
import java.io.EOFException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts executions of one Cloud Run job, and waits for them. Google's client for this API needs
 * gRPC, so the two calls are made here.
 */
public final class CloudRunJob {
  /** The variable in which an execution finds the URI of its plan. */
  public static final String PLAN_VARIABLE = "ZFERRY_PLAN";

  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();
  private static final int NOT_FOUND = 404;

  /** An execution takes seconds, so the polls stay close together. */
  private static final int MOST_GROWTH = 6;

  /** An execution that has just been made may not be visible yet. */
  private static final int POLLS_UNTIL_MISSING = 10;

  private record Variable(String name, String value) {}

  private record Container(List<Variable> env) {}

  private record Overrides(List<Container> containerOverrides, int taskCount) {}

  private record RunRequest(Overrides overrides) {}

  private record Operation(@Nullable Execution metadata) {}

  private final GoogleAccess access;
  private final String resource;
  private final String url;
  private final HttpRequestFactory requests;

  public CloudRunJob(GoogleAccess access, String project, String region, String job) {
    this.access = access;
    resource = "projects/" + project + "/locations/" + region + "/jobs/" + job;
    url = access.rootUrl("https://run.googleapis.com/") + "v2/" + resource;
    requests = access.transport().createRequestFactory(access.initializer());
  }

  /**
   * Starts an execution of one task, and returns its id. A retry may start a second, so the caller
   * must choose one with {@link PlanOwner}.
   */
  public String start(String plan) {
    Container container = new Container(List.of(new Variable(PLAN_VARIABLE, plan)));
    byte[] body = JSON.toJson(new RunRequest(new Overrides(List.of(container), 1))).getBytes(UTF_8);
    HttpContent content = new ByteArrayContent("application/json; charset=UTF-8", body);
    return Retries.call(
        access,
        "Running the Cloud Run job " + resource,
        () -> {
          HttpRequest post = requests.buildPostRequest(new GenericUrl(url + ":run"), content);
          Execution started = send(post, Operation.class).metadata();
          String name = started == null ? null : started.name();
          if (name == null) {
            throw new IOException("the reply names no execution");
          }
          return name.substring(name.lastIndexOf('/') + 1);
        });
  }

  /** Whether the execution exists and has not ended. */
  public boolean isActive(String id) {
    return find(id).filter(execution -> !execution.hasEnded()).isPresent();
  }

  /**
   * Waits for the execution's end, and tells {@code progress} of each change. Returns nothing if
   * the execution was deleted.
   */
  public Optional<Execution> await(String id, Instant deadline, Consumer<String> progress) {
    Backoff pause = new Backoff(access, MOST_GROWTH);
    String known = "";
    int misses = 0;
    while (true) {
      Optional<Execution> found = find(id);
      if (found.isPresent() && !found.get().state().equals(known)) {
        known = found.get().state();
        progress.accept("Cloud Run execution " + id + " is " + known + ".");
      }
      if (found.isPresent() ? found.get().hasEnded() : ++misses == POLLS_UNTIL_MISSING) {
        return found;
      }
      pause.sleepBefore(
          deadline, "Cloud Run execution " + id + " has not ended, and may still load its rows.");
    }
  }

  private Optional<Execution> find(String id) {
    GenericUrl execution = new GenericUrl(url + "/executions/" + id);
    return Retries.call(
        access,
        "Asking about Cloud Run execution " + id + ", which may still load its rows,",
        () -> {
          try {
            return Optional.of(send(requests.buildGetRequest(execution), Execution.class));
          } catch (HttpResponseException refusal) {
            if (refusal.getStatusCode() != NOT_FOUND) {
              throw refusal;
            }
            return Optional.empty();
          }
        });
  }

  private <T extends Record> T send(HttpRequest request, Class<T> reply) throws IOException {
    HttpResponse response = request.setThrowExceptionOnExecuteError(false).execute();
    if (!response.isSuccessStatusCode()) {
      throw GoogleJsonResponseException.from(access.jsonFactory(), response);
    }
    try {
      T parsed = JSON.fromJson(response.parseAsString(), reply);
      if (parsed == null) {
        throw new EOFException("the reply is empty");
      }
      return parsed;
    } catch (JsonParseException cut) {
      throw new IOException("the reply is not complete JSON");
    }
  }
}
