package io.zferry.database.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.ManagedSecrets;
import io.zferry.error.ZferryException;
import io.zferry.files.Secrets;
import io.zferry.options.SecretName;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Where a password is kept. Only this reference is ever stored, sent to a worker or printed. */
public final class Secret implements Serializable {
  private static final long serialVersionUID = 1L;

  private final SecretName reference;
  private final GoogleAccess google;

  /** Refuses what is no reference, and does not quote it, since it may be the password itself. */
  public Secret(String reference, GoogleAccess google) {
    this.reference = SecretName.of(reference, "password");
    this.google = google;
  }

  /** Whether Secret Manager keeps it, so that workers on other machines can read it too. */
  public boolean isManaged() {
    return reference.isManaged();
  }

  /** The password, without the byte order mark and the line end that editors and echo add. */
  public String reveal() {
    String password =
        text(Secrets.read(reference, name -> ManagedSecrets.read(google, name)))
            .replaceFirst("^\uFEFF", "")
            .replaceFirst("[\r\n]+\\z", "");
    if (password.isEmpty() || password.chars().anyMatch(c -> "\0\r\n".indexOf(c) >= 0)) {
      throw notOneLine();
    }
    return password;
  }

  private String text(byte[] bytes) {
    if (bytes.length > Secrets.MOST_BYTES) {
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
    return reference.text();
  }
}
