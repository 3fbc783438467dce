package io.zferry.run.table;

import java.util.List;
import java.util.Optional;

/** Keeps the first row of a result whose values are numbers, text, dates, times or bytes. */
public final class FirstRow implements QueryResults {
  private List<QueryValue> first = List.of();

  @Override
  public void columns(List<String> names) {}

  @Override
  public void row(List<QueryValue> values) {
    if (first.isEmpty()) {
      first = values;
    }
  }

  /** A value as text, or nothing where it is NULL or there is no row. */
  public Optional<String> text(int column) {
    QueryValue value = first.isEmpty() ? QueryValue.NULL : first.get(column);
    if (value instanceof QueryValue.Numeric number) {
      return Optional.of(number.digits());
    }
    return value instanceof QueryValue.Text text ? Optional.of(text.text()) : Optional.empty();
  }

  /** Reads a row of a sequence, a run's key and a text. */
  public Optional<Position> position() {
    return text(0)
        .map(
            sequence ->
                new Position(
                    Long.parseLong(sequence), text(1).orElseThrow(), text(2).orElseThrow()));
  }

  /** A count or a sum of counts, which is 0 where it is NULL. */
  public long count(int column) {
    return text(column).map(Long::parseLong).orElse(0L);
  }
}
