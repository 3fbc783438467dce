package io.zferry.database.copy;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.Catalog;
import io.zferry.database.jdbc.CatalogColumn;
import io.zferry.database.jdbc.Quoting;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.database.sink.TargetDatabase;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceReader;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The DDL that makes a target's table match a source. It never drops or narrows a column. */
final class TableMatch {
  private final SourceReader source;
  private final Relation wanted;
  private final Connection target;
  private final Catalog catalog;
  private final SqlDialect dialect;
  private final PortableTypes types;
  private final SqlTable name;
  private final @Nullable Relation present;

  TableMatch(
      SourceReader source, Relation wanted, Connection target, SqlDialect dialect, SqlTable asked)
      throws SQLException {
    this.source = source;
    this.wanted = wanted;
    this.target = target;
    this.dialect = dialect;
    types = new PortableTypes(dialect);
    catalog = new Catalog(target);
    Optional<SqlTable> found = catalog.find(asked);
    name = found.orElse(asked);
    present = found.isEmpty() ? null : Relation.of(target, dialect, name);
  }

  /** The table for a relation: the one that is named, or else one of the relation's own name. */
  static TableMatch of(
      SourceReader source, Relation relation, TargetDatabase target, @Nullable String table)
      throws SQLException {
    SqlTable origin = relation.table();
    if (table == null && origin == null) {
      throw ZferryException.setup(
          "A table name cannot be derived from a query. Set one with %s.", option("table"));
    }
    Connection to = target.connection();
    String typed =
        table != null
            ? table
            : Quoting.STANDARD.quoted(
                translated(requireNonNull(origin).name(), source.connection(), to));
    return new TableMatch(source, relation, to, target.dialect(), new Catalog(to).parse(typed));
  }

  /** A source's name in the target. One that needs no quotes there needs none here either. */
  static String translated(String name, Connection source, Connection target) throws SQLException {
    boolean plain =
        name.matches("[a-z0-9_]+|[A-Z0-9_]+") && name.equals(new Catalog(source).folded(name));
    return plain ? new Catalog(target).folded(name) : name;
  }

  SqlTable name() {
    return name;
  }

  boolean exists() {
    return present != null;
  }

  List<String> statements() throws SQLException {
    if (present == null) {
      return List.of(creation());
    }
    List<String> statements = new ArrayList<>();
    String alter = "ALTER TABLE " + name.sql();
    for (SourceColumn column : wanted.columns()) {
      SourceColumn old = counterpart(column).orElse(null);
      SourceColumn values = held(column);
      if (old == null) {
        statements.add(alter + " ADD " + newName(column) + " " + type(column));
      } else if (!types.keeps(old, values, isSameKind())
          || PortableTypes.room(old) < PortableTypes.room(values)) {
        if (!types.keeps(values, old, isSameKind())
            || PortableTypes.room(values) < PortableTypes.room(old)) {
          throw mismatch(
              column,
              old,
              Message.of(
                  "and neither type holds all values of the other. Alter the column manually"));
        }
        String verb = dialect == SqlDialect.MYSQL ? " MODIFY COLUMN " : " ALTER COLUMN ";
        statements.add(alter + verb + old.sql() + retyping(column, old));
      }
    }
    return statements;
  }

  /** The table's column for each of the source's. Refuses a table that could change a value. */
  List<SourceColumn> receivers() throws SQLException {
    List<SourceColumn> receivers = new ArrayList<>();
    for (SourceColumn column : wanted.columns()) {
      SourceColumn old =
          counterpart(column)
              .orElseThrow(
                  () ->
                      ZferryException.setup(
                          "%s has no column %s. Add it with %s %s.",
                          name, column.name(), option("schema-only"), option("apply")));
      if (!types.keeps(old, held(column), isSameKind())) {
        throw mismatch(
            column,
            old,
            Message.of(
                "which could change its values. Cast it in a %s, or see %s",
                option("query"), option("schema-only")));
      }
      receivers.add(old);
    }
    return receivers;
  }

  private ZferryException mismatch(SourceColumn column, SourceColumn old, Message advice)
      throws SQLException {
    return ZferryException.setup(
        "%s needs %s but is %s in %s, %s.",
        column.name(), type(column), NativeTypes.of(target, dialect, name, old), name, advice);
  }

  /** SQL Server and MySQL let a column take NULL again unless they are told otherwise. */
  private String retyping(SourceColumn column, SourceColumn old) throws SQLException {
    if (dialect != SqlDialect.SQL_SERVER && dialect != SqlDialect.MYSQL) {
      return " SET DATA TYPE " + type(column);
    }
    boolean required = CatalogColumn.isRequired(catalog.columns(name), old.name());
    return " " + type(column) + (required ? " NOT NULL" : " NULL");
  }

  private String creation() throws SQLException {
    SqlTable origin = wanted.table();
    List<CatalogColumn> declared =
        origin == null ? List.of() : new Catalog(source.connection()).columns(origin);
    StringJoiner lines = new StringJoiner(",\n  ", "CREATE TABLE " + name.sql() + " (\n  ", "\n)");
    for (SourceColumn column : wanted.columns()) {
      boolean required =
          wanted.key().contains(column) || CatalogColumn.isRequired(declared, column.name());
      lines.add(newName(column) + " " + type(column) + (required ? " NOT NULL" : ""));
    }
    StringJoiner key = new StringJoiner(", ", "PRIMARY KEY (", ")");
    for (SourceColumn column : wanted.key()) {
      key.add(newName(column));
    }
    return (wanted.key().isEmpty() ? lines : lines.add(key.toString())).toString();
  }

  /** Of two source columns that differ only in letter case, each finds only its exact name. */
  private Optional<SourceColumn> counterpart(SourceColumn column) throws SQLException {
    String exact = newName(column);
    boolean twin =
        wanted.columns().stream()
                .filter(other -> other.name().equalsIgnoreCase(column.name()))
                .count()
            > 1;
    Relation table = requireNonNull(present);
    return twin
        ? table.columns().stream().filter(old -> old.sql().equals(exact)).findFirst()
        : table.find(column.name());
  }

  private String newName(SourceColumn column) throws SQLException {
    return catalog.quoting().quoted(translated(column.name(), source.connection(), target));
  }

  private boolean isSameKind() {
    return source.dialect() == dialect;
  }

  private SourceColumn held(SourceColumn column) {
    return isSameKind() ? column : types.held(column);
  }

  private String type(SourceColumn column) throws SQLException {
    return isSameKind() && column.page() == null
        ? NativeTypes.of(source.connection(), dialect, wanted.table(), column)
        : types.sql(types.held(column));
  }
}
