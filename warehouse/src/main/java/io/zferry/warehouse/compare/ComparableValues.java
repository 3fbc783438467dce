package io.zferry.warehouse.compare;

import io.zferry.run.table.SqlDialect;
import io.zferry.schema.ColumnType;
import io.zferry.schema.ColumnType.Kind;
import java.util.StringJoiner;

/** Writes the SQL that makes the values of two types equal exactly when they mean the same. */
record ComparableValues(SqlDialect dialect) {
  private static final int LONG_DIGITS = 19;

  /**
   * A value of the type {@code own}, in the form in which it is compared with one of {@code other}.
   */
  private String of(String value, ColumnType own, ColumnType other, boolean isLeft) {
    if (own.kind() == Kind.LIST && other.kind() == Kind.LIST) {
      return list(value, own, other, isLeft);
    } else if (own.isNested()) {
      return dialect == SqlDialect.BIGQUERY ? "TO_JSON_STRING(" + value + ")" : text(value);
    } else if (own.isExactNumber() && other.isExactNumber()) {
      return exactNumber(value, own, other);
    } else if (isTime(own) && isTime(other)) {
      return own.kind() == Kind.DATE && other.kind() == Kind.DATE
          ? value
          : "CAST(" + value + " AS TIMESTAMP)";
    } else if (own.kind() == other.kind()) {
      return value;
    } else if (isNumber(own) || isNumber(other)) {
      return digits(value, own, other);
    } else if (own.kind() == Kind.TEXT && isTime(other)) {
      // Text that is no time stays as it is, and so differs from every time and from NULL.
      String time =
          (dialect == SqlDialect.BIGQUERY ? "SAFE_CAST(" : "TRY_CAST(") + value + " AS TIMESTAMP)";
      return "COALESCE(" + text(time) + ", " + value + ")";
    } else if (isTime(own) && other.kind() == Kind.TEXT) {
      return text("CAST(" + value + " AS TIMESTAMP)");
    }
    return own.kind() == Kind.BYTES ? "TO_BASE64(" + value + ")" : text(value);
  }

  private static boolean isTime(ColumnType type) {
    return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP;
  }

  private static boolean isNumber(ColumnType type) {
    return type.isExactNumber() || type.kind() == Kind.DOUBLE;
  }

  private static String text(String value) {
    return "CAST(" + value + " AS STRING)";
  }

  /** BigQuery compares its exact types exactly. DuckDB may round, where no one type holds both. */
  private String exactNumber(String value, ColumnType own, ColumnType other) {
    if (dialect == SqlDialect.BIGQUERY || own.equals(other)) {
      return value;
    }
    int scale = Math.max(own.scale(), other.scale());
    int precision = Math.max(wholeDigits(own), wholeDigits(other)) + scale;
    return precision <= ColumnType.MAX_PRECISION
        ? "CAST(" + value + " AS DECIMAL(" + precision + ", " + scale + "))"
        : digits(value, own, other);
  }

  private static int wholeDigits(ColumnType type) {
    return type.kind() == Kind.INTEGER ? LONG_DIGITS : type.precision() - type.scale();
  }

  /** A number as text, with no plus sign and no zero that adds nothing. */
  private String digits(String value, ColumnType own, ColumnType other) {
    String spelled = own.kind() == Kind.TEXT ? "TRIM(" + value + ")" : text(value);
    if (dialect == SqlDialect.DUCKDB && own.kind() == Kind.DOUBLE && other.isExactNumber()) {
      // A large or small double is printed with an exponent.
      String decimal = "TRY_CAST(" + spelled + " AS DECIMAL(38, " + other.scale() + "))";
      spelled =
          "CASE WHEN CAST("
              + text(decimal)
              + " AS DOUBLE) = "
              + value
              + " THEN "
              + text(decimal)
              + " ELSE "
              + spelled
              + " END";
    }
    spelled = replace(spelled, "^(?:\\+|(-))?(\\.\\d)", "\\1+\\2");
    spelled = "REPLACE(" + spelled + ", '+.', '0.')";
    spelled = replace(spelled, "^(?:\\+|(-))?0*(\\d)", "\\1\\2");
    return replace(spelled, "^(-?\\d+)(?:(\\.\\d*[1-9])0*|\\.0*)$", "\\1\\2");
  }

  private String replace(String value, String pattern, String replacement) {
    return "REGEXP_REPLACE("
        + value
        + ", "
        + dialect.literal(pattern)
        + ", "
        + dialect.literal(replacement)
        + ")";
  }

  /** BigQuery cannot compare arrays, so it compares their JSON, in which names must be the same. */
  private String list(String value, ColumnType own, ColumnType other, boolean isLeft) {
    if (dialect == SqlDialect.BIGQUERY) {
      return "TO_JSON_STRING(" + value + ")";
    }
    ColumnPairs members =
        isLeft
            ? ColumnPairs.of(own.fields(), other.fields())
            : ColumnPairs.of(other.fields(), own.fields());
    if (!members.onlyLeft().isEmpty() || !members.onlyRight().isEmpty()) {
      return text(value);
    }
    String item = "item";
    StringJoiner fields = new StringJoiner(", ", "{", "}");
    for (ColumnPairs.Pair pair : members.pairs()) {
      fields.add(dialect.literal(pair.left().name()) + ": " + of(pair, isLeft, item));
    }
    // Neither BigQuery nor a copybook has a NULL list, so it is the same as an empty one.
    return "list_transform(COALESCE(" + value + ", []), lambda " + item + ": " + fields + ")";
  }

  /** One side's value of a pair of columns. */
  String of(ColumnPairs.Pair pair, boolean isLeft, String alias) {
    ColumnPairs.Leaf own = isLeft ? pair.left() : pair.right();
    return of(
        own.sql(dialect, alias), own.type(), (isLeft ? pair.right() : pair.left()).type(), isLeft);
  }
}
