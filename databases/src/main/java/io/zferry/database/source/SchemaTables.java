package io.zferry.database.source;

import io.zferry.database.jdbc.Catalog;
import io.zferry.database.jdbc.Names;
import io.zferry.database.jdbc.SmallQueries;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.ZferryException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Some or all tables of a schema.
 *
 * @param tables none for all
 */
public record SchemaTables(String schema, List<String> tables, List<String> leftOut) {
  private static final String POSTGRESQL_PARTITIONS =
      "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
          + " WHERE relispartition AND nspname = ?";

  /** Views and PostgreSQL's partitions, whose rows are other tables', count only if named. */
  public List<SqlTable> find(SourceReader source) throws SQLException {
    Catalog catalog = new Catalog(source.connection());
    String name = catalog.schema(schema);
    List<SqlTable> chosen = catalog.tables(name);
    List<SqlTable> all = Stream.concat(chosen.stream(), catalog.views(name).stream()).toList();
    if (!tables.isEmpty()) {
      chosen = named(catalog, all, tables);
    } else if (source.dialect() == SqlDialect.POSTGRESQL) {
      Set<String> partitions =
          Set.copyOf(SmallQueries.column(source.connection(), POSTGRESQL_PARTITIONS, name));
      chosen.removeIf(table -> partitions.contains(table.name()));
    }
    chosen.removeAll(named(catalog, all, leftOut));
    if (chosen.isEmpty()) {
      throw ZferryException.setup("The schema %s has no table to sync.", name);
    }
    return chosen.stream().distinct().sorted(Comparator.comparing(SqlTable::name)).toList();
  }

  private List<SqlTable> named(Catalog catalog, List<SqlTable> all, List<String> names)
      throws SQLException {
    List<SqlTable> found = new ArrayList<>();
    for (String typed : names) {
      found.add(
          Names.find(all, SqlTable::name, catalog.name(typed))
              .orElseThrow(
                  () -> ZferryException.setup("The schema %s has no table %s.", schema, typed)));
    }
    return found;
  }
}
