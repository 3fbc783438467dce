package io.zferry.run.stats;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException.Kind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The note that a failed run leaves, until a later run succeeds. The stats file stays as it is,
 * since it still describes the target.
 *
 * @param finishedAt in ISO 8601 and UTC
 * @param untouched whether the target is known to be as it was
 * @param reading the layout and options, where records were read by a copybook
 * @param rejects the first of the rejects that the run met
 * @param rejectsFile where all of them are, if they were kept
 */
public record FailedRun(
    String runKey,
    String finishedAt,
    String message,
    boolean untouched,
    String copybookSha256,
    List<String> inputs,
    @Nullable Reading reading,
    List<RejectLine> rejects,
    @Nullable Failure failure,
    @Nullable String rejectsFile) {
  public static final String SUFFIX = ".failed.json";

  /** What is known of a failed run's input. */
  public record Details(
      String copybookSha256,
      List<String> inputs,
      @Nullable Reading reading,
      List<RejectLine> rejects) {
    public static final Details NONE = of(List.of());

    public static Details of(List<String> inputs) {
      return new Details("", inputs, null, List.of());
    }
  }

  public static FailedRun of(
      String runKey,
      Instant finishedAt,
      Failure failure,
      boolean untouched,
      Details details,
      @Nullable String rejectsFile) {
    return new FailedRun(
        runKey,
        finishedAt.toString(),
        failure.message(),
        untouched,
        details.copybookSha256,
        details.inputs,
        details.reading,
        details.rejects,
        failure,
        rejectsFile);
  }

  /** Why the run failed. A note of version 0.1.0 has only the message. */
  public Failure cause() {
    return failure != null ? failure : new Failure(untouched ? Kind.DATA : Kind.SERVICE, message);
  }
}
