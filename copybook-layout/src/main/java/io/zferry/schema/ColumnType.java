package io.zferry.schema;

import java.io.Serializable;
import java.util.List;

/**
 * A logical type: all that batches, writers and warehouses know of a value. Any value may be NULL,
 * except an item of a list.
 *
 * @param precision the digits of a decimal, else 0
 * @param scale the digits after a decimal's point, from 0 to its precision
 * @param fields the members of a struct, or of each item of a list
 * @param maxItems the most items that a list can hold, else 0
 */
public record ColumnType(Kind kind, int precision, int scale, List<ColumnSpec> fields, int maxItems)
    implements Serializable {
  /** The most digits whose every value fits a long. */
  public static final int LONG_DIGITS = 18;

  public static final int MAX_PRECISION = 38;

  public static final ColumnType INTEGER = plain(Kind.INTEGER);
  public static final ColumnType BOOLEAN = plain(Kind.BOOLEAN);
  public static final ColumnType DOUBLE = plain(Kind.DOUBLE);
  public static final ColumnType TEXT = plain(Kind.TEXT);
  public static final ColumnType BYTES = plain(Kind.BYTES);
  public static final ColumnType DATE = plain(Kind.DATE);
  public static final ColumnType TIMESTAMP = plain(Kind.TIMESTAMP);

  /** The types, one for each way that a batch holds them. */
  public enum Kind {
    INTEGER,
    /** A decimal of up to 18 digits. */
    DECIMAL,
    /** A decimal of 19 to 38 digits. */
    WIDE_DECIMAL,
    /** 1 for true and 0 for false. */
    BOOLEAN,
    DOUBLE,
    TEXT,
    BYTES,
    /** Days since 1970-01-01 in the proleptic Gregorian calendar. */
    DATE,
    /** Microseconds since 1970-01-01 00:00. The source's clock reading is taken as UTC. */
    TIMESTAMP,
    STRUCT,
    /** A list of structs. */
    LIST
  }

  public ColumnType {
    fields = List.copyOf(fields);
  }

  public static ColumnType decimal(int precision, int scale) {
    Kind kind = precision > LONG_DIGITS ? Kind.WIDE_DECIMAL : Kind.DECIMAL;
    return new ColumnType(kind, precision, scale, List.of(), 0);
  }

  /** The type of a number that has so many digits. A scale below 0 stands for zeros after them. */
  public static ColumnType decimalOfDigits(int digits, int scale) {
    return scale < 0 ? decimal(digits - scale, 0) : decimal(Math.max(digits, scale), scale);
  }

  /** The same, but an integer where that holds every value. */
  public static ColumnType ofDigits(int digits, int scale) {
    ColumnType decimal = decimalOfDigits(digits, scale);
    return scale <= 0 && decimal.precision() <= LONG_DIGITS ? INTEGER : decimal;
  }

  public static ColumnType struct(List<ColumnSpec> fields) {
    return new ColumnType(Kind.STRUCT, 0, 0, fields, 0);
  }

  public static ColumnType list(List<ColumnSpec> fields, int maxItems) {
    return new ColumnType(Kind.LIST, 0, 0, fields, maxItems);
  }

  private static ColumnType plain(Kind kind) {
    return new ColumnType(kind, 0, 0, List.of(), 0);
  }

  /** The type's name for people. */
  public String label() {
    return switch (kind) {
      case INTEGER -> "INT64";
      case DECIMAL, WIDE_DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case TEXT -> "STRING";
      case BOOLEAN, DOUBLE, BYTES, DATE, TIMESTAMP, STRUCT, LIST -> kind.name();
    };
  }

  public boolean isNested() {
    return kind == Kind.STRUCT || kind == Kind.LIST;
  }

  public boolean isExactNumber() {
    return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.WIDE_DECIMAL;
  }
}
