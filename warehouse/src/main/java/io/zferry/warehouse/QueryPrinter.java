package io.zferry.warehouse;

import static java.util.Objects.requireNonNull;

import io.zferry.print.TextTable;
import io.zferry.run.table.QueryJson;
import io.zferry.run.table.QueryResults;
import io.zferry.run.table.QueryValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints a query's result as it arrives. Call {@link #finish} after the last row. */
public final class QueryPrinter implements QueryResults {
  /** How results look. */
  public enum Format {
    TABLE,
    JSONL
  }

  private final Format format;
  private final Appendable out;
  private List<String> keys = List.of();
  private @Nullable TextTable table;

  public QueryPrinter(Format format, Appendable out) {
    this.format = format;
    this.out = out;
  }

  @Override
  public void columns(List<String> names) {
    switch (format) {
      case TABLE -> table = new TextTable(out, names);
      case JSONL -> keys = distinct(names);
    }
  }

  @Override
  public void row(List<QueryValue> values) {
    switch (format) {
      case TABLE -> requireNonNull(table).add(values.stream().map(QueryPrinter::shown).toList());
      case JSONL -> print(QueryJson.of(new QueryValue.Members(keys, values)) + "\n");
    }
  }

  public void finish() {
    if (table != null) {
      table.finish();
    }
  }

  private void print(String text) {
    try {
      out.append(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** SQL lets two columns share a name, but a JSON reader would keep only one of them. */
  private static List<String> distinct(List<String> names) {
    Set<String> taken = new LinkedHashSet<>();
    for (String name : names) {
      String key = name;
      for (int n = 2; !taken.add(key); n++) {
        key = name + "_" + n;
      }
    }
    return List.copyOf(taken);
  }

  private static String shown(QueryValue value) {
    if (value instanceof QueryValue.Text text) {
      return text.text();
    }
    return value instanceof QueryValue.Null ? "NULL" : QueryJson.of(value);
  }
}
