package io.zferry.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import io.zferry.options.SecretName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads passwords and keys from where they are kept. */
public final class Secrets {
  /** Reading stops after more bytes than this. */
  public static final int MOST_BYTES = 64 << 10;

  private static volatile Manager registered =
      name -> {
        throw ZferryException.setup(
            "This program has no access to Secret Manager, which holds %s.", name);
      };

  /** Google's Secret Manager. */
  public interface Manager {
    byte[] read(SecretName name);
  }

  private Secrets() {}

  /** Sets this process's way to Secret Manager. */
  public static void register(Manager manager) {
    registered = manager;
  }

  public static byte[] read(SecretName name) {
    return read(name, registered);
  }

  public static byte[] read(SecretName name, Manager manager) {
    if (name.isManaged()) {
      return manager.read(name);
    }
    String place = name.text().substring(name.text().indexOf(':') + 1);
    if (name.text().startsWith("env:")) {
      return Optional.ofNullable(System.getenv(place))
          .orElseThrow(() -> ZferryException.setup("The variable %s is not set.", place))
          .getBytes(UTF_8);
    }
    try (InputStream in = Files.newInputStream(Path.of(place))) {
      return in.readNBytes(MOST_BYTES + 1);
    } catch (IOException failed) {
      throw FileStores.failure(failed);
    }
  }
}
