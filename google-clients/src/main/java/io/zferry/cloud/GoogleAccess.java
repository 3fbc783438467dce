package io.zferry.cloud;

import com.google.api.client.http.HttpRequestInitializer;
import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.JsonFactory;
import com.google.auth.oauth2.GoogleCredentials;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Google's REST services. Explicit credentials hold for every copy in this process and
 * are never serialized: a copy on a worker uses that worker's application default credentials.
 */
public final class GoogleAccess implements Serializable {
  static final Duration FIRST_PAUSE = Duration.ofMillis(500);

  private static final long serialVersionUID = 1L;
  private static final String SCOPE = "https://www.googleapis.com/auth/cloud-platform";
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");
  private static final int CONNECT_MILLIS = 30_000;
  private static final int READ_MILLIS = 180_000;

  private static final HttpTransport DEFAULT_TRANSPORT = new NetHttpTransport();

  // Even a local runner serializes its functions, so a transient field would lose the identity.
  private static final Map<UUID, Identity> IDENTITIES = new ConcurrentHashMap<>();

  private record Identity(
      GoogleCredentials credentials, HttpTransport transport, Consumer<String> retryLog) {}

  private final @Nullable String endpoint;
  private final UUID identity;
  private final int firstPauseMillis;

  private GoogleAccess(@Nullable String endpoint, UUID identity, int firstPauseMillis) {
    this.endpoint = endpoint;
    this.identity = identity;
    this.firstPauseMillis = firstPauseMillis;
  }

  /**
   * Access with the application default credentials, which are looked up at the first call.
   *
   * @param endpoint the root URL of every service, or null for Google's public ones
   */
  public static GoogleAccess at(@Nullable String endpoint) {
    return new GoogleAccess(
        endpoint == null ? null : checked(endpoint), new UUID(0, 0), (int) FIRST_PAUSE.toMillis());
  }

  /** The same endpoint, with other credentials and another transport for this process. */
  public GoogleAccess withCredentials(GoogleCredentials credentials, HttpTransport transport) {
    return withCredentials(credentials, transport, GoogleAccess::warn);
  }

  /** The same, with the line of each retry sent to {@code retryLog} instead of Java's log. */
  public GoogleAccess withCredentials(
      GoogleCredentials credentials, HttpTransport transport, Consumer<String> retryLog) {
    UUID key = UUID.randomUUID();
    IDENTITIES.put(key, new Identity(scoped(credentials), transport, retryLog));
    return new GoogleAccess(endpoint, key, firstPauseMillis);
  }

  /** Sets the first pause before a retry or poll. Later pauses and their limit scale with it. */
  public GoogleAccess withFirstPause(Duration pause) {
    return new GoogleAccess(endpoint, identity, Math.toIntExact(pause.toMillis()));
  }

  /** The root URL to use, with a final slash, for a service whose public one is given. */
  public String rootUrl(String publicRootUrl) {
    return endpoint == null ? publicRootUrl : endpoint;
  }

  public HttpTransport transport() {
    Identity explicit = IDENTITIES.get(identity);
    return explicit == null ? DEFAULT_TRANSPORT : explicit.transport();
  }

  public JsonFactory jsonFactory() {
    return WholeJsonFactory.INSTANCE;
  }

  public GoogleCredentials credentials() {
    Identity explicit = IDENTITIES.get(identity);
    if (explicit != null) {
      return explicit.credentials();
    }
    try {
      return scoped(GoogleCredentials.getApplicationDefault());
    } catch (IOException | IllegalArgumentException e) {
      // The cause is left out, because a parser's message may quote the key file.
      throw ZferryException.setup(
          "No usable Google credentials were found. Set GOOGLE_APPLICATION_CREDENTIALS to a"
              + " readable key or federation file, or run: gcloud auth application-default login");
    }
  }

  Duration firstPause() {
    return Duration.ofMillis(firstPauseMillis);
  }

  /** The same for all copies that have one endpoint and one identity. */
  String key() {
    return identity + " " + endpoint;
  }

  /** Reports a retry: in the spool of a job step, or else in Java's log. */
  public void logRetry(String line) {
    Identity explicit = IDENTITIES.get(identity);
    if (explicit == null) {
      warn(line);
    } else {
      explicit.retryLog().accept(line);
    }
  }

  private static void warn(String line) {
    System.getLogger(Retries.class.getName()).log(System.Logger.Level.WARNING, line);
  }

  /** Gets an access token, with retries, ahead of a call that cannot be retried. */
  public void signIn() {
    GoogleCredentials credentials = credentials();
    Retries.call(this, "Signing in", credentials::getRequestMetadata);
  }

  /** Signs each request and sets its timeouts. To retry a call, make it through {@link Retries}. */
  public HttpRequestInitializer initializer() {
    GoogleCredentials credentials = credentials();
    return request -> {
      RequestSigner signer = new RequestSigner(credentials, this::logRetry);
      request
          .setConnectTimeout(CONNECT_MILLIS)
          .setReadTimeout(READ_MILLIS)
          .setLoggingEnabled(false)
          .setFollowRedirects(false)
          .setInterceptor(signer)
          .setUnsuccessfulResponseHandler(signer);
    };
  }

  // The token library's own retries would be silent, and outside the time limit.
  private static GoogleCredentials scoped(GoogleCredentials credentials) {
    return (credentials.createScopedRequired() ? credentials.createScoped(SCOPE) : credentials)
        .createWithCustomRetryStrategy(false);
  }

  private static String checked(String endpoint) {
    String advice =
        "The Google endpoint must be a URL such as https://bigquery-NAME.p.googleapis.com/, with no"
            + " password or query. Plain http would expose the token, so it serves loopback only.";
    try {
      URI url = new URI(endpoint.strip());
      if (url.getHost() != null
          && url.getUserInfo() == null
          && url.getQuery() == null
          && ("https".equals(url.getScheme())
              || "http".equals(url.getScheme()) && LOOPBACK.matcher(url.getHost()).matches())) {
        return url.toString().endsWith("/") ? url.toString() : url + "/";
      }
    } catch (URISyntaxException e) {
      throw ZferryException.setup(advice);
    }
    throw ZferryException.setup(advice);
  }

  /** The same identity at another endpoint. */
  public GoogleAccess movedTo(String otherEndpoint) {
    return new GoogleAccess(checked(otherEndpoint), identity, firstPauseMillis);
  }
}
