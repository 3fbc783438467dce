package io.zferry.cloud;

import com.google.api.client.util.ExponentialBackOff;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;

/** Growing pauses, with jitter, between polls. A retry uses {@link Retries}, which has a limit. */
public final class Backoff {
  private static final int MOST_GROWTH = 60;

  private final ExponentialBackOff backOff;

  public Backoff(GoogleAccess access) {
    this(access, MOST_GROWTH);
  }

  /** Pauses that grow to {@code mostGrowth} times the first. */
  public Backoff(GoogleAccess access, int mostGrowth) {
    int first = Math.toIntExact(access.firstPause().toMillis());
    backOff =
        new ExponentialBackOff.Builder()
            .setInitialIntervalMillis(first)
            .setMaxIntervalMillis(first * mostGrowth)
            .setMaxElapsedTimeMillis(Integer.MAX_VALUE)
            // The library rounds down, so that with its own 1.5 a pause of 1 ms would never grow.
            .setMultiplier(first == 1 ? 2 : 1.5)
            .build();
  }

  /** Sleeps for the next pause. An interrupt ends the work that waits. */
  public void sleep() {
    sleep(next());
  }

  /** The same, unless the deadline has passed. The error then ends with {@code situation}. */
  public void sleepBefore(Instant deadline, String situation) {
    if (Instant.now().isAfter(deadline)) {
      throw ZferryException.service("The time limit for waiting has passed. %s", situation);
    }
    sleep();
  }

  Duration next() {
    try {
      return Duration.ofMillis(backOff.nextBackOffMillis());
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  static void sleep(Duration pause) {
    try {
      Thread.sleep(pause.toMillis());
    } catch (InterruptedException stopped) {
      throw interrupted();
    }
  }

  /** The failure of work whose thread was interrupted. */
  public static ZferryException interrupted() {
    return ZferryException.service("The work was stopped before it finished.");
  }
}
