package io.zferry.db2;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that CREATE TABLE, ALTER TABLE and a DCLGEN's DECLARE TABLE statements give. */
final class Ddl {
  /** What DSNTIAUL calls the table where it is given a SELECT. */
  private static final String PLACEHOLDER = "TBLNAME";

  private static final Set<String> CONSTRAINTS =
      Set.of("CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK", "PERIOD");

  private static final String PUNCHED = "DSN_";

  /** The field that UNLOAD punches for each kind of column that is GENERATED ALWAYS. */
  private static final Map<String, String> GENERATED =
      Map.of(
          "AS IDENTITY",
          "DSN_IDENTITY",
          "AS ROW CHANGE TIMESTAMP",
          "DSN_RCTIMESTAMP",
          "AS ROW BEGIN",
          "DSN_ROWBEGIN",
          "AS ROW START",
          "DSN_ROWBEGIN",
          "AS ROW END",
          "DSN_ROWEND",
          "AS TRANSACTION START ID",
          "DSN_TRANSACTIONSTID");

  private final Map<Db2TableName, Map<String, Column>> tables = new LinkedHashMap<>();
  private final List<Alteration> alterations = new ArrayList<>();

  /** An ALTER TABLE. It may come in a file before its table's, and may leave out the schema. */
  private record Alteration(String source, Db2TableName table, List<Change> changes) {}

  private interface Change {
    void apply(Map<String, Column> columns);
  }

  /**
   * A column. Its kind is null for a distinct type, and for any that cannot be read.
   *
   * @param punchedAs the name that UNLOAD gives its field if Db2 generates its values, or else
   *     empty
   */
  record Column(@Nullable SqlKind kind, List<Integer> sizes, String punchedAs) {
    Column generated(String field) {
      return new Column(kind, sizes, field);
    }
  }

  /** Adds the tables of a file, and passes over all else in it. Returns whether it has any. */
  boolean read(String source, String text) {
    SqlTokens tokens = new SqlTokens(source, text);
    boolean found = false;
    while (!tokens.atEnd()) {
      if (tokens.acceptPhrase("ALTER", "TABLE")) {
        alterations.add(new Alteration(source, tokens.tableName(), altered(tokens)));
        found = true;
      } else if (tokens.acceptPhrase("CREATE", "TABLE")
          || tokens.acceptPhrase("CREATE", "OR", "REPLACE", "TABLE")) {
        found |= define(tokens, tokens.tableName());
      } else if (tokens.accept("DECLARE") && tokens.atName()) {
        Db2TableName name = tokens.tableName();
        found |= tokens.accept("TABLE") && define(tokens, name);
      } else {
        tokens.take();
      }
    }
    return found;
  }

  private boolean define(SqlTokens tokens, Db2TableName name) {
    if (tokens.acceptPhrase("FOR", "SYSTEM", "NAME")) {
      tokens.name();
    }
    if (!tokens.accept("(")) {
      return false;
    }
    Map<String, Column> columns = new LinkedHashMap<>();
    do {
      SqlToken first = tokens.name();
      if (CONSTRAINTS.stream().noneMatch(first::is)) {
        columns.put(first.text(), type(tokens));
      }
      while (!tokens.peek().is(",") && !tokens.peek().is(")") && !tokens.atEnd()) {
        if (tokens.acceptPhrase("FOR", "BIT", "DATA")) {
          forBitData(first.text()).apply(columns);
        } else if (tokens.accept("GENERATED")) {
          generated(first.text(), tokens).apply(columns);
        } else {
          tokens.skip();
        }
      }
    } while (tokens.accept(","));
    tokens.expect(")");
    tables.put(name, columns);
    // A script may drop a table that it has altered, and create it anew.
    String source = tokens.peek().source();
    alterations.removeIf(old -> old.source.equals(source) && old.table.mayBe(name));
    return true;
  }

  private static List<Change> altered(SqlTokens tokens) {
    List<Change> changes = new ArrayList<>();
    String latest = "";
    while (!tokens.atEnd() && !tokens.peek().is(";") && !tokens.peek().is("CREATE")) {
      if (tokens.acceptPhrase("ALTER", "TABLE")) {
        throw tokens.peek().error("end the ALTER TABLE before this one with a semicolon");
      } else if (tokens.peek().is("ADD") || tokens.peek().is("ALTER")) {
        boolean adds = tokens.take().is("ADD");
        tokens.accept("COLUMN");
        String name = tokens.take().text();
        latest = name;
        if (adds
            ? SqlKind.named(tokens.peek().text()).isPresent()
            : tokens.acceptPhrase("SET", "DATA", "TYPE")) {
          Column column = type(tokens);
          changes.add(columns -> columns.put(name, column));
        }
      } else if (tokens.acceptPhrase("FOR", "BIT", "DATA")) {
        changes.add(forBitData(latest));
      } else if (tokens.accept("GENERATED")) {
        changes.add(generated(latest, tokens));
      } else if (tokens.acceptPhrase("DROP", "COLUMN")) {
        String name = tokens.name().text();
        changes.add(columns -> columns.remove(name));
      } else if (tokens.acceptPhrase("RENAME", "COLUMN")) {
        String old = tokens.name().text();
        tokens.expect("TO");
        String name = tokens.name().text();
        changes.add(columns -> rename(columns, old, name));
      } else {
        tokens.skip();
      }
    }
    return changes;
  }

  /** A DCLGEN that was made after the ALTER has the new name already. */
  private static void rename(Map<String, Column> columns, String old, String name) {
    if (columns.containsKey(old) && !columns.containsKey(name)) {
      Map<String, Column> ordered = new LinkedHashMap<>(columns);
      columns.clear();
      ordered.forEach((each, column) -> columns.put(each.equals(old) ? name : each, column));
    }
  }

  private static Column type(SqlTokens tokens) {
    // IBM i gives a column's system name before its type.
    if (tokens.accept("FOR")) {
      tokens.accept("COLUMN");
      tokens.name();
    }
    SqlToken word = tokens.peek();
    if (!tokens.atName()) {
      return new Column(null, List.of(), "");
    }
    tokens.take();
    SqlKind kind = SqlKind.named(word.text()).orElse(null);
    if (kind == SqlKind.CHAR && tokens.accept("VARYING")) {
      kind = SqlKind.VARCHAR;
    } else if (kind == SqlKind.BINARY && tokens.accept("VARYING")) {
      kind = SqlKind.VARBINARY;
    }
    List<Integer> sizes = new ArrayList<>();
    if (kind != null && tokens.accept("(")) {
      do {
        sizes.add(tokens.number());
      } while (tokens.accept(","));
      tokens.accept("OCTETS");
      tokens.expect(")");
    }
    if (kind == SqlKind.TIMESTAMP && tokens.acceptPhrase("WITH", "TIME", "ZONE")) {
      // Like a time of day, it stays text.
      kind = SqlKind.TIME;
    }
    return new Column(kind, sizes, word.is("ROWID") ? "DSN_ROWID" : "");
  }

  /**
   * Reads what follows GENERATED. An expression's column needs no mark, as its field has its name.
   */
  private static Change generated(String name, SqlTokens tokens) {
    if (!tokens.accept("ALWAYS")) {
      tokens.acceptPhrase("BY", "DEFAULT");
    }
    tokens.acceptPhrase("FOR", "EACH", "ROW", "ON", "UPDATE");
    for (Map.Entry<String, String> clause : GENERATED.entrySet()) {
      if (tokens.acceptPhrase(clause.getKey().split(" "))) {
        return columns ->
            columns.computeIfPresent(name, (unused, column) -> column.generated(clause.getValue()));
      }
    }
    return columns -> {};
  }

  /** The column that a field of a LOAD statement stands for, which is mostly that of its name. */
  static String columnName(String field, Map<String, Column> columns) {
    if (columns.containsKey(field) || !field.startsWith(PUNCHED)) {
      return field;
    }
    String bare = field.substring(PUNCHED.length());
    return columns.entrySet().stream()
        .filter(column -> column.getValue().punchedAs.equals(field))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(columns.containsKey(bare) && !GENERATED.containsValue(field) ? bare : field);
  }

  private static Change forBitData(String name) {
    return columns ->
        columns.computeIfPresent(
            name,
            (unused, column) ->
                column.kind == null
                    ? column
                    : new Column(column.kind.forBitData(), column.sizes, column.punchedAs));
  }

  List<Db2TableName> tableNames() {
    return List.copyOf(tables.keySet());
  }

  /** The columns of the table that a LOAD statement names, or none where there is no DDL. */
  Map<String, Column> columnsOf(Db2TableName name, SqlToken place) {
    Db2TableName defined = tables.isEmpty() || tables.containsKey(name) ? name : alike(name, place);
    Map<String, Column> columns = new LinkedHashMap<>(tables.getOrDefault(defined, Map.of()));
    for (Alteration alteration : alterations) {
      // An ALTER that spells another table's whole name is that table's.
      boolean isAnothers =
          !alteration.table.equals(defined) && tables.containsKey(alteration.table);
      if (alteration.table.mayBe(defined) && !isAnothers) {
        alteration.changes.forEach(change -> change.apply(columns));
      }
    }
    return columns;
  }

  private Db2TableName alike(Db2TableName name, SqlToken place) {
    List<Db2TableName> alike =
        tables.keySet().stream()
            .filter(other -> name.table().equals(other.table()) || name.table().equals(PLACEHOLDER))
            .toList();
    if (alike.size() != 1) {
      throw place.error(
          "the LOAD statement is for the table "
              + name
              + ", but the DDL defines "
              + tables.keySet().stream().limit(10).toList()
              + ". Supply that table's DDL, or correct the name in the statement");
    }
    return alike.get(0);
  }
}
