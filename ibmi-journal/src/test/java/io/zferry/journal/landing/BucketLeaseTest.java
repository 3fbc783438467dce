package io.zferry.journal.landing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import io.zferry.cloud.GoogleAccess;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.storage.StorageService;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BucketLeaseTest {
  private static final String LOCK = "gs://bank/landing/collector.lock";
  private static final Duration QUICK = Duration.ofMillis(10);

  private final GoogleStandIn server = new GoogleStandIn();
  private final StorageService storage = new StorageService().addBucket("bank").attachTo(server);
  private final GoogleAccess google =
      GoogleAccess.at(server.rootUrl())
          .withCredentials(
              GoogleCredentials.create(new AccessToken("token", null)), new NetHttpTransport());

  @AfterEach
  void stop() {
    server.close();
  }

  private Optional<LandingLock> take(Duration beat) {
    return BucketLease.take(LOCK, google, beat, note -> {});
  }

  @Test
  void aLiveHolderKeepsOthersOutUntilItCloses() throws IOException {
    try (LandingLock first = take(QUICK).orElseThrow()) {
      assertThat(take(Duration.ofMillis(300))).isEmpty();
      first.confirm();
    }
    assertThat(storage.read(LOCK)).isNull();
    take(QUICK).orElseThrow().close();
  }

  @Test
  void theLockOfAKilledRunIsTakenOver() throws IOException {
    storage.write(LOCK, new byte[] {1});

    take(QUICK).orElseThrow().close();

    assertThat(storage.read(LOCK)).isNull();
  }

  @Test
  void aHolderThatWasOvertakenStopsAndLeavesTheLockAlone()
      throws IOException, InterruptedException {
    try (LandingLock stalled = take(QUICK).orElseThrow()) {
      storage.write(LOCK, new byte[] {1});
      Thread.sleep(3 * QUICK.toMillis());

      assertThatThrownBy(stalled::confirm).hasMessageContaining("another has taken over");
    }
    assertThat(storage.read(LOCK)).containsExactly(1);
  }
}
