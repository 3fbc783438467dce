package io.zferry.database.source;

import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.jdbc.Catalog;
import io.zferry.database.jdbc.Names;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
          new Catalog(connection)
              .find(typed)
              .orElseThrow(
                  () -> ZferryException.setup("The database has no table or view " + typed + "."));
      found = of(connection, dialect, table);
    }
    asked.bitData().requireAmong(found.binaryColumns());
    return found.reading(asked.asText(), asked.bitData()).withKey(asked.key());
  }

  public static Relation of(Connection connection, SqlDialect dialect, SqlTable table)
      throws SQLException {
    return described(connection, dialect, table.sql(), table)
        .withKey(new Catalog(connection).primaryKey(table));
  }

  private static Relation described(
      Connection connection, SqlDialect dialect, String from, @Nullable SqlTable table)
      throws SQLException {
    List<SourceColumn> columns = new ArrayList<>();
    Catalog catalog = new Catalog(connection);
    String all = table == null ? "*" : catalog.selectList(catalog.columns(table));
    try (Statement query = connection.createStatement();
        ResultSet none = query.executeQuery("SELECT " + all + " FROM " + from + " WHERE 1 = 0")) {
      for (int i = 1; i <= none.getMetaData().getColumnCount(); i++) {
        columns.add(SourceColumn.of(dialect, catalog.quoting(), none.getMetaData(), i));
      }
    }
    if (columns.isEmpty()
        || columns.stream().map(SourceColumn::name).distinct().count() < columns.size()) {
      throw ZferryException.setup("Each column of the source needs a unique name. Use AS.");
    }
    return new Relation(from, table, columns, List.of());
  }

  /** The same with some columns read as their database spells them, and some bytes as text. */
  public Relation reading(List<String> asText, BitData bitData) {
    List<SourceColumn> spelt = asText.stream().map(this::column).toList();
    UnaryOperator<SourceColumn> change =
        column ->
            spelt.contains(column) ? column.as(SourceColumn.Family.SPELT) : column.reading(bitData);
    return new Relation(
        from, table, columns.stream().map(change).toList(), key.stream().map(change).toList());
  }

  private Relation withKey(List<String> names) {
    return names.isEmpty()
        ? this
        : new Relation(from, table, columns, names.stream().map(this::column).distinct().toList());
  }

  public List<String> binaryColumns() {
    return columns.stream()
        .filter(column -> column.family() == SourceColumn.Family.BYTES)
        .map(SourceColumn::name)
        .toList();
  }

  /** Advice on the columns that have no code page, of which the user has said nothing. */
  public Optional<Message> untagged(BitData bitData) {
    List<String> names =
        columns.stream()
            .filter(
                column ->
                    BitData.isUntagged(column.typeName()) && !bitData.covers(column.name(), true))
            .map(SourceColumn::name)
            .toList();
    return names.isEmpty() ? Optional.empty() : Optional.of(BitData.advice(name(), names));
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
