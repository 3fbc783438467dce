package io.zferry.zos.network;

import io.zferry.run.manifest.Manifest;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** Sends a step's report to Cloud Logging, as one entry. */
public final class CloudLog {
  // An entry may have 256 KiB.
  private static final int MOST_CHARACTERS = 60_000;

  private CloudLog() {}

  /** The entry's payload. */
  public record Report(Manifest.Origin step, int returnCode, String text) {}

  private record Resource(String type) {}

  private record Entry(String insertId, String timestamp, String severity, Report jsonPayload) {}

  private record Write(String logName, Resource resource, List<Entry> entries) {}

  public static void write(
      Connection connection,
      String logName,
      Manifest.Origin step,
      int returnCode,
      List<String> lines) {
    String text = String.join("\n", lines);
    Report report =
        new Report(step, returnCode, text.substring(Math.max(0, text.length() - MOST_CHARACTERS)));
    String severity = returnCode == 0 ? "INFO" : returnCode == 4 ? "WARNING" : "ERROR";
    Write write =
        new Write(
            "projects/" + connection.project() + "/logs/" + logName,
            new Resource("global"),
            List.of(
                new Entry(
                    UUID.randomUUID().toString(), Instant.now().toString(), severity, report)));
    connection.post("logging", "v2/entries:write", write, "Writing to Cloud Logging");
  }
}
