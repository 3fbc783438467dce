package io.zferry.cloud.cloudrun;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of Cloud Run's Execution that say whether and how it has ended. */
public record Execution(
    @Nullable String name,
    @Nullable String completionTime,
    @Nullable String logUri,
    @Nullable List<Condition> conditions,
    boolean reconciling,
    int runningCount) {
  /**
   * The causes that stop an execution before its container starts, and that a site must correct.
   */
  private static final Pattern CANNOT_START =
      Pattern.compile(
          "CONTAINER_(MISSING|PERMISSION_DENIED|IMAGE_UNAUTHORIZED)"
              + "|ENCRYPTION_KEY_PERMISSION_DENIED|VPC_NETWORK_NOT_FOUND");

  /** One stage of an execution. The type Completed stands for all of it. */
  public record Condition(
      @Nullable String type,
      @Nullable String state,
      @Nullable String message,
      @Nullable String reason,
      @Nullable String executionReason) {
    boolean hasFailed() {
      return "CONDITION_FAILED".equals(state);
    }
  }

  /** A task that is being stopped has already failed, but may still publish its rows. */
  boolean hasEnded() {
    return completionTime != null
        || !reconciling && runningCount == 0 && completed().anyMatch(Execution::isFinal);
  }

  /** PENDING, RUNNING, DONE, CANCELLED or FAILED. */
  public String state() {
    if (!hasEnded()) {
      return runningCount > 0 ? "RUNNING" : "PENDING";
    }
    if (completed().anyMatch(condition -> "CONDITION_SUCCEEDED".equals(condition.state()))) {
      return "DONE";
    }
    return all().anyMatch(condition -> "CANCELLED".equals(condition.executionReason()))
        ? "CANCELLED"
        : "FAILED";
  }

  /** Whether it failed before its container started, through the job's own settings. */
  public boolean couldNotStart() {
    return all()
        .filter(Condition::hasFailed)
        .anyMatch(condition -> CANNOT_START.matcher(String.valueOf(condition.reason())).matches());
  }

  /** Why it failed, and where its log is. */
  public List<String> errors() {
    return Stream.concat(
            all().filter(Condition::hasFailed).map(Condition::message).filter(Objects::nonNull),
            Stream.ofNullable(logUri).map(uri -> "Its log is at " + uri))
        .distinct()
        .toList();
  }

  private static boolean isFinal(Condition condition) {
    return "CONDITION_SUCCEEDED".equals(condition.state())
        || condition.hasFailed() && !"CANCELLING".equals(condition.executionReason());
  }

  private Stream<Condition> completed() {
    return all().filter(condition -> "Completed".equals(condition.type()));
  }

  private Stream<Condition> all() {
    return Stream.ofNullable(conditions).flatMap(List::stream);
  }
}
