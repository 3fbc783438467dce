package io.zferry.cloud;

import io.zferry.error.ZferryException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The retries of one call to Google. They have a time limit, and each prints a line. No lower layer
 * retries.
 *
 * <p>When a call reaches the limit, no other call with the same access is retried for that long
 * again. So the layers above it, which repeat a step, record the failure and clean up, add no more
 * waiting.
 */
public final class Retries {
  /** The limit is this many times the first pause: five minutes by default. */
  private static final int PAUSES_IN_LIMIT = 600;

  private static final Duration USUAL_LIMIT =
      GoogleAccess.FIRST_PAUSE.multipliedBy(PAUSES_IN_LIMIT);
  private static final Map<String, Long> SUSPENDED_UNTIL_NANOS = new ConcurrentHashMap<>();

  /** A call that is safe to repeat. */
  @FunctionalInterface
  public interface Call<T> {
    T make() throws IOException;
  }

  private final GoogleAccess access;

  private @Nullable Backoff backoff;
  private long firstFailureNanos;
  private Duration paused = Duration.ZERO;
  private int count;

  public Retries(GoogleAccess access) {
    this.access = access;
  }

  /**
   * Makes a call, and repeats it after a transient error. A {@link ZferryException} that the call
   * throws is final.
   *
   * @param what the start of each message, such as "Writing gs://bucket/name"
   */
  public static <T> T call(GoogleAccess access, String what, Call<T> call) {
    Retries retries = new Retries(access);
    while (true) {
      try {
        return call.make();
      } catch (IOException | RuntimeException thrown) {
        ZferryException failure = ServiceFailure.of(what, thrown);
        if (ZferryException.within(thrown).isPresent() || !failure.failure().isRetryable()) {
          throw failure;
        }
        if (!retries.pauseAfter(failure.getMessage())) {
          throw failure.reworded("%s The time limit for retries has passed.", failure);
        }
      }
    }
  }

  /** Prints a line and sleeps before a retry. Returns false at once if the time is over. */
  public boolean pauseAfter(String failure) {
    if (Thread.interrupted()) {
      throw Backoff.interrupted();
    }
    long now = System.nanoTime();
    if (backoff == null) {
      backoff = new Backoff(access);
      firstFailureNanos = now;
    }
    if (now - SUSPENDED_UNTIL_NANOS.getOrDefault(access.key(), now) < 0) {
      return false;
    }
    Duration limit = access.firstPause().multipliedBy(PAUSES_IN_LIMIT);
    // Short pauses do not shorten the time that the requests themselves may take.
    if (paused.compareTo(limit) >= 0
        || now - firstFailureNanos >= Math.max(limit.toNanos(), USUAL_LIMIT.toNanos())) {
      SUSPENDED_UNTIL_NANOS.put(access.key(), now + limit.toNanos());
      return false;
    }
    Duration pause = Collections.min(List.of(backoff.next(), limit.minus(paused)));
    paused = paused.plus(pause);
    access.logRetry(
        String.format(
            Locale.ROOT,
            "%s Retrying in %.1f s (retry %d).",
            failure,
            pause.toMillis() / 1000.0,
            ++count));
    Backoff.sleep(pause);
    return true;
  }
}
