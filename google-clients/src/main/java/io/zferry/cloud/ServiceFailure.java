package io.zferry.cloud;

import com.google.api.client.googleapis.json.GoogleJsonError;
import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpResponseException;
import com.google.auth.Retryable;
import com.google.common.base.Throwables;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;

/** Turns a failed call to Google into a message, and a kind that says whether to retry it. */
public final class ServiceFailure {
  private static final Set<Integer> UNSUPPORTED = Set.of(501, 505);
  private static final int MOST_REASON_CHARACTERS = 1000;

  private ServiceFailure() {}

  /** The failure of {@code what}, such as "Writing gs://bucket/name". */
  public static ZferryException of(String what, Throwable thrown) {
    return ZferryException.within(thrown)
        .orElseGet(() -> Failure.of(thrown, failed -> inputOutput(what, failed)).toException());
  }

  /** Whether a call that got this HTTP status may succeed when it is repeated. */
  public static boolean isTransient(int status) {
    return status == 408 || status == 429 || status >= 500 && !UNSUPPORTED.contains(status);
  }

  /** The same for a whole response. BigQuery and Cloud Storage report a rate limit with 403. */
  public static boolean isTransient(HttpResponseException refusal) {
    return isTransient(refusal.getStatusCode())
        || details(refusal).map(GoogleJsonError::getErrors).stream()
            .flatMap(List::stream)
            .anyMatch(error -> "rateLimitExceeded".equals(error.getReason()));
  }

  private static ZferryException inputOutput(String what, IOException failed) {
    List<Throwable> causes = Throwables.getCausalChain(failed);
    for (Throwable cause : causes) {
      if (cause instanceof HttpResponseException refusal) {
        return failure(what, isTransient(refusal) ? Kind.SERVICE : Kind.SETUP, reason(refusal));
      }
      if (cause instanceof CertificateException) {
        return failure(
            what, Kind.SETUP, "the server's certificate is not trusted: " + cause.getMessage());
      }
    }
    Throwable root = Throwables.getRootCause(failed);
    String message = String.valueOf(root.getMessage()).lines().findFirst().orElse("");
    boolean permanent =
        failed instanceof Retryable token && !token.isRetryable()
            || root instanceof FileNotFoundException
            || root instanceof FileSystemException
            || isPermanentByText(root, message);
    return failure(
        what,
        permanent ? Kind.SETUP : Kind.SERVICE,
        root.getClass() == IOException.class
            ? message
            : root.getClass().getSimpleName() + ": " + message);
  }

  /**
   * Three errors have no type or status of their own: a proxy's refusal of a tunnel, a TLS
   * handshake with no protocol or cipher in common, and a missing token file for workload identity
   * federation.
   */
  private static boolean isPermanentByText(Throwable root, String message) {
    return root instanceof SSLHandshakeException
        ? Stream.of("handshake_failure", "protocol_version", "No appropriate protocol")
            .anyMatch(message::contains)
        : message.startsWith("Unable to tunnel through proxy")
                && (message.contains(" 403") || message.contains(" 407"))
            || message.startsWith("Invalid credential location");
  }

  private static Optional<GoogleJsonError> details(HttpResponseException refusal) {
    return Optional.ofNullable(
        refusal instanceof GoogleJsonResponseException json ? json.getDetails() : null);
  }

  private static String reason(HttpResponseException refusal) {
    String text =
        details(refusal)
            .map(GoogleJsonError::getMessage)
            .or(() -> Optional.ofNullable(refusal.getContent()).filter(body -> !body.isBlank()))
            .orElse(Objects.requireNonNullElse(refusal.getStatusMessage(), ""))
            .replaceAll("\\s+", " ");
    return refusal.getStatusCode()
        + " "
        + text.substring(0, Math.min(text.length(), MOST_REASON_CHARACTERS));
  }

  // The cause is left out, and the text cleaned, because an upload session's id is a secret.
  private static ZferryException failure(String what, Kind kind, String reason) {
    String text = reason.replaceAll("upload_id=[^&\\s]+", "upload_id=...").strip();
    return new ZferryException(kind, what + " failed: " + text + (text.endsWith(".") ? "" : "."));
  }
}
