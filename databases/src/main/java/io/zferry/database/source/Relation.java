package io.zferry.database.source;

import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.Names;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or query that has been found and described.
 *
 * @param from its SQL, as a FROM clause takes it
 * @param table nothing for a query
 */
public record Relation(
    String from, @Nullable SqlTable table, List<SourceColumn> columns, List<SourceColumn> key)
    implements Serializable {

  public static Relation of(Connection connection, SourceRequest asked) throws SQLException {
    SqlDialect dialect = asked.database().dialect();
    String typed = asked.table();
    Relation found;
    if (typed == null) {
      String query = requireNonNull(asked.query()).replaceFirst("[;\\s]++$", "");
      // The line end closes a final comment.
      found = described(connection, dialect, "(" + query + "\n) zferry_source", null);
    } else {
      SqlTable table =
          SqlTable.find(connection, typed)
              .orElseThrow(
                  () -> ZferryException.setup("The database has no table or view " + typed + "."));
      found = of(connection, dialect, table);
    }
    return found.withText(asked.asText()).withKey(asked.key());
  }

  public static Relation of(Connection connection, SqlDialect dialect, SqlTable table)
      throws SQLException {
    Map<Integer, String> key = new TreeMap<>();
    try (ResultSet rows =
        connection.getMetaData().getPrimaryKeys(null, table.schema(), table.name())) {
      while (rows.next()) {
        key.put(rows.getInt("KEY_SEQ"), rows.getString("COLUMN_NAME"));
      }
    }
    return described(connection, dialect, table.sql(), table).withKey(List.copyOf(key.values()));
  }

  private static Relation described(
      Connection connection, SqlDialect dialect, String from, @Nullable SqlTable table)
      throws SQLException {
    List<SourceColumn> columns = new ArrayList<>();
    String all = table == null ? "*" : CatalogColumn.selectList(connection, table);
    try (Statement query = connection.createStatement();
        ResultSet none = query.executeQuery("SELECT " + all + " FROM " + from + " WHERE 1 = 0")) {
      for (int i = 1; i <= none.getMetaData().getColumnCount(); i++) {
        columns.add(SourceColumn.of(dialect, none.getMetaData(), i));
      }
    }
    if (columns.isEmpty()
        || columns.stream().map(SourceColumn::name).distinct().count() < columns.size()) {
      throw ZferryException.setup("Each column of the source needs a unique name. Use AS.");
    }
    return new Relation(from, table, columns, List.of());
  }

  private Relation withText(List<String> names) {
    List<SourceColumn> spelt = names.stream().map(this::column).toList();
    UnaryOperator<SourceColumn> change =
        column -> spelt.contains(column) ? column.as(SourceColumn.Family.SPELT) : column;
    return new Relation(
        from, table, columns.stream().map(change).toList(), key.stream().map(change).toList());
  }

  private Relation withKey(List<String> names) {
    return names.isEmpty()
        ? this
        : new Relation(from, table, columns, names.stream().map(this::column).distinct().toList());
  }

  public Optional<SourceColumn> find(String name) {
    return Names.find(columns, SourceColumn::name, name);
  }

  public SourceColumn column(String name) {
    return find(name)
        .or(() -> find(name.strip()))
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "There is no column "
                        + name
                        + " in "
                        + name()
                        + ", which has "
                        + columns.stream().map(SourceColumn::name).collect(Collectors.joining(", "))
                        + "."));
  }

  public List<ColumnPart> parts() {
    return ColumnPart.all(columns);
  }

  /** What messages call it. A query's text stays out of them, as it may hold private values. */
  public String name() {
    return table == null ? "the query" : table.toString();
  }
}
