package io.zferry.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.ServiceAccountCredentials;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import io.zferry.testkit.Fault;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.token.TokenService;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.SocketException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetriesTest {
  private final GoogleStandIn server = new GoogleStandIn();
  private final TokenService tokens = new TokenService(server);
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private GoogleAccess access;

  @BeforeEach
  void connect() throws IOException {
    access =
        GoogleAccess.at(server.rootUrl())
            .withCredentials(
                ServiceAccountCredentials.fromStream(
                    new ByteArrayInputStream(tokens.keyJson("p").getBytes(UTF_8))),
                new NetHttpTransport(),
                lines::add)
            .withFirstPause(Duration.ofMillis(1));
  }

  @AfterEach
  void close() {
    server.close();
  }

  private ZferryException findAnswered(int status) {
    server.attach("/storage/", request -> Reply.empty(status));
    return catchThrowableOfType(ZferryException.class, () -> new Bucket(access).find("gs://b/o"));
  }

  private long storageRequests() {
    return server.requests().stream().filter(request -> request.contains("/storage/")).count();
  }

  @Test
  void lastingErrorPrintsEachRetryAndEndsAtTheLimit() {
    ZferryException failure = findAnswered(503);

    assertThat(failure.kind()).isEqualTo(Kind.SERVICE);
    assertThat(failure).hasMessageContainingAll("503", "The time limit for retries has passed.");
    assertThat(lines)
        .hasSize((int) storageRequests() - 1)
        .hasSizeBetween(8, 40)
        .allMatch(
            line ->
                line.matches(
                    "Checking gs://b/o failed: 503 .* Retrying in .* s \\(retry \\d+\\)\\."));
  }

  @Test
  void layersAboveAFailedCallAddNoRetries() {
    findAnswered(503);
    long first = storageRequests();
    lines.clear();

    assertThat(findAnswered(503).kind()).isEqualTo(Kind.SERVICE);

    assertThat(storageRequests()).isEqualTo(first + 1);
    assertThat(lines).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 403, 410, 501})
  void permanentErrorIsNotRetried(int status) {
    assertThat(findAnswered(status).kind()).isEqualTo(Kind.SETUP);
    assertThat(storageRequests()).isOne();
  }

  @Test
  void tokenThatIsAlwaysRefusedIsASetUpError() {
    assertThat(findAnswered(401).kind()).isEqualTo(Kind.SETUP);
    assertThat(lines).hasSize(4).allMatch(line -> line.contains("refused the access token"));
  }

  @Test
  void failedTokenRequestIsRetriedWithALine() {
    server.faults().once("/token", Fault.UNAVAILABLE).once("/token", Fault.RESET);

    access.signIn();

    assertThat(tokens.issued()).isOne();
    assertThat(lines).hasSize(2).allMatch(line -> line.startsWith("Signing in failed"));
  }

  static Stream<Arguments> errors() {
    return Stream.of(
        Arguments.of(new NullPointerException(), Kind.INTERNAL),
        Arguments.of(new IllegalStateException("403 Forbidden"), Kind.INTERNAL),
        Arguments.of(new IOException(new CertificateException("unknown issuer")), Kind.SETUP),
        Arguments.of(
            new SSLHandshakeException("Received fatal alert: handshake_failure"), Kind.SETUP),
        Arguments.of(
            new IOException("Unable to tunnel through proxy. Proxy returns \"HTTP/1.1 407 No\""),
            Kind.SETUP),
        Arguments.of(
            new IOException("Invalid credential location. The file at x does not exist."),
            Kind.SETUP),
        Arguments.of(
            new SSLHandshakeException("Remote host terminated the handshake"), Kind.SERVICE),
        Arguments.of(
            new IOException("Unable to tunnel through proxy. Proxy returns \"HTTP/1.1 503 No\""),
            Kind.SERVICE),
        Arguments.of(new SocketException("Connection reset"), Kind.SERVICE));
  }

  @ParameterizedTest
  @MethodSource("errors")
  void onlyAFailureOfTheServiceIsRetried(Exception thrown, Kind kind) {
    Iterator<Exception> once = List.of(thrown).iterator();
    Retries.Call<String> call =
        () -> {
          if (!once.hasNext()) {
            return "done";
          }
          if (once.next() instanceof IOException failed) {
            throw failed;
          }
          throw (RuntimeException) thrown;
        };

    ZferryException failure =
        catchThrowableOfType(ZferryException.class, () -> Retries.call(access, "Asking", call));

    assertThat(ServiceFailure.of("Asking", thrown).kind()).isEqualTo(kind);
    assertThat(failure == null).isEqualTo(kind == Kind.SERVICE);
    assertThat(lines).hasSize(kind == Kind.SERVICE ? 1 : 0);
  }
}
