package io.zferry.db2;

import io.zferry.error.ZferryException;
import io.zferry.layout.Condition;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.overrides.LayoutOverrides;
import io.zferry.schema.ColumnNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The front end for Db2 unloads: the LOAD statement of a SYSPUNCH file, with the tables' DDL. */
public final class Unload {
  private static final List<String> FIRST_WORDS = List.of("LOAD", "TEMPLATE", "OPTIONS", "LISTDEF");
  private static final Pattern INTO_TABLE = Pattern.compile("(?i)\\bINTO\\b");

  private final List<Load> loads;
  private final Ddl ddl = new Ddl();

  /** Reads the statements. DDL may follow them in the same file. */
  public Unload(String name, String text) {
    loads = LoadParser.parse(name, text);
    ddl.read(name, text);
  }

  /** Whether a text starts with a utility statement, as no copybook does. */
  public static boolean isSyspunch(String text) {
    return INTO_TABLE.matcher(text).find()
        && FIRST_WORDS.stream().anyMatch(Lexer.tokens("", text, 1).get(0)::is);
  }

  /** Adds the tables that a file of DDL or a DCLGEN member defines. */
  public void define(String name, String text) {
    if (!ddl.read(name, text)) {
      throw ZferryException.setup(name + " has no CREATE TABLE or DECLARE TABLE statement");
    }
  }

  /** The records, with the reading options applied. */
  public DatasetLayout layout(ReadOptions given) {
    Load first = loads.get(0);
    ReadOptions options = withEncoding(given);
    if (options.get(ReadOption.DIALECT).isPresent()) {
      throw first.place().error("a dialect reads copybooks, and no LOAD statement");
    }
    Map<Row, Token> rows = new LinkedHashMap<>();
    for (Load load : loads) {
      if (!load.file().equals(first.file()) || !load.page().equals(first.page())) {
        throw severalFiles(load.place());
      }
      for (Load.Into into : load.tables()) {
        RowPlacement placement = new RowPlacement(load, into, ddl, options.encoding());
        // A table has a clause for each of its partitions.
        rows.putIfAbsent(new Row(into.name(), placement.when(), placement.items()), into.place());
      }
    }
    return LayoutOverrides.apply(layout(rows), options);
  }

  private record Row(TableName table, Optional<Condition> when, List<Item> items) {
    int length() {
      return items.stream().mapToInt(Item::end).max().orElseThrow();
    }
  }

  /** The options with the statement's code page, unless they name their own. */
  public ReadOptions withEncoding(ReadOptions given) {
    Load load = loads.get(0);
    if (given.get(ReadOption.ENCODING).isPresent()) {
      return given;
    }
    try {
      return load.page().map(page -> given.with(ReadOption.ENCODING, page)).orElse(given);
    } catch (ZferryException unknown) {
      throw load.place()
          .error(
              "this Java has no CCSID "
                  + load.page().orElseThrow()
                  + ". Name its like with --encoding");
    }
  }

  /** Each table is an overlay that its WHEN clause picks, so any other table id is a reject. */
  private static Layout layout(Map<Row, Token> rows) {
    Row first = rows.keySet().iterator().next();
    String name = ColumnNames.mend(first.table.table());
    if (rows.size() == 1 && first.when.isEmpty()) {
      return new Layout(name, first.items);
    }
    ColumnNames names = new ColumnNames();
    Set<Condition.Match> ids = new HashSet<>();
    List<Item> overlays = new ArrayList<>();
    List<Rule> rules = new ArrayList<>();
    rows.forEach(
        (row, place) -> {
          if (row.when.isEmpty() || !ids.add(row.when.get().match())) {
            throw severalFiles(place);
          }
          String table = row.table.table();
          Name own = new Name(table, table, rows.size() == 1 ? null : names.claim(table));
          rules.add(new Rule(row.when.get(), overlays.size()));
          overlays.add(new Group(own, 0, row.length(), row.items));
        });
    int length = overlays.stream().mapToInt(Item::end).max().orElseThrow();
    return new Layout(name, List.of(new Overlays(0, length, overlays, rules)));
  }

  private static ZferryException severalFiles(Token place) {
    return place.error(
        "there are several layouts, and no WHEN clause tells their records apart in one file. Keep"
            + " only the LOAD statement of the file that you read");
  }
}
