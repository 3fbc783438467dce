package io.zferry.run.stats;

import java.util.List;

/**
 * What a load or convert leaves when it fails, until one succeeds. The sidecar stays as it is,
 * since it still describes the target.
 *
 * @param finishedAt in ISO 8601 and UTC
 * @param untouched whether the run is known to have ended before it reached its target
 * @param rejects the first of the rejects that it met
 */
public record FailedRun(
    String runKey,
    String finishedAt,
    String message,
    boolean untouched,
    String copybookSha256,
    List<String> inputs,
    Reading reading,
    List<RejectLine> rejects) {
  public static final String SUFFIX = ".failed.json";
}
