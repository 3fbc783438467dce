package io.zferry.zos.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.HttpTransport;
import com.google.auth.oauth2.ExternalAccountCredentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.SmallDataset;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads keys and certificates, whether they came to the host as text or as binary. */
final class Secrets {

  private Secrets() {}

  /** A key or a federation configuration: from the preferred file, DD KEYFILE or another file. */
  static GoogleCredentials credentials(
      Optional<String> preferred, Optional<String> path, HttpTransport transport) {
    byte[] bytes =
        preferred
            .map(Secrets::file)
            .or(() -> Dd.find("KEYFILE").map(dd -> inAscii(SmallDataset.of(dd).bytes())))
            .or(
                () ->
                    path.or(
                            () ->
                                Optional.ofNullable(
                                    System.getenv("GOOGLE_APPLICATION_CREDENTIALS")))
                        .map(Secrets::file))
            .orElseThrow(
                () ->
                    ZferryException.setup(
                        "There is not a valid key. Code DD KEYFILE, or the statement KEYFILE=/path."));
    String json = new String(bytes, UTF_8);
    // Fixed records pad the last piece of a file.
    InputStream in =
        new ByteArrayInputStream(json.substring(0, json.lastIndexOf('}') + 1).getBytes(UTF_8));
    try {
      return json.contains("\"external_account\"")
          ? ExternalAccountCredentials.fromStream(in, () -> transport)
          : ServiceAccountCredentials.fromStream(in, () -> transport);
    } catch (IOException | RuntimeException wrong) {
      // The cause is left out, because a parser's message may quote the key.
      throw ZferryException.setup(
          "KEYFILE is not a service account's JSON key or a federation configuration. Were its long lines cut? Transfer it as binary.");
    }
  }

  static byte[] file(String path) {
    try {
      return inAscii(Files.readAllBytes(Path.of(path)));
    } catch (IOException failed) {
      throw ZferryException.setup(path + " cannot be read: " + failed.getClass().getSimpleName());
    }
  }

  /** JSON starts with a brace, whose code differs between EBCDIC pages, and PEM with a hyphen. */
  private static byte[] inAscii(byte[] bytes) {
    return Stream.of(SmallDataset.platformPage(), CodePage.of("1047"))
        .map(page -> new String(bytes, page.charset()))
        .filter(text -> text.startsWith("{") || text.startsWith("-"))
        .findFirst()
        .map(text -> text.getBytes(UTF_8))
        .orElse(bytes);
  }
}
