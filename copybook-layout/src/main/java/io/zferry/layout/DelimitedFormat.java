package io.zferry.layout;

import java.io.Serializable;
import java.util.List;

/**
 * How the records of a delimited file are written. A reader turns each into a record of the layout.
 *
 * @param separator stands between two values
 * @param quote encloses a value, or is empty
 */
public record DelimitedFormat(
    String separator, String quote, boolean decimalComma, List<Column> columns)
    implements Serializable {
  /** The null indicator of an empty value. */
  public static final byte NULL = (byte) 0xFF;

  /**
   * One value of each record.
   *
   * @param field as it was declared, one byte after its null indicator
   * @param characters the declared length of text, or 0
   * @param isDecimalFloat whether its text is a number
   */
  public record Column(Field field, int characters, boolean isDecimalFloat)
      implements Serializable {}

  /** In a table of one column, an empty line is a NULL. */
  public boolean skipsEmptyLines() {
    return columns.size() > 1;
  }

  /** The place in a record of the column with this path, or -1. */
  public int indexOf(String path) {
    return columns.stream().map(column -> column.field.name().path()).toList().indexOf(path);
  }
}
