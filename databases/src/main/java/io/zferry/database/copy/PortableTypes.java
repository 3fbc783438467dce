package io.zferry.database.copy;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceColumn.Family;
import java.sql.Types;
import java.util.List;

/** The types with which one kind of database holds the values of another's, exactly. */
record PortableTypes(SqlDialect target) {
  /** A length from which a driver means "no limit". */
  private static final int UNLIMITED = 1_000_000_000;

  private static final int DB2_DIGITS = 31;
  private static final int SHORT_SPELLING = 64;
  private static final String SHORT_TYPES =
      "(?i)uuid|uniqueidentifier|decfloat|time.*|date.*|interval.*";

  /** A column as the target will have it: as text, where it has no type for all of its values. */
  SourceColumn held(SourceColumn column) {
    boolean fits =
        switch (column.family()) {
          case SPELT -> false;
          case DECIMAL -> !target.isDb2() || column.length() <= DB2_DIGITS;
          case TIMESTAMP, INSTANT -> column.scale() <= secondDigits();
          case OFFSET_TIMESTAMP ->
              column.scale() <= secondDigits()
                  && target != SqlDialect.POSTGRESQL
                  && target != SqlDialect.MYSQL
                  && !target.isDb2();
          default -> true;
        };
    if (!fits) {
      boolean isShort = column.family() != Family.SPELT || column.typeName().matches(SHORT_TYPES);
      return new SourceColumn(
          column.name(),
          Family.TEXT,
          Types.VARCHAR,
          column.typeName(),
          isShort ? SHORT_SPELLING : 0,
          column.scale());
    }
    if (column.family() == Family.BOOLEAN && lacksBooleansAndZones()) {
      return new SourceColumn(
          column.name(), Family.INTEGER, Types.SMALLINT, column.typeName(), 1, 0);
    }
    return column.family() == Family.INSTANT && lacksBooleansAndZones()
        ? column.as(Family.TIMESTAMP)
        : column;
  }

  private boolean lacksBooleansAndZones() {
    return target.isDb2() || target == SqlDialect.MYSQL;
  }

  private int secondDigits() {
    return switch (target) {
      case POSTGRESQL, MYSQL, OTHER -> 6;
      case SQL_SERVER -> 7;
      case H2, DB2, IBM_I -> 9;
    };
  }

  /** The type of a column that {@link #held} gave. */
  String sql(SourceColumn column) {
    boolean isSqlServer = target == SqlDialect.SQL_SERVER;
    String seconds = "(" + column.scale() + ")";
    return switch (column.family()) {
      case BOOLEAN -> isSqlServer ? "BIT" : "BOOLEAN";
      case INTEGER -> List.of("SMALLINT", "INTEGER", "BIGINT").get(integerRank(column));
      case DECIMAL -> "DECIMAL(" + column.length() + "," + column.scale() + ")";
      case REAL -> target == SqlDialect.MYSQL ? "FLOAT" : "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case DATE -> "DATE";
      case TIMESTAMP ->
          (isSqlServer ? "DATETIME2" : target == SqlDialect.MYSQL ? "DATETIME" : "TIMESTAMP")
              + seconds;
      case INSTANT, OFFSET_TIMESTAMP ->
          isSqlServer ? "DATETIMEOFFSET" + seconds : "TIMESTAMP" + seconds + " WITH TIME ZONE";
      case BYTES -> bytes(room(column));
      case TEXT, SPELT -> text(room(column));
    };
  }

  private String bytes(int length) {
    return switch (target) {
      case POSTGRESQL -> "BYTEA";
      case SQL_SERVER -> "VARBINARY(" + (length > 8000 ? "MAX" : length) + ")";
      case DB2, IBM_I -> length > 8000 ? "BLOB(1G)" : "VARBINARY(" + length + ")";
      case MYSQL -> length > 2000 ? "LONGBLOB" : "VARBINARY(" + length + ")";
      case H2, OTHER -> "VARBINARY" + (length == UNLIMITED ? "" : "(" + length + ")");
    };
  }

  /** Db2 counts a length in bytes, of which a character has up to four. */
  private String text(int length) {
    return switch (target) {
      case SQL_SERVER -> "NVARCHAR(" + (length > 4000 ? "MAX" : length) + ")";
      case DB2 -> length > 4000 ? "CLOB(1G)" : "VARCHAR(" + 4 * length + ")";
      case IBM_I -> length > 4000 ? "NCLOB(1000M)" : "NVARCHAR(" + length + ")";
      case POSTGRESQL -> length > 10 << 20 ? "TEXT" : "VARCHAR(" + length + ")";
      case MYSQL ->
          (length > 700 ? "LONGTEXT" : "VARCHAR(" + length + ")") + NativeTypes.MYSQL_TEXT;
      case H2, OTHER -> "VARCHAR" + (length == UNLIMITED ? "" : "(" + length + ")");
    };
  }

  static int integerRank(SourceColumn column) {
    return switch (column.jdbcType()) {
      case Types.TINYINT, Types.SMALLINT -> 0;
      case Types.INTEGER -> 1;
      default -> 2;
    };
  }

  /** How large a column's values may be, in a measure that columns of one family share. */
  static int room(SourceColumn column) {
    return switch (column.family()) {
      case INTEGER -> List.of(5, 10, 19).get(integerRank(column));
      case DECIMAL -> column.length() - column.scale();
      case TEXT, BYTES -> column.length() <= 0 ? UNLIMITED : Math.min(UNLIMITED, column.length());
      case SPELT -> UNLIMITED;
      default -> 0;
    };
  }

  /**
   * Whether a column takes another's values unchanged, or else refuses them. One that would round
   * them, or replace characters, does not.
   */
  boolean keeps(SourceColumn column, SourceColumn values, boolean sameKind) {
    Family family = values.family();
    if (column.typeName().equals("numeric") && column.length() == 0) {
      // PostgreSQL's numeric with no limit, whose cast from floating point keeps 15 digits.
      return family != Family.REAL && family != Family.DOUBLE;
    }
    if (sameKind && column.typeName().equals(values.typeName()) && column.family() == family) {
      boolean shorter =
          column.length() > 0 && (values.length() == 0 || column.length() < values.length());
      return column.scale() >= values.scale() && !(family == Family.SPELT && shorter);
    }
    // These round, or replace what their code page lacks, whatever their size says.
    if (column
        .typeName()
        .matches(target == SqlDialect.SQL_SERVER ? "(small)?datetime|(var)?char|text" : "money")) {
      return false;
    }
    return switch (column.family()) {
      case TEXT -> family == Family.TEXT || family == Family.SPELT;
      case DECIMAL ->
          family == Family.INTEGER || family == Family.DECIMAL && column.scale() >= values.scale();
      case DOUBLE -> family == Family.REAL || family == Family.DOUBLE;
      case TIMESTAMP, INSTANT -> family == column.family() && column.scale() >= values.scale();
      case OFFSET_TIMESTAMP -> values.isZoned() && column.scale() >= values.scale();
      case SPELT ->
          column.typeName().matches("(?i)uuid|uniqueidentifier|json")
              || column.typeName().equalsIgnoreCase("time")
                  && values.typeName().equalsIgnoreCase("time")
                  && column.scale() >= values.scale();
      default -> family == column.family();
    };
  }
}
