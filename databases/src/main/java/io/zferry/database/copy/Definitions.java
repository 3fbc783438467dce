package io.zferry.database.copy;

import io.zferry.database.jdbc.Db2Platform;
import io.zferry.database.jdbc.SqlDialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** A schema's views and routines, as the statements that create or replace them. */
final class Definitions {
  private static final String POSTGRESQL =
      """
      WITH s AS (SELECT oid, nspname FROM pg_namespace WHERE nspname = ?)
      SELECT relname::text, CASE relkind WHEN 'v' THEN format('CREATE VIEW %I.%I%s AS%s', nspname,
        relname, ' WITH (' || array_to_string(reloptions, ', ') || ')',
        rtrim(pg_get_viewdef(c.oid), ';')) END
      FROM pg_class c JOIN s ON s.oid = relnamespace WHERE relkind IN ('v', 'm')
        AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
      UNION ALL
      SELECT proname::text, CASE WHEN prokind <> 'a' THEN pg_get_functiondef(p.oid) END
      FROM pg_proc p JOIN s ON s.oid = pronamespace
      WHERE NOT EXISTS (SELECT FROM pg_depend WHERE objid = p.oid AND deptype = 'e')
      ORDER BY 1, 2""";
  private static final String SQL_SERVER =
      """
      SELECT o.name, m.definition FROM sys.objects o
      LEFT JOIN sys.sql_modules m ON m.object_id = o.object_id
      WHERE o.schema_id = SCHEMA_ID(?) AND o.type IN ('V', 'P', 'FN', 'IF', 'TF', 'PC', 'FS', 'FT')
      ORDER BY o.create_date""";
  private static final String DB2_LUW =
      """
      SELECT name, text FROM (SELECT viewschema s, viewname name, text FROM SYSCAT.VIEWS
        UNION ALL SELECT routineschema, routinename, text FROM SYSCAT.ROUTINES) d WHERE s = ?""";
  private static final String DB2_ZOS =
      """
      SELECT name, text FROM (SELECT creator s, name, statement text FROM SYSIBM.SYSVIEWS
        UNION ALL SELECT schema, name, text FROM SYSIBM.SYSROUTINES) d WHERE s = ?""";
  private static final String IBM_I =
      """
      SELECT name, text FROM (SELECT table_schema s, table_name name, 'CREATE VIEW "'
        || REPLACE(table_name, '"', '""') || '" AS ' || view_definition text FROM QSYS2.SYSVIEWS
        UNION ALL SELECT routine_schema, routine_name, '' FROM QSYS2.SYSROUTINES) d WHERE s = ?""";
  private static final String H2 =
      """
      SELECT name, text FROM (SELECT table_schema s, table_name name,
        DB_OBJECT_SQL('TABLE', table_schema, table_name) text FROM INFORMATION_SCHEMA.VIEWS
        UNION SELECT routine_schema, routine_name,
        DB_OBJECT_SQL('ROUTINE', routine_schema, routine_name) FROM INFORMATION_SCHEMA.ROUTINES)
      WHERE s = ?""";
  private static final Pattern CREATE =
      Pattern.compile(
          "(?i)\\bCREATE\\s+(OR\\s+(ALTER|REPLACE)\\s+)?(FORCE\\s+)?(?=VIEW|PROC|FUNCTION)");

  /** The statement is empty where the catalog does not give one. */
  record Definition(String name, String statement) {}

  private Definitions() {}

  static boolean areKnown(SqlDialect dialect) {
    return dialect != SqlDialect.MYSQL && dialect != SqlDialect.OTHER;
  }

  /** The definitions, each after those that it names. */
  static List<Definition> of(Connection connection, SqlDialect dialect, String schema)
      throws SQLException {
    String sql =
        switch (dialect) {
          case POSTGRESQL -> POSTGRESQL;
          case SQL_SERVER -> SQL_SERVER;
          case DB2, IBM_I ->
              switch (Db2Platform.of(connection)) {
                case ZOS -> DB2_ZOS;
                case IBM_I -> IBM_I;
                case LINUX, NONE -> DB2_LUW;
              };
          case H2 -> H2;
          case MYSQL, OTHER -> throw new IllegalArgumentException("No catalog is known");
        };
    String replacing = dialect == SqlDialect.SQL_SERVER ? "CREATE OR ALTER " : "CREATE OR REPLACE ";
    List<Definition> found = new ArrayList<>();
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      query.setString(1, schema);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          String name = rows.getString(1);
          String text = Objects.requireNonNullElse(rows.getString(2), "").strip();
          found.add(new Definition(name, CREATE.matcher(text).replaceFirst(replacing)));
        }
      }
    }
    Map<String, List<Definition>> waiting = new HashMap<>();
    found.forEach(
        each ->
            waiting
                .computeIfAbsent(each.name().toLowerCase(Locale.ROOT), name -> new ArrayList<>())
                .add(each));
    List<Definition> ordered = new ArrayList<>();
    found.forEach(each -> place(each.name(), waiting, ordered));
    return ordered;
  }

  private static void place(
      String name, Map<String, List<Definition>> waiting, List<Definition> ordered) {
    List<Definition> overloads = waiting.remove(name.toLowerCase(Locale.ROOT));
    for (Definition definition : Objects.requireNonNullElse(overloads, List.<Definition>of())) {
      for (String word : definition.statement().split("[^\\p{L}\\p{N}_$#@]+")) {
        place(word, waiting, ordered);
      }
      for (String quoted : definition.statement().split("[\"\\[\\]]")) {
        place(quoted, waiting, ordered);
      }
      ordered.add(definition);
    }
  }
}
