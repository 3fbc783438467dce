package io.zferry.database.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.services.secretmanager.v1.SecretManager;
import com.google.api.services.secretmanager.v1.model.AccessSecretVersionResponse;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.Retries;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** Where a password is kept. Only this reference is ever stored, sent to a worker or printed. */
public final class Secret implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final Pattern MANAGED =
      Pattern.compile(
          "projects/[\\w.:-]+(?:/locations/(?<location>[a-z0-9-]+))?/secrets/[\\w-]+"
              + "(?<version>/versions/[\\w-]+)?");
  private static final Pattern LOCAL = Pattern.compile("file:.+|env:\\w+");
  private static final int MOST_BYTES = 64 << 10;

  private final String reference;
  private final GoogleAccess google;

  /** Refuses what is no reference, and does not quote it, since it may be the password itself. */
  public Secret(String reference, GoogleAccess google) {
    if (!LOCAL.matcher(reference).matches() && !MANAGED.matcher(reference).matches()) {
      throw ZferryException.setup(
          "A password cannot be passed as an argument. Specify where it is stored: env:VARIABLE, file:PATH or projects/PROJECT/secrets/NAME[/versions/N].");
    }
    this.reference = reference;
    this.google = google;
  }

  /** Whether Secret Manager keeps it, so that workers on other machines can read it too. */
  public boolean isManaged() {
    return MANAGED.matcher(reference).matches();
  }

  /** The password, without the byte order mark and the line end that editors and echo add. */
  public String reveal() {
    String password = stored().replaceFirst("^\uFEFF", "").replaceFirst("[\r\n]+\\z", "");
    if (password.isEmpty() || password.chars().anyMatch(c -> "\0\r\n".indexOf(c) >= 0)) {
      throw notOneLine();
    }
    return password;
  }

  private String stored() {
    Matcher managed = MANAGED.matcher(reference);
    if (managed.matches()) {
      return text(fetch(managed));
    }
    String place = reference.substring(reference.indexOf(':') + 1);
    if (reference.startsWith("env:")) {
      return Optional.ofNullable(System.getenv(place))
          .orElseThrow(
              () -> ZferryException.setup("The password's variable " + place + " is not set."));
    }
    try (InputStream in = Files.newInputStream(Path.of(place))) {
      return text(in.readNBytes(MOST_BYTES + 1));
    } catch (IOException failed) {
      throw FileStores.failure(failed);
    }
  }

  private byte[] fetch(Matcher name) {
    // A regional secret is served by its region's endpoint alone.
    String root =
        name.group("location") == null
            ? SecretManager.DEFAULT_ROOT_URL
            : "https://secretmanager." + name.group("location") + ".rep.googleapis.com/";
    SecretManager api =
        new SecretManager.Builder(google.transport(), google.jsonFactory(), google.initializer())
            .setRootUrl(google.rootUrl(root))
            .setApplicationName("zferry")
            .build();
    String version = name.group("version") == null ? reference + "/versions/latest" : reference;
    return Retries.call(
        google,
        "Reading the secret " + reference,
        () ->
            validated(
                name.group("location") == null
                    ? api.projects().secrets().versions().access(version).execute()
                    : api.projects().locations().secrets().versions().access(version).execute()));
  }

  /** A damaged password is fetched again, since trying it could lock the account. */
  private static byte[] validated(AccessSecretVersionResponse response) throws IOException {
    byte[] bytes = Objects.requireNonNullElse(response.getPayload().decodeData(), new byte[0]);
    Long stated = response.getPayload().getDataCrc32c();
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    if (stated != null && stated != checksum.getValue()) {
      throw new IOException("the secret was damaged in transit");
    }
    return bytes;
  }

  private String text(byte[] bytes) {
    if (bytes.length > MOST_BYTES) {
      throw notOneLine();
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw notOneLine();
    }
  }

  private ZferryException notOneLine() {
    return ZferryException.setup(reference + " must hold the password as one line of UTF-8 text.");
  }

  @Override
  public String toString() {
    return reference;
  }
}
