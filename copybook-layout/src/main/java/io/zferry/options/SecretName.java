package io.zferry.options;

import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.util.regex.Pattern;

/** Where a password or key is kept. Only this is ever stored, sent to a worker or printed. */
public record SecretName(String text) implements Serializable {
  private static final Pattern MANAGED =
      Pattern.compile(
          "projects/[\\w.:-]+(?:/locations/[a-z0-9-]+)?/secrets/[\\w-]+(?:/versions/[\\w-]+)?");
  private static final Pattern LOCAL = Pattern.compile("file:.+|env:\\w+");

  /**
   * Refuses what is no such name, and does not quote it, since it may be the secret itself.
   *
   * @param kind "password" or "key"
   */
  public static SecretName of(String text, String kind) {
    if (!LOCAL.matcher(text).matches() && !MANAGED.matcher(text).matches()) {
      throw ZferryException.setup(
          "A %s cannot be passed as an argument. Specify where it is stored: env:VARIABLE, file:PATH or projects/PROJECT/secrets/NAME[/versions/N].",
          kind);
    }
    return new SecretName(text);
  }

  /** Whether Secret Manager keeps it, so that workers on other machines can read it too. */
  public boolean isManaged() {
    return MANAGED.matcher(text).matches();
  }

  @Override
  public String toString() {
    return text;
  }
}
