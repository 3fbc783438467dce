package io.zferry.warehouse.compare;

import io.zferry.run.table.QueryResults;
import io.zferry.run.table.QueryValue;
import io.zferry.run.table.SqlDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The warehouse in which a comparison's joins run. */
public interface Engine {
  SqlDialect dialect();

  /** The rows of a small result. */
  List<List<QueryValue>> rows(String sql);

  /** A relation of a query's rows, which are kept where that is cheaper than to run it again. */
  String keep(String sql);

  /** Collects the rows that a query gives to its receiver. */
  static List<List<QueryValue>> collect(Consumer<QueryResults> query) {
    List<List<QueryValue>> rows = new ArrayList<>();
    query.accept(
        new QueryResults() {
          @Override
          public void columns(List<String> names) {}

          @Override
          public void row(List<QueryValue> values) {
            rows.add(List.copyOf(values));
          }
        });
    return rows;
  }
}
