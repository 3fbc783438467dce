package io.zferry.run.table;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;

/** One value of a query's result. */
public sealed interface QueryValue {
  QueryValue NULL = new Null();

  record Null() implements QueryValue {}

  record Bool(boolean value) implements QueryValue {}

  /** A finite number, with every digit that the warehouse gave and in JSON's syntax. */
  record Numeric(String digits) implements QueryValue {}

  /** Text, and whatever JSON can only hold as text: dates, times and bytes. */
  record Text(String text) implements QueryValue {}

  record Items(List<QueryValue> items) implements QueryValue {}

  record Members(List<String> names, List<QueryValue> values) implements QueryValue {}

  static QueryValue of(double number) {
    String text = Double.toString(number);
    return Double.isFinite(number) ? new Numeric(text) : new Text(text);
  }

  static QueryValue of(BigDecimal number) {
    return new Numeric(number.toPlainString());
  }

  static QueryValue of(byte[] bytes) {
    return new Text(Base64.getEncoder().encodeToString(bytes));
  }

  static QueryValue of(LocalDateTime time) {
    return new Text(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
  }
}
