package io.zferry.run.json;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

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

  /**
   * Writes a file that quotes data, unless its name is taken by a file of another kind.
   *
   * @param update gives the members to store, from the earlier file if there is one
   * @return a warning, or nothing if the file was written
   */
  public static <T extends Record> String keep(
      Class<T> type, String path, Function<Optional<T>, List<Record>> update) {
    try {
      FileStores.of(path)
          .replace(
              path, StoredJson.write(update.apply(read(type, path)).toArray(Record[]::new)), true);
      return "";
    } catch (IOException | ZferryException unwritten) {
      return path
          + " could not be written. "
          + Failure.of(unwritten, FileStores::failure).message();
    }
  }

  public static void write(String path, Record value) throws IOException {
    FileStores.of(path).replace(path, StoredJson.write(value), false);
  }
}
