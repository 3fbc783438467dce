package io.zferry.run.manifest;

import static io.zferry.error.OptionRef.option;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.json.StoredJson;
import org.junit.jupiter.api.Test;

class StoredFailureTest {
  @Test
  void storesABugUnderAKindThatTheFirstReleaseReads() {
    Outcome outcome = Outcome.failed(Failure.of(new NullPointerException()));
    byte[] stored = StoredJson.write(outcome);

    assertThat(new String(stored, UTF_8)).contains("\"kind\": \"SETUP\"", "\"code\": \"BUG\"");
    assertThat(StoredJson.read(Outcome.class, "outcome", stored)).isEqualTo(outcome);
  }

  @Test
  void storesHints() {
    Outcome outcome = Outcome.failed(ZferryException.setup("Use %s.", option("mode", "append")));

    assertThat(StoredJson.read(Outcome.class, "outcome", StoredJson.write(outcome)))
        .isEqualTo(outcome);
  }

  @Test
  void readsAFailureThatHasNoHintsOrAnUnknownCode() {
    String stored = "{'version':1,'failure':{'kind':'DATA','message':'Bad.','code':'LATER'}}";

    assertThat(StoredJson.read(Outcome.class, "outcome", stored.getBytes(UTF_8)).failure())
        .isEqualTo(new Failure(ZferryException.Kind.DATA, "Bad."));
  }
}
