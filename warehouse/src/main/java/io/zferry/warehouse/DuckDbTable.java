package io.zferry.warehouse;

import static io.zferry.error.OptionRef.option;
import static io.zferry.warehouse.DuckDbSession.literal;
import static io.zferry.warehouse.SqlNames.quoted;

import io.zferry.error.ZferryException;
import io.zferry.run.table.Digits;
import io.zferry.run.table.SchemaChange;
import io.zferry.run.table.StoredColumn;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A target table in DuckDB: what it may become, and the DDL that makes it so. */
final class DuckDbTable {
  private static final Pattern NAME = Pattern.compile("(?:([^.\\p{Cntrl}]+)\\.)?([^.\\p{Cntrl}]+)");
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");
  private static final String STRUCT = "a struct";
  private static final String LIST = "a list of structs";

  /** Each comment copies the table's whole definition, so their cost grows as the square. */
  private static final int COMMENTED_COLUMNS = 1000;

  private final TableTarget target;
  private final TableSchema schema;
  private final String schemaName;
  private final String tableName;

  DuckDbTable(TableTarget target, TableSchema schema) {
    Matcher name = NAME.matcher(target.name());
    if (!name.matches() || target.name().isBlank()) {
      throw ZferryException.setup(
          "A DuckDB table is named TABLE or SCHEMA.TABLE, not \"" + target.name() + "\".");
    }
    if (target.partitionBy() != null || !target.clusterBy().isEmpty()) {
      throw ZferryException.setup(
          "%s and %s need %s.",
          option("partition-by"), option("cluster-by"), option("warehouse", "bigquery"));
    }
    this.target = target;
    this.schema = schema;
    this.schemaName = Objects.requireNonNullElse(name.group(1), "main");
    this.tableName = name.group(2);
  }

  /** A table that gets no delivery. */
  static DuckDbTable named(String name) {
    return new DuckDbTable(
        new TableTarget(name, Mode.APPEND, false, null, List.of()), new TableSchema(List.of()));
  }

  /** The same text for every spelling of this table. */
  String key() {
    return (schemaName + "." + tableName).toLowerCase(Locale.ROOT);
  }

  String sql() {
    return "zferry_file." + quoted(schemaName) + "." + quoted(tableName);
  }

  boolean exists(DuckDbSession session) throws SQLException {
    if (session.catalog().views().contains(key())) {
      throw ZferryException.setup(
          "%s is a view. Set %s to a table.", target.name(), option("table"));
    }
    return session.catalog().tables().contains(key());
  }

  /** {@code columns} are SQL, in brackets. */
  void createIfMissing(DuckDbSession session, String columns) throws SQLException {
    if (!exists(session)) {
      create(session, columns);
    }
  }

  private void create(DuckDbSession session, String columns) throws SQLException {
    session.execute("CREATE SCHEMA IF NOT EXISTS zferry_file." + quoted(schemaName));
    session.execute("CREATE OR REPLACE TABLE " + sql() + columns);
    session.catalog().tables().add(key());
  }

  /** Returns how the table must grow, or nothing where it is to be made anew. */
  Optional<SchemaChange> check(DuckDbSession session) throws SQLException {
    if (!exists(session) || target.mode() == Mode.REPLACE) {
      return Optional.empty();
    }
    if (target.mode() == Mode.CREATE) {
      target.allow(rows(session) > 0);
      SchemaChange change = SchemaChange.between(stored(session, sql()), wanted(schema.columns()));
      return change.isEmpty() ? Optional.of(change) : Optional.empty();
    }
    SchemaChange change = SchemaChange.widening(stored(session, sql()), wanted(schema.columns()));
    change.requireAppendable(target);
    return Optional.of(change);
  }

  /** Makes the table ready for the new rows, and returns their columns with the table's types. */
  TableSchema prepare(DuckDbSession session) throws SQLException {
    Optional<SchemaChange> growth = check(session);
    if (growth.isEmpty()) {
      create(session, members(schema.columns()));
      describe(session, schema.columns());
      return schema;
    }
    return alter(session, growth.get());
  }

  /** How many rows it has, which is none if it is missing. */
  long rows(DuckDbSession session) throws SQLException {
    return exists(session) ? session.number("SELECT count(*) FROM " + sql()) : 0;
  }

  /** Makes the table ready for a merge, which leaves alone the columns that its data lacks. */
  void grow(DuckDbSession session) throws SQLException {
    if (!exists(session)) {
      prepare(session);
      return;
    }
    Map<String, ColumnType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    schema.columns().forEach(column -> types.put(column.name(), column.type()));
    List<StoredColumn> shared = new ArrayList<>();
    for (StoredColumn column : stored(session, sql())) {
      ColumnType given = types.get(column.name());
      if (given != null) {
        shared.add(
            widen(session, column, given)
                ? new StoredColumn(column.name(), type(given), List.of())
                : column);
      }
    }
    SchemaChange change = SchemaChange.between(shared, wanted(schema.columns()));
    change.requireMergeable(target.name());
    alter(session, change);
  }

  /** Makes a decimal column hold both its own values and another decimal's, if one type can. */
  private boolean widen(DuckDbSession session, StoredColumn column, ColumnType given)
      throws SQLException {
    Matcher old = DECIMAL.matcher(column.type());
    if (!old.matches() || given.precision() == 0) {
      return false;
    }
    int oldScale = Integer.parseInt(old.group(2));
    int whole =
        Math.max(Integer.parseInt(old.group(1)) - oldScale, given.precision() - given.scale());
    int scale = Math.max(oldScale, given.scale());
    if (whole + scale > ColumnType.MAX_PRECISION) {
      return false;
    }
    String wider = type(ColumnType.decimal(whole + scale, scale));
    if (!wider.equals(column.type())) {
      session.execute(
          "ALTER TABLE " + sql() + " ALTER " + quoted(column.name()) + " TYPE " + wider);
    }
    return true;
  }

  private TableSchema alter(DuckDbSession session, SchemaChange change) throws SQLException {
    TableSchema changed = change.applyTo(schema);
    for (ColumnSpec column : changed.columns()) {
      String name = quoted(column.name());
      if (change.added().contains(column.name())) {
        session.execute("ALTER TABLE " + sql() + " ADD " + name + " " + type(column.type()));
        describe(session, List.of(column));
      } else if (change.retypes(column.name())) {
        session.execute("ALTER TABLE " + sql() + " ALTER " + name + " TYPE " + type(column.type()));
      }
    }
    return changed;
  }

  private void describe(DuckDbSession session, List<ColumnSpec> columns) throws SQLException {
    if (columns.size() > COMMENTED_COLUMNS) {
      StringJoiner lines = new StringJoiner("\n");
      columns.forEach(column -> lines.add(column.name() + ": " + column.description()));
      session.execute("COMMENT ON TABLE " + sql() + " IS " + literal(lines.toString()));
      return;
    }
    for (ColumnSpec column : columns) {
      String name = sql() + "." + quoted(column.name());
      session.execute("COMMENT ON COLUMN " + name + " IS " + literal(column.description()));
    }
  }

  private static List<StoredColumn> stored(DuckDbSession session, String relation)
      throws SQLException {
    List<StoredColumn> columns = new ArrayList<>();
    for (List<String> row :
        session.rows("SELECT column_name, column_type FROM (DESCRIBE FROM " + relation + ")")) {
      String name = row.get(0);
      String type = row.get(1);
      boolean isList = type.endsWith(")[]");
      if (type.startsWith("STRUCT(") && (isList || type.endsWith(")"))) {
        String struct = quoted(name) + (isList ? "[1]" : "");
        String members = "(SELECT unnest(" + struct + ") FROM " + relation + ")";
        columns.add(new StoredColumn(name, isList ? LIST : STRUCT, stored(session, members)));
      } else {
        columns.add(new StoredColumn(name, type, List.of(), digits(type)));
      }
    }
    return columns;
  }

  private static List<StoredColumn> wanted(List<ColumnSpec> columns) {
    List<StoredColumn> wanted = new ArrayList<>();
    for (ColumnSpec column : columns) {
      String type =
          switch (column.type().kind()) {
            case STRUCT -> STRUCT;
            case LIST -> LIST;
            default -> type(column.type());
          };
      wanted.add(
          new StoredColumn(column.name(), type, wanted(column.type().fields()), digits(type)));
    }
    return wanted;
  }

  private static @Nullable Digits digits(String type) {
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      return Digits.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return type.equals(type(ColumnType.INTEGER)) ? Digits.INTEGER : null;
  }

  private static String members(List<ColumnSpec> columns) {
    return columns.stream()
        .map(column -> quoted(column.name()) + " " + type(column.type()))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String type(ColumnType type) {
    return switch (type.kind()) {
      case INTEGER -> "BIGINT";
      case DECIMAL, WIDE_DECIMAL -> "DECIMAL(" + type.precision() + "," + type.scale() + ")";
      case BOOLEAN -> "BOOLEAN";
      case DOUBLE -> "DOUBLE";
      case TEXT -> "VARCHAR";
      case BYTES -> "BLOB";
      case DATE -> "DATE";
      case TIMESTAMP -> "TIMESTAMP";
      case STRUCT -> "STRUCT" + members(type.fields());
      case LIST -> "STRUCT" + members(type.fields()) + "[]";
    };
  }
}
