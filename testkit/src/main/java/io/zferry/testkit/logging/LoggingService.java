package io.zferry.testkit.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.services.logging.v2.Logging;
import com.google.api.services.logging.v2.model.WriteLogEntriesRequest;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.ApiModel;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import io.zferry.testkit.Service;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cloud Logging's one call that writes entries. */
public final class LoggingService implements Service {
  private static final Pattern LOG_NAME =
      Pattern.compile("projects/([^/]+)/logs/(?:[-\\w.]|%2F){1,511}");
  private static final Set<String> SEVERITIES =
      Set.of(
          "DEFAULT",
          "DEBUG",
          "INFO",
          "NOTICE",
          "WARNING",
          "ERROR",
          "CRITICAL",
          "ALERT",
          "EMERGENCY");
  private static final int MOST_ENTRY_BYTES = 256 << 10;

  private final List<JsonObject> writes = new CopyOnWriteArrayList<>();

  public LoggingService(GoogleStandIn server) {
    server.attach("/v2/entries:write", this);
  }

  /** The bodies of the calls that were accepted. */
  public List<JsonObject> writes() {
    return List.copyOf(writes);
  }

  @Override
  public Reply handle(Request request) {
    JsonObject write =
        ApiModel.check(request, Logging.Entries.Write.class, WriteLogEntriesRequest.class);
    Matcher log = LOG_NAME.matcher(write.has("logName") ? write.get("logName").getAsString() : "");
    if (!log.matches() || !write.has("resource") || !write.has("entries")) {
      throw ApiError.invalid("A write needs a valid log name, a resource and entries.");
    }
    request.permissions().requireEnabled("logging.googleapis.com", log.group(1));
    for (JsonElement element : write.getAsJsonArray("entries")) {
      JsonObject entry = element.getAsJsonObject();
      if (entry.has("severity") && !SEVERITIES.contains(entry.get("severity").getAsString())) {
        throw ApiError.invalid("Invalid value at 'entries.severity'.");
      }
      if (entry.has("timestamp")) {
        var unused = OffsetDateTime.parse(entry.get("timestamp").getAsString());
      }
      if (entry.toString().getBytes(UTF_8).length > MOST_ENTRY_BYTES) {
        throw ApiError.invalid("Log entry exceeds maximum size of 256.0K");
      }
    }
    writes.add(write);
    return Reply.json(new JsonObject());
  }
}
