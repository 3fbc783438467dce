package io.zferry.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.client.http.GenericUrl;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import io.zferry.error.ZferryException;
import io.zferry.testkit.Fault;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoogleAccessTest {
  private static GoogleAccess signed(String endpoint) {
    return GoogleAccess.at(endpoint)
        .withCredentials(
            GoogleCredentials.create(new AccessToken("s3cret", null)), new NetHttpTransport())
        .withFirstPause(Duration.ofMillis(1));
  }

  @ParameterizedTest
  @EnumSource
  void aSignedCallOutlastsEachFault(Fault fault) throws IOException {
    try (GoogleStandIn google = new GoogleStandIn()) {
      google.attach("/x", request -> Reply.empty(204)).acceptTokens("s3cret"::equals);
      google.faults().once("/x", fault).once("/x", fault).once("/x", fault);
      GoogleAccess access = signed(google.rootUrl());

      int status =
          Retries.call(
              access,
              "Asking",
              () ->
                  access
                      .transport()
                      .createRequestFactory(access.initializer())
                      .buildGetRequest(new GenericUrl(google.rootUrl() + "x"))
                      .execute()
                      .getStatusCode());

      assertThat(status).isEqualTo(204);
      assertThat(google.requests()).hasSize(4);
    }
  }

  @Test
  void credentialsAreNotSerialized() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(signed("http://127.0.0.1:1"));
    }

    assertThat(bytes.toString(UTF_8)).contains("127.0.0.1:1/").doesNotContain("s3cret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://example.invalid", "https://me:s3cret@example.invalid", "a b", ""})
  void refusesAnEndpointThatIsMalformedOrWouldExposeASecret(String endpoint) {
    assertThatThrownBy(() -> GoogleAccess.at(endpoint))
        .isInstanceOf(ZferryException.class)
        .hasMessageNotContaining("s3cret");
  }
}
