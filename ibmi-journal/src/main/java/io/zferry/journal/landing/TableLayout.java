package io.zferry.journal.landing;

import io.zferry.masking.Masked;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns, which lie back to back in a row's image.
 *
 * @param key the columns of its primary key, if it has one
 * @param masked what the collector does to its rows, if anything
 */
public record TableLayout(List<FileColumn> columns, List<String> key, @Nullable Masked masked)
    implements Serializable {
  /** What a null indicator holds. */
  public static final byte PRESENT = (byte) 0xF0;

  public static final byte NULL = (byte) 0xF1;

  public TableLayout(List<FileColumn> columns, List<String> key) {
    this(columns, key, null);
  }

  public Masked masks() {
    return masked == null ? Masked.NOTHING : masked;
  }

  public List<String> names() {
    return columns.stream().map(FileColumn::name).toList();
  }

  public int imageBytes() {
    return columns.stream().mapToInt(column -> column.value().bytes()).sum();
  }

  /** The bytes of a row in a snapshot: its image, its null indicators and its record number. */
  public int rowBytes() {
    return imageBytes() + columns.size() + Long.BYTES;
  }
}
