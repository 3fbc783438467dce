package io.zferry.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import java.time.DateTimeException;
import java.time.Instant;

/**
 * The file that shows that a folder is being rewritten where it cannot be swapped, as in a bucket.
 * It is named like a data file, and no reader of ORC, Parquet, JSON or CSV can read it. So a load
 * of an incomplete folder fails, whoever makes it.
 */
public final class IncompleteMarker {
  private static final String WORD = "INCOMPLETE_RUN_THE_STEP_AGAIN";

  /** As CSV, it has X'00' and a quote that is never closed. */
  private static final String TEXT =
      "\"\0 A run has not finished writing this folder, so its files may lack or repeat records.\n";

  private IncompleteMarker() {}

  /** The marker's name, given what a data file has before and after its number. */
  public static String name(String start, String extension) {
    return start + WORD + "." + extension;
  }

  public static boolean isMarker(String path) {
    return FileStores.nameOf(path).contains(WORD);
  }

  /** The contents, which end with the time at which they were made. */
  public static byte[] contents() {
    return (TEXT + Instant.now()).getBytes(UTF_8);
  }

  static Instant writtenAt(byte[] contents) {
    String text = new String(contents, UTF_8);
    try {
      return Instant.parse(text.substring(text.lastIndexOf('\n') + 1));
    } catch (DateTimeException noTime) {
      return Instant.EPOCH;
    }
  }

  /** Refuses to read a folder's files if the marker is among them. */
  public static void requireAbsent(String path) {
    if (isMarker(path)) {
      throw ZferryException.data(
          "%s is incomplete: a run is writing it, or was stopped. Run that step again.",
          FileStores.folderOf(path));
    }
  }
}
