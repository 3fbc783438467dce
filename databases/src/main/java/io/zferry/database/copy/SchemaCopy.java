package io.zferry.database.copy;

import io.zferry.database.copy.Definitions.Definition;
import io.zferry.database.jdbc.Catalog;
import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.database.sink.TargetDatabase;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SourceReader;
import io.zferry.database.source.SourceRequest;
import io.zferry.files.CommitGate;
import io.zferry.warehouse.SqlNames;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds, and perhaps applies, the DDL that makes a database match another. */
public final class SchemaCopy {
  /**
   * @param leftOut the views and routines that no statement covers
   */
  public record Script(SqlDialect dialect, List<String> statements, List<String> leftOut) {
    /** As the database's own command line takes it. */
    public String text() {
      String end = dialect == SqlDialect.SQL_SERVER ? "\nGO\n" : ";\n";
      return statements.stream().map(statement -> statement + end).collect(Collectors.joining());
    }
  }

  private interface Finder {
    void find(SchemaCopy copy) throws SQLException;
  }

  private final SourceReader source;
  private final TargetDatabase target;
  private final Script script;

  private SchemaCopy(SourceReader source, TargetDatabase target, SqlDialect dialect) {
    this.source = source;
    this.target = target;
    script = new Script(dialect, new ArrayList<>(), new ArrayList<>());
  }

  /** For one table, view or query, whose table in the target may have another name. */
  public static Script ofTable(
      SourceRequest from, Database to, @Nullable String table, boolean apply) {
    return run(
        from.database(),
        to,
        apply,
        copy -> {
          Relation relation = Relation.of(copy.source.connection(), from);
          copy.script
              .statements()
              .addAll(TableMatch.of(copy.source, relation, copy.target, table).statements());
        });
  }

  /** For all that a schema holds, into the target's schema of the same name. */
  public static Script ofSchema(Database from, String schema, Database to, boolean apply) {
    return run(from, to, apply, copy -> copy.schema(schema));
  }

  private static Script run(Database from, Database to, boolean apply, Finder finder) {
    try (SourceReader source = SourceReader.open(from, null);
        TargetDatabase target = TargetDatabase.open(to, Map.of())) {
      SchemaCopy copy = new SchemaCopy(source, target, to.dialect());
      finder.find(copy);
      if (apply) {
        for (String statement : copy.script.statements()) {
          try {
            target.execute(statement);
          } catch (SQLException refused) {
            throw to.failure(statement.lines().findFirst().orElse(""), refused);
          }
        }
        CommitGate.pass();
        target.connection().commit();
      }
      return copy.script;
    } catch (SQLException failed) {
      throw from.failure("Comparing the schema with " + to.url(), failed);
    }
  }

  private void schema(String typed) throws SQLException {
    Connection from = source.connection();
    Connection to = target.connection();
    Catalog sources = new Catalog(from);
    Catalog targets = new Catalog(to);
    String schema = sources.schema(typed);
    String wanted = TableMatch.translated(schema, from, to);
    Optional<String> present = targets.findSchema(wanted);
    if (present.isEmpty()) {
      script.statements().add("CREATE SCHEMA " + targets.quoting().quoted(wanted));
    }
    for (SqlTable table : sources.tables(schema)) {
      SqlTable name =
          targets.table(present.orElse(wanted), TableMatch.translated(table.name(), from, to));
      Relation relation = Relation.of(from, source.dialect(), table);
      script
          .statements()
          .addAll(new TableMatch(source, relation, to, script.dialect(), name).statements());
    }
    if (source.dialect() == script.dialect() && Definitions.areKnown(script.dialect())) {
      definitions(schema);
    } else {
      sources.views(schema).forEach(view -> script.leftOut().add(view.name()));
    }
  }

  private void definitions(String schema) throws SQLException {
    SqlDialect dialect = script.dialect();
    Set<Definition> present = new HashSet<>(Definitions.of(target.connection(), dialect, schema));
    List<String> statements = new ArrayList<>();
    for (Definition definition : Definitions.of(source.connection(), dialect, schema)) {
      if (definition.statement().isEmpty()) {
        script.leftOut().add(definition.name());
      } else if (!present.contains(definition)) {
        statements.add(definition.statement());
      }
    }
    if (!statements.isEmpty() && dialect.isDb2()) {
      // Db2 keeps a definition as it was typed, perhaps with no schema in its names.
      script.statements().add("SET SCHEMA " + SqlNames.quoted(schema));
    }
    script.statements().addAll(statements);
  }
}
