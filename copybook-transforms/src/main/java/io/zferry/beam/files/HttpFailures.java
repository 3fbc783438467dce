package io.zferry.beam.files;

import io.zferry.error.ZferryException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;

/** Tells a refused request from a failed service, by the HTTP status inside Beam's exception. */
final class HttpFailures {
  // Named as text, because Google's libraries are optional on this module's class path.
  private static final String RESPONSE_TYPE = "com.google.api.client.http.HttpResponseException";
  private static final Set<Integer> REFUSED = Set.of(400, 401, 403, 404);

  private HttpFailures() {}

  /** Does I/O. The cause of a refusal is then a {@link ZferryException} of the kind SETUP. */
  static <T> T classified(String path, IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (FileNotFoundException absent) {
      throw absent;
    } catch (IOException failed) {
      for (Throwable cause = failed; cause != null; cause = cause.getCause()) {
        int status = status(cause);
        if (REFUSED.contains(status)) {
          ZferryException refusal =
              ZferryException.setup("Access to %s was refused with HTTP status %d.", path, status)
                  .causedBy(failed);
          throw new IOException(refusal.getMessage(), refusal);
        }
      }
      throw failed;
    }
  }

  private static int status(Throwable thrown) {
    try {
      Class<?> type = Class.forName(RESPONSE_TYPE);
      return type.isInstance(thrown) ? (int) type.getMethod("getStatusCode").invoke(thrown) : 0;
    } catch (ReflectiveOperationException noGoogleLibrary) {
      return 0;
    }
  }
}
