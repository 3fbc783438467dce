package io.zferry.database.jdbc;

import static io.zferry.warehouse.SqlNames.quoted;

import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table or view, spelt as its database's catalog spells it. */
public record SqlTable(String schema, String name) implements Serializable {
  private static final String PART = "(\"(?:[^\"]|\"\")++\"|\\[[^\\]]+]|[^.\"\\[]+)";
  private static final Pattern TYPED = Pattern.compile("(?:" + PART + "\\.)?" + PART);

  /**
   * Reads {@code TABLE} or {@code SCHEMA.TABLE} as the database would: a part in quotes or brackets
   * is kept as it is, and any other takes the database's letter case.
   */
  public static SqlTable parse(Connection connection, String typed) throws SQLException {
    Matcher parts = TYPED.matcher(typed.strip());
    if (!parts.matches()) {
      throw ZferryException.setup("A table is named TABLE or SCHEMA.TABLE, not " + typed + ".");
    }
    DatabaseMetaData catalog = connection.getMetaData();
    return new SqlTable(
        parts.group(1) == null
            ? Objects.requireNonNullElse(connection.getSchema(), "")
            : stored(catalog, parts.group(1)),
        stored(catalog, parts.group(2)));
  }

  /** Finds a table as {@link #parse} reads it, or else the only one that differs in case alone. */
  public static Optional<SqlTable> find(Connection connection, String typed) throws SQLException {
    return parse(connection, typed).in(connection);
  }

  /** This table in a database, or else the only one there that differs in letter case alone. */
  public Optional<SqlTable> in(Connection connection) throws SQLException {
    if (matches(connection, schema, name).contains(this)) {
      return Optional.of(this);
    }
    List<SqlTable> alike = matches(connection, null, "%");
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  private List<SqlTable> matches(Connection connection, @Nullable String schemas, String names)
      throws SQLException {
    List<SqlTable> found = new ArrayList<>();
    try (ResultSet tables = connection.getMetaData().getTables(null, schemas, names, null)) {
      while (tables.next()) {
        SqlTable table = of(tables);
        if (table.schema.equalsIgnoreCase(schema) && table.name.equalsIgnoreCase(name)) {
          found.add(table);
        }
      }
    }
    return found;
  }

  /** The table of a row that the driver's catalog gave. */
  public static SqlTable of(ResultSet row) throws SQLException {
    return new SqlTable(
        Objects.requireNonNullElse(row.getString("TABLE_SCHEM"), ""), row.getString("TABLE_NAME"));
  }

  /** A name as the database stores it when it is written with no quotes. */
  public static String folded(DatabaseMetaData catalog, String name) throws SQLException {
    if (catalog.storesUpperCaseIdentifiers()) {
      return name.toUpperCase(Locale.ROOT);
    }
    return catalog.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
  }

  private static String stored(DatabaseMetaData catalog, String part) throws SQLException {
    if (part.startsWith("\"") || part.startsWith("[")) {
      return part.substring(1, part.length() - 1).replace("\"\"", "\"");
    }
    return folded(catalog, part);
  }

  public String sql() {
    return schema.isEmpty() ? quoted(name) : quoted(schema) + "." + quoted(name);
  }

  @Override
  public String toString() {
    return schema.isEmpty() ? name : schema + "." + name;
  }
}
