package io.zferry.run.json;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/** Plans, manifests and outcomes, on any of Beam's file systems. */
public final class StoredFiles {
  private static final int MOST_BYTES = 1 << 28;

  private StoredFiles() {}

  public static <T extends Record> Optional<T> read(Class<T> type, String path) throws IOException {
    return FileStores.read(path, MOST_BYTES).map(bytes -> StoredJson.read(type, path, bytes));
  }

  public static <T extends Record> T required(Class<T> type, String path) throws IOException {
    String what = type.getSimpleName().toLowerCase(Locale.ROOT);
    return read(type, path)
        .orElseThrow(() -> ZferryException.setup("there is no " + what + " " + path));
  }

  public static void write(String path, Record value) throws IOException {
    FileStores.of(path).replace(path, StoredJson.write(value), false);
  }
}
