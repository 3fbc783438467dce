package io.zferry.run.table;

import io.zferry.error.ZferryException;
import io.zferry.options.OptionValues;
import io.zferry.schema.ColumnSpec;

/**
 * A value that a user gave for a column, in a form that is safe to write into SQL.
 *
 * @param column named as {@link Matching#columns} are
 */
public record ColumnValue(ColumnSpec column, String value) {
  static ColumnValue of(ColumnSpec column, String given) {
    String value = given.strip();
    return new ColumnValue(
        column,
        switch (column.type().kind()) {
          case TEXT ->
              matching(given.stripTrailing(), "\\P{Cntrl}*", "text with no control characters");
          case INTEGER -> matching(value, "[-+]?\\d{1,18}", "a whole number");
          case DECIMAL, WIDE_DECIMAL -> matching(value, "[-+]?\\d{1,29}(\\.\\d{1,9})?", "a number");
          case BOOLEAN -> matching(value, "(?i)true|false", "true or false");
          case DATE -> OptionValues.date(value).toString();
          default ->
              throw ZferryException.setup(
                  "the column must hold text, numbers or dates, and is " + column.type().label());
        });
  }

  private static String matching(String value, String pattern, String expected) {
    if (!value.matches(pattern)) {
      throw ZferryException.setup("expected " + expected);
    }
    return value;
  }

  /** The condition that the column has the value. */
  String condition(SqlDialect dialect) {
    String name = dialect.path(column.name());
    return (value.isEmpty() ? "COALESCE(" + name + ", '')" : name) + " = " + literal(dialect);
  }

  String literal(SqlDialect dialect) {
    return switch (column.type().kind()) {
      case TEXT -> dialect.literal(value);
      case DATE -> "DATE " + dialect.literal(value);
      // BigQuery reads a bare 1.5 as a floating-point number.
      case DECIMAL, WIDE_DECIMAL ->
          dialect == SqlDialect.BIGQUERY ? "NUMERIC " + dialect.literal(value) : value;
      default -> value;
    };
  }
}
