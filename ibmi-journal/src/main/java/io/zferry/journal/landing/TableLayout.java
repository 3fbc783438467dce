package io.zferry.journal.landing;

import java.io.Serializable;
import java.util.List;

/**
 * A table's columns, which lie back to back in a row's image.
 *
 * @param key the columns of its primary key, if it has one
 */
public record TableLayout(List<FileColumn> columns, List<String> key) implements Serializable {
  /** What a null indicator holds. */
  public static final byte PRESENT = (byte) 0xF0;

  public static final byte NULL = (byte) 0xF1;

  public int imageBytes() {
    return columns.stream().mapToInt(column -> column.value().bytes()).sum();
  }

  /** The bytes of a row in a snapshot: its image, its null indicators and its record number. */
  public int rowBytes() {
    return imageBytes() + columns.size() + Long.BYTES;
  }
}
