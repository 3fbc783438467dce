package io.zferry.database.jdbc;

import io.zferry.error.ZferryException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a database's schemas, tables and keys, and resolves names as its own SQL does. */
public final class Catalog {
  private static final String PART =
      "(\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`|\\[[^\\]]+]|[^.\"`\\[]+)";
  private static final Pattern TYPED = Pattern.compile("(?:" + PART + "\\.)?" + PART);
  private static final String[] TABLE_TYPES = {
    "TABLE", "BASE TABLE", "PARTITIONED TABLE", "SYSTEM VERSIONED"
  };
  private static final String LIBRARY_LIST =
      "SELECT SCHEMA_NAME FROM QSYS2.LIBRARY_LIST_INFO ORDER BY ORDINAL_POSITION";

  private final Connection connection;
  private final DatabaseMetaData about;
  private final Quoting quoting;

  /** The drivers of MariaDB and MySQL call a database a catalog, and have no schemas. */
  private final boolean byCatalog;

  /** A foreign key's column that refers to a table. */
  public record Reference(SqlTable from, String column, boolean followsDeletes) {}

  public Catalog(Connection connection) throws SQLException {
    this.connection = connection;
    about = connection.getMetaData();
    quoting = Quoting.of(connection);
    byCatalog =
        !about.supportsSchemasInDataManipulation() && about.supportsCatalogsInDataManipulation();
  }

  public Quoting quoting() {
    return quoting;
  }

  /**
   * Reads {@code TABLE} or {@code SCHEMA.TABLE} as the database would: a part in quotes or brackets
   * is kept as it is, and any other takes the database's letter case. With no schema, it is the
   * table that the search path finds, or else a new one in the current schema.
   */
  public SqlTable parse(String typed) throws SQLException {
    Matcher parts = parts(typed);
    String name = stored(parts.group(2));
    if (parts.group(1) != null) {
      return table(stored(parts.group(1)), name);
    }
    List<SqlTable> path = searchPath().stream().map(schema -> table(schema, name)).toList();
    for (SqlTable table : path) {
      if (exists(table)) {
        return table;
      }
    }
    return alike(path).orElse(table(currentSchema(), name));
  }

  private static Matcher parts(String typed) {
    Matcher parts = TYPED.matcher(typed.strip());
    if (!parts.matches()) {
      throw ZferryException.setup("A table is named TABLE or SCHEMA.TABLE, not %s.", typed);
    }
    return parts;
  }

  /** Finds a table as {@link #parse} reads it, or else the only one that differs in case alone. */
  public Optional<SqlTable> find(String typed) throws SQLException {
    return find(parse(typed));
  }

  /** This table, or else the only one that differs in letter case alone. */
  public Optional<SqlTable> find(SqlTable table) throws SQLException {
    return exists(table) ? Optional.of(table) : alike(List.of(table));
  }

  private boolean exists(SqlTable table) throws SQLException {
    return tables(about.getTables(catalogOf(table), patternOf(table), exactly(table.name()), null))
        .contains(table);
  }

  private Optional<SqlTable> alike(List<SqlTable> wanted) throws SQLException {
    List<SqlTable> alike = tables(about.getTables(null, null, "%", null));
    alike.removeIf(
        table ->
            wanted.stream()
                .noneMatch(
                    other ->
                        other.schema().equalsIgnoreCase(table.schema())
                            && other.name().equalsIgnoreCase(table.name())));
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  /** The schemas in which SQL looks for a name that has none, in order. */
  public List<String> searchPath() throws SQLException {
    String current = currentSchema();
    return switch (about.getDatabaseProductName()) {
      case "PostgreSQL", "DuckDB" ->
          SmallQueries.column(connection, "SELECT unnest(current_schemas(true))");
      case "Microsoft SQL Server" -> Stream.of(current, "dbo").distinct().toList();
      case "H2" -> {
        List<String> path = new ArrayList<>(List.of(current));
        Matcher names =
            Pattern.compile("\"(?:[^\"]|\"\")++\"")
                .matcher(String.join("", SmallQueries.column(connection, "VALUES CURRENT_PATH")));
        while (names.find()) {
          path.add(stored(names.group()));
        }
        yield path;
      }
      default ->
          current.equals("*LIBL")
              ? SmallQueries.column(connection, LIBRARY_LIST)
              : List.of(current);
    };
  }

  private String currentSchema() throws SQLException {
    return Objects.requireNonNullElse(
        byCatalog ? connection.getCatalog() : connection.getSchema(), "");
  }

  /** The schema that a user names, perhaps in quotes. */
  public String schema(String typed) throws SQLException {
    return findSchema(name(typed))
        .orElseThrow(() -> ZferryException.setup("The database has no schema %s.", typed));
  }

  /** One name, perhaps in quotes, as the database stores it. */
  public String name(String typed) throws SQLException {
    return typed.strip().matches(PART) ? stored(typed.strip()) : typed;
  }

  public Optional<String> findSchema(String name) throws SQLException {
    List<String> schemas = new ArrayList<>();
    try (ResultSet rows = byCatalog ? about.getCatalogs() : about.getSchemas()) {
      while (rows.next()) {
        schemas.add(rows.getString(1));
      }
    }
    return Names.find(schemas, schema -> schema, name);
  }

  /** A schema's tables. */
  public List<SqlTable> tables(String schema) throws SQLException {
    return objects(schema, TABLE_TYPES);
  }

  public List<SqlTable> views(String schema) throws SQLException {
    return objects(schema, "VIEW");
  }

  private List<SqlTable> objects(String schema, String... types) throws SQLException {
    SqlTable any = table(schema, "%");
    List<SqlTable> found = tables(about.getTables(catalogOf(any), patternOf(any), "%", types));
    found.removeIf(table -> !table.schema().equals(schema));
    return found;
  }

  private List<SqlTable> tables(ResultSet rows) throws SQLException {
    try (rows) {
      List<SqlTable> found = new ArrayList<>();
      while (rows.next()) {
        found.add(table(rows, ""));
      }
      return found;
    }
  }

  public List<CatalogColumn> columns(SqlTable table) throws SQLException {
    List<CatalogColumn> columns = new ArrayList<>();
    try (ResultSet rows =
        about.getColumns(catalogOf(table), patternOf(table), exactly(table.name()), "%")) {
      while (rows.next()) {
        // The names are patterns, in which an underscore matches other tables too.
        if (table(rows, "").equals(table)) {
          columns.add(CatalogColumn.of(rows));
        }
      }
    }
    return columns;
  }

  /** Names every column, since a star passes over the hidden ones of SQL Server and Db2. */
  public String selectList(List<CatalogColumn> columns) {
    return columns.isEmpty()
        ? "*"
        : columns.stream()
            .map(column -> quoting.quoted(column.name()))
            .collect(Collectors.joining(", "));
  }

  public List<String> primaryKey(SqlTable table) throws SQLException {
    Map<Integer, String> key = new TreeMap<>();
    try (ResultSet rows = about.getPrimaryKeys(catalogOf(table), schemaOf(table), table.name())) {
      while (rows.next()) {
        key.put(rows.getInt("KEY_SEQ"), rows.getString("COLUMN_NAME"));
      }
    }
    return List.copyOf(key.values());
  }

  /** The columns of the foreign keys that refer to a table. */
  public List<Reference> references(SqlTable table) throws SQLException {
    List<Reference> references = new ArrayList<>();
    try (ResultSet rows = about.getExportedKeys(catalogOf(table), schemaOf(table), table.name())) {
      while (rows.next()) {
        int rule = rows.getInt("DELETE_RULE");
        references.add(
            new Reference(
                table(rows, "FK"),
                rows.getString("FKCOLUMN_NAME"),
                rule != DatabaseMetaData.importedKeyRestrict
                    && rule != DatabaseMetaData.importedKeyNoAction));
      }
    }
    return references;
  }

  public SqlTable table(String schema, String name) {
    return new SqlTable(schema, name, quoting);
  }

  private SqlTable table(ResultSet row, String prefix) throws SQLException {
    String schema = row.getString(prefix + (byCatalog ? "TABLE_CAT" : "TABLE_SCHEM"));
    return table(Objects.requireNonNullElse(schema, ""), row.getString(prefix + "TABLE_NAME"));
  }

  private @Nullable String catalogOf(SqlTable table) {
    return byCatalog ? table.schema() : null;
  }

  private @Nullable String schemaOf(SqlTable table) {
    return byCatalog ? null : table.schema();
  }

  private @Nullable String patternOf(SqlTable table) throws SQLException {
    return byCatalog ? null : exactly(table.schema());
  }

  private String exactly(String name) throws SQLException {
    String escape = Objects.requireNonNullElse(about.getSearchStringEscape(), "");
    return name.replace(escape, escape + escape);
  }

  /** A name as the database stores it when it is written with no quotes. */
  public String folded(String name) throws SQLException {
    if (about.storesUpperCaseIdentifiers()) {
      return name.toUpperCase(Locale.ROOT);
    }
    return about.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
  }

  private String stored(String part) throws SQLException {
    String mark = part.substring(0, 1);
    return "\"`[".contains(mark)
        ? part.substring(1, part.length() - 1).replace(mark + mark, mark.equals("[") ? "[[" : mark)
        : folded(part);
  }
}
