package io.zferry.warehouse;

import io.zferry.error.ZferryException;
import io.zferry.run.table.QueryValue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A query that changes nothing, with what it may use beside the warehouse's tables.
 *
 * @param values numbers and text. BigQuery's SQL names one as {@code @name}, and DuckDB's as {@code
 *     name()}
 */
public record Selection(String sql, List<CsvTable> files, Map<String, QueryValue> values) {
  public Selection {
    if (sql.isBlank()) {
      throw ZferryException.setup("The query is empty.");
    }
    Stream.concat(files.stream().map(CsvTable::name), values.keySet().stream())
        .filter(name -> !name.matches("[A-Za-z]\\w*"))
        .findFirst()
        .ifPresent(
            name -> {
              throw ZferryException.setup(
                  "\""
                      + name
                      + "\" is not a valid SQL name. Use a letter, then letters, digits and underscores.");
            });
  }
}
