package io.zferry.cloud;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpResponseException;
import com.google.common.base.Throwables;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Words a failed call to Google, and tells a wrong set-up from a fault that may pass. */
public final class ServiceFailure {
  private static final int ROUNDS = 5;

  /** A call that is safe to repeat. */
  @FunctionalInterface
  public interface Call<T> {
    T make() throws IOException;
  }

  private ServiceFailure() {}

  /**
   * Makes a call, and starts it afresh after the passing faults that Google's clients do not retry:
   * those of the token's own request, and those that end an upload session.
   */
  public static <T> T persist(GoogleAccess access, String what, Call<T> call) {
    Backoff pause = new Backoff(access);
    for (int round = 1; ; round++) {
      try {
        return call.make();
      } catch (IOException | RuntimeException thrown) {
        ZferryException failure = of(what, thrown);
        if (failure.kind() == ZferryException.Kind.SETUP || round == ROUNDS) {
          throw failure;
        }
        pause.sleep();
      }
    }
  }

  /** The failure of {@code what}, such as "Writing gs://bucket/name". */
  public static ZferryException of(String what, Throwable thrown) {
    List<Throwable> chain = Throwables.getCausalChain(thrown);
    for (Throwable cause : chain) {
      if (cause instanceof HttpResponseException refusal) {
        String reason = reason(refusal);
        return failure(
            what,
            !mayPass(refusal.getStatusCode(), reason),
            refusal.getStatusCode() + " " + reason);
      }
      if (cause instanceof CertificateException) {
        return failure(
            what, true, "the server's certificate is not trusted: " + cause.getMessage());
      }
    }
    Throwable root = Throwables.getRootCause(thrown);
    String message = String.valueOf(root.getMessage()).lines().findFirst().orElse("");
    // The JDK tells of a proxy's refusal, and the token library of a missing file, in words alone.
    boolean setup =
        message.matches(
            "(?s).*(Proxy returns \"HTTP/\\S+ 40[37]|Invalid credential location|Error code invalid_).*");
    return failure(what, setup, root.getClass().getSimpleName() + ": " + message);
  }

  // Besides: a token that expired on the way, a lapsed upload session, a byte damaged on the way.
  private static boolean mayPass(int status, String reason) {
    return GoogleAccess.isPassing(status)
        || status == 401 && !reason.contains("_client")
        || status == 410
        || status == 400 && reason.toLowerCase(Locale.ROOT).contains("crc32c");
  }

  private static String reason(HttpResponseException refusal) {
    if (refusal instanceof GoogleJsonResponseException json && json.getDetails() != null) {
      return json.getDetails().getMessage();
    }
    return Objects.requireNonNullElse(refusal.getContent(), "").replaceAll("\\s+", " ");
  }

  // The cause is left out, and the text cleaned, because an upload session's id is a secret.
  private static ZferryException failure(String what, boolean setup, String reason) {
    return new ZferryException(
        setup ? ZferryException.Kind.SETUP : ZferryException.Kind.SERVICE,
        what + " failed: " + reason.replaceAll("upload_id=[^&\\s]+", "upload_id=..."));
  }
}
