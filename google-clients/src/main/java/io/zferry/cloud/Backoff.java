package io.zferry.cloud;

import com.google.api.client.util.BackOff;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Growing sleeps between two tries or polls. An interrupt ends the work that waits. */
public final class Backoff {
  private final BackOff backOff;

  public Backoff(GoogleAccess access) {
    backOff = access.backOff();
  }

  public void sleep() {
    try {
      Thread.sleep(backOff.nextBackOffMillis());
    } catch (InterruptedException stopped) {
      throw interrupted();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** The failure of work whose thread was interrupted. */
  public static ZferryException interrupted() {
    return new ZferryException(
        ZferryException.Kind.SERVICE, "The work was stopped before its end.");
  }
}
