package io.zferry.database.source;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.jdbc.Quoting;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.layout.CodePage;
import io.zferry.schema.ColumnType;
import java.io.Serializable;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column as its database describes it.
 *
 * @param length the digits of a number, or the characters or bytes of a string
 * @param scale the digits after the point of a number or of a second
 * @param page that of the text in a binary column
 */
public record SourceColumn(
    String name,
    Family family,
    int jdbcType,
    String typeName,
    int length,
    int scale,
    Quoting quoting,
    @Nullable CodePage page)
    implements Serializable {
  public SourceColumn(
      String name, Family family, int jdbcType, String typeName, int length, int scale) {
    this(name, family, jdbcType, typeName, length, scale, Quoting.STANDARD, null);
  }

  /** What a column's values are, whatever their database calls them. */
  public enum Family {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    REAL,
    DOUBLE,
    DATE,
    TIMESTAMP,
    /** A timestamp that names a moment, and keeps no offset. */
    INSTANT,
    /** A timestamp with the offset that it was written with. */
    OFFSET_TIMESTAMP,
    BYTES,
    TEXT,
    /** A type that no warehouse holds exactly, which travels as its database spells it. */
    SPELT
  }

  private static final int SQL_SERVER_DATETIMEOFFSET = -155;
  private static final int NANOSECOND_DIGITS = 9;

  /**
   * PostgreSQL's money has 19 digits, of which the server's locale puts up to 4 after the point.
   */
  private static final int MONEY_DIGITS = 23;

  static SourceColumn of(
      SqlDialect dialect, Quoting quoting, ResultSetMetaData described, int index)
      throws SQLException {
    String name = described.getColumnLabel(index);
    String typeName = described.getColumnTypeName(index);
    int type = described.getColumnType(index);
    if (dialect == SqlDialect.POSTGRESQL && typeName.equals("money")) {
      return new SourceColumn(name, Family.DECIMAL, type, typeName, MONEY_DIGITS, 4, quoting, null);
    }
    if (type == Types.BIGINT && typeName.toUpperCase(Locale.ROOT).contains("UNSIGNED")) {
      return new SourceColumn(name, Family.DECIMAL, type, typeName, 20, 0, quoting, null);
    }
    SourceColumn spelt =
        new SourceColumn(
            name,
            Family.SPELT,
            type,
            typeName,
            described.getPrecision(index),
            described.getScale(index),
            quoting,
            null);
    return spelt.as(spelt.familyIn(dialect));
  }

  private Family familyIn(SqlDialect dialect) {
    if (typeName.matches("(?i)uuid|uniqueidentifier|decfloat|json")) {
      return Family.SPELT;
    }
    return switch (jdbcType) {
      case Types.BOOLEAN -> Family.BOOLEAN;
      case Types.BIT ->
          dialect == SqlDialect.SQL_SERVER || typeName.equals("bool")
              ? Family.BOOLEAN
              : Family.SPELT;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Family.INTEGER;
      case Types.DECIMAL, Types.NUMERIC ->
          length > 0 && length <= ColumnType.MAX_PRECISION && scale >= 0 && scale <= length
              ? Family.DECIMAL
              : Family.SPELT;
      case Types.REAL -> Family.REAL;
      case Types.FLOAT, Types.DOUBLE -> Family.DOUBLE;
      case Types.DATE -> Family.DATE;
      case Types.TIMESTAMP -> {
        if (typeName.equals("timestamptz")) {
          yield Family.INSTANT;
        }
        yield scale > NANOSECOND_DIGITS || typeName.contains("ZONE")
            ? Family.SPELT
            : Family.TIMESTAMP;
      }
      case Types.TIMESTAMP_WITH_TIMEZONE, SQL_SERVER_DATETIMEOFFSET ->
          dialect.isDb2() ? Family.SPELT : Family.OFFSET_TIMESTAMP;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB, Types.ROWID ->
          Family.BYTES;
      case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB -> Family.TEXT;
      case Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR, Types.NCLOB -> Family.TEXT;
      default -> Family.SPELT;
    };
  }

  public SourceColumn as(Family other) {
    return new SourceColumn(name, other, jdbcType, typeName, length, scale, quoting, null);
  }

  /** A binary column as the text that it holds, if the user has named its page. */
  SourceColumn reading(BitData bitData) {
    Optional<CodePage> stated =
        family == Family.BYTES
            ? bitData.page(name, BitData.isUntagged(typeName))
            : Optional.empty();
    return stated
        .map(
            text ->
                new SourceColumn(
                    name, Family.TEXT, jdbcType, typeName, length, scale, quoting, text))
        .orElse(this);
  }

  public String sql() {
    return quoting.quoted(name);
  }

  /** What to select. PostgreSQL's columns are brought to the few binary forms that are read. */
  String selected(SqlDialect dialect) {
    if (dialect == SqlDialect.MYSQL) {
      return selectedInMySql();
    }
    if (dialect != SqlDialect.POSTGRESQL || page != null) {
      return sql();
    }
    return sql()
        + switch (family) {
          case SPELT -> "::text";
          case TEXT -> typeName.matches("text|varchar|bpchar") ? "" : "::text";
          case INTEGER -> typeName.equals("oid") ? "::int8" : "";
          case DECIMAL -> typeName.equals("money") ? "::numeric" : "";
          default -> "";
        };
  }

  /** The server prints a FLOAT with six digits, and the drivers make NULL of 0000-00-00. */
  private String selectedInMySql() {
    return switch (family) {
      case REAL -> sql() + " + 0E0";
      case DATE, TIMESTAMP -> "CAST(" + sql() + " AS CHAR)";
      case SPELT -> typeName.equals("BIT") ? "BIN(" + sql() + ")" : "CAST(" + sql() + " AS CHAR)";
      default -> sql();
    };
  }

  /** Whether it is SQL Server's rowversion, whose driver calls it a timestamp. */
  public boolean isRowVersion() {
    return family == Family.BYTES && typeName.equals("timestamp");
  }

  public boolean isTimestamp() {
    return family == Family.TIMESTAMP || isZoned();
  }

  public boolean isZoned() {
    return family == Family.INSTANT || family == Family.OFFSET_TIMESTAMP;
  }

  /** The type of the warehouse column that bears this column's name. */
  public ColumnType type() {
    return switch (family) {
      case BOOLEAN -> ColumnType.BOOLEAN;
      case INTEGER -> ColumnType.INTEGER;
      case DECIMAL -> ColumnType.decimal(length, scale);
      case REAL, DOUBLE -> ColumnType.DOUBLE;
      case DATE -> ColumnType.DATE;
      case TIMESTAMP, INSTANT, OFFSET_TIMESTAMP -> ColumnType.TIMESTAMP;
      case BYTES -> ColumnType.BYTES;
      case TEXT, SPELT -> ColumnType.TEXT;
    };
  }
}
