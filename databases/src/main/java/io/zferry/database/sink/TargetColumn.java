package io.zferry.database.sink;

import io.zferry.database.jdbc.SqlTable;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A column of the table that gets the rows.
 *
 * @param type one of {@link Types}
 * @param precision its digits, characters or bytes, or 0 if it has no limit
 * @param scale its decimals, of a number or of a second
 */
public record TargetColumn(
    String name,
    int type,
    String typeName,
    int precision,
    int scale,
    boolean nullable,
    TargetPage page,
    Generation generation) {
  /** What a column holds. */
  public enum Kind {
    TEXT,
    INTEGER,
    DECIMAL,
    /** A number of digits, with the point anywhere. */
    DECFLOAT,
    REAL,
    DOUBLE,
    BOOLEAN,
    BYTES,
    DATE,
    TIME,
    TIMESTAMP,
    OTHER
  }

  static TargetColumn of(
      ResultSetMetaData columns, int index, TargetPage page, Generation generation)
      throws SQLException {
    TargetColumn column =
        new TargetColumn(
            columns.getColumnName(index),
            columns.getColumnType(index),
            columns.getColumnTypeName(index).toUpperCase(Locale.ROOT),
            Math.max(0, columns.getPrecision(index)),
            columns.getScale(index),
            columns.isNullable(index) != ResultSetMetaData.columnNoNulls,
            page,
            generation);
    // PostgreSQL's driver calls its exact MONEY a DOUBLE.
    return column.type == Types.DOUBLE && column.typeName.equals("MONEY")
        ? new TargetColumn(
            column.name, Types.DECIMAL, column.typeName, 19, 2, column.nullable, page, generation)
        : column;
  }

  /** The columns' names, as SQL lists them. */
  static String list(SqlTable table, List<TargetColumn> columns) {
    return columns.stream()
        .map(column -> table.quoting().quoted(column.name))
        .collect(Collectors.joining(", "));
  }

  public Kind kind() {
    if (typeName.equals("DECFLOAT")) {
      return Kind.DECFLOAT;
    }
    if (Set.of("UUID", "JSON", "JSONB").contains(typeName)) {
      return Kind.OTHER;
    }
    if (typeName.equals("DATETIMEOFFSET")) {
      return Kind.TIMESTAMP;
    }
    if (Set.of("HUGEINT", "UHUGEINT", "UBIGINT").contains(typeName)) {
      return Kind.INTEGER;
    }
    return switch (type) {
      case Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR,
          Types.CLOB,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.LONGNVARCHAR,
          Types.NCLOB ->
          Kind.TEXT;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.INTEGER;
      case Types.DECIMAL, Types.NUMERIC -> Kind.DECIMAL;
      case Types.REAL -> Kind.REAL;
      // DuckDB's FLOAT has four bytes, where JDBC's has eight.
      case Types.FLOAT -> precision < 15 ? Kind.REAL : Kind.DOUBLE;
      case Types.DOUBLE -> Kind.DOUBLE;
      case Types.BOOLEAN, Types.BIT -> Kind.BOOLEAN;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BYTES;
      case Types.DATE -> Kind.DATE;
      case Types.TIME -> Kind.TIME;
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Kind.TIMESTAMP;
      default -> Kind.OTHER;
    };
  }

  /** PostgreSQL's and SQL Server's drivers say so only in the type's name. */
  public boolean hasTimeZone() {
    return type == Types.TIMESTAMP_WITH_TIMEZONE
        || typeName.matches("TIMESTAMPTZ|DATETIMEOFFSET|TIMESTAMP WITH TIME ZONE");
  }

  /** The most characters or bytes that a value may have. */
  int longest() {
    return precision > 0 && (kind() == Kind.TEXT || kind() == Kind.BYTES)
        ? precision
        : Integer.MAX_VALUE;
  }

  TargetColumn withScale(int decimals) {
    return new TargetColumn(name, type, typeName, precision, decimals, nullable, page, generation);
  }

  /** Its name and type, for a message. */
  @Override
  public String toString() {
    boolean sized = precision > 0 && precision < Integer.MAX_VALUE && !typeName.contains("(");
    String size =
        switch (kind()) {
          case TEXT, BYTES, DECFLOAT -> "(" + precision + ")";
          case DECIMAL -> "(" + precision + "," + scale + ")";
          default -> "";
        };
    return name + " " + typeName + (sized ? size : "");
  }
}
