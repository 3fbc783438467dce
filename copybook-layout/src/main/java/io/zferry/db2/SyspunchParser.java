package io.zferry.db2;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.frontend.LayoutParser;
import io.zferry.frontend.SourceText;
import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The front end for Db2 unloads: the LOAD statement of a SYSPUNCH file, with the tables' DDL. */
public final class SyspunchParser implements LayoutParser<SourceText> {
  private static final List<String> FIRST_WORDS = List.of("LOAD", "TEMPLATE", "OPTIONS", "LISTDEF");
  private static final Pattern INTO_TABLE = Pattern.compile("(?i)\\bINTO\\b");

  /** Whether the text starts with a utility statement, which no copybook does. */
  @Override
  public boolean accepts(SourceText source) {
    return INTO_TABLE.matcher(source.text()).find()
        && FIRST_WORDS.stream().anyMatch(SqlLexer.tokens("", source.text(), 1).get(0)::is);
  }

  @Override
  public void resolveMembers(SourceText source, ReadOptions options) {
    options.all(ReadOption.DDL).forEach(name -> ddlText(source, name));
  }

  private static String ddlText(SourceText source, String name) {
    return source
        .members()
        .apply(name)
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "%s: there is no such file or member", ReadOption.DDL.with(name)));
  }

  /** The tables' definitions: those after the LOAD statements, and those in DDL or DCLGEN files. */
  private static Ddl definitions(SourceText source, ReadOptions options) {
    Ddl ddl = new Ddl();
    ddl.read(source.name(), source.text());
    for (String name : options.all(ReadOption.DDL)) {
      if (!ddl.read(name, ddlText(source, name))) {
        throw ZferryException.setup("%s has no CREATE TABLE or DECLARE TABLE statement", name);
      }
    }
    return ddl;
  }

  @Override
  public Layout parse(SourceText source, ReadOptions options) {
    if (!options.all(ReadOption.RECORD).isEmpty()) {
      throw ZferryException.setup(
          "%s chooses among a copybook's records, and cannot apply to a LOAD statement",
          ReadOption.RECORD);
    }
    List<LoadCard> loads = LoadParser.parse(source.name(), source.text());
    Ddl ddl = definitions(source, options);
    LoadCard first = loads.get(0);
    if (options.get(ReadOption.DIALECT).isPresent()) {
      throw first
          .place()
          .error(
              Message.of(
                  "%s applies only to copybooks, and this is a LOAD statement",
                  ReadOption.DIALECT));
    }
    if (first.delimiters() != null) {
      return delimitedTable(loads, ddl).layout();
    }
    Map<Row, SqlToken> rows = new LinkedHashMap<>();
    for (LoadCard load : loads) {
      if (!load.file().equals(first.file()) || !load.page().equals(first.page())) {
        throw severalFiles(load.place());
      }
      for (LoadCard.Into into : load.tables()) {
        RowPlacement placement = new RowPlacement(load, into, ddl, options.encoding());
        // A table has a clause for each of its partitions.
        rows.putIfAbsent(new Row(into.name(), placement.when(), placement.items()), into.place());
      }
    }
    return tables(rows);
  }

  @Override
  public Optional<DelimitedFormat> delimited(SourceText source, ReadOptions options) {
    List<LoadCard> loads = LoadParser.parse(source.name(), source.text());
    LoadCard load = loads.get(0);
    LoadCard.Delimiters stated = load.delimiters();
    if (stated == null) {
      return Optional.empty();
    }
    String point = character(load, stated.point(), ".");
    if (!point.matches("[.,]")) {
      throw load.place().error("DECPT must be a point or a comma");
    }
    return Optional.of(
        delimitedTable(loads, definitions(source, options))
            .format(
                options,
                character(load, stated.column(), ","),
                character(load, stated.string(), "\""),
                point.equals(",")));
  }

  /** A constant in hexadecimal is in the page of the file as Db2 wrote it. */
  private static String character(LoadCard load, @Nullable SqlToken constant, String usual) {
    if (constant == null) {
      return usual;
    }
    String text = constant.kind() == SqlToken.Kind.TEXT ? constant.text() : "";
    if (constant.kind() == SqlToken.Kind.HEX && constant.text().length() == 2) {
      text =
          new String(
              HexFormat.of().parseHex(constant.text()),
              load.page().map(CodePage::of).orElse(CodePage.IBM037).charset());
    }
    if (text.length() != 1) {
      throw constant.unexpected("one character, such as ';' or X'5E'");
    }
    return text;
  }

  /** A table has a clause for each of its partitions. */
  private static DelimitedTable delimitedTable(List<LoadCard> loads, Ddl ddl) {
    DelimitedTable table = DelimitedTable.of(loads.get(0).tables().get(0), ddl);
    for (LoadCard load : loads) {
      for (LoadCard.Into into : load.tables()) {
        if (!DelimitedTable.of(into, ddl).layout().equals(table.layout())) {
          throw severalFiles(into.place());
        }
      }
    }
    return table;
  }

  private record Row(Db2TableName table, Optional<Condition> when, List<Item> items) {
    int length() {
      return items.stream().mapToInt(Item::end).max().orElseThrow();
    }
  }

  /** The options with the statement's code page, unless they name their own. */
  @Override
  public ReadOptions defaultOptions(SourceText source, ReadOptions given) {
    LoadCard load = LoadParser.parse(source.name(), source.text()).get(0);
    if (given.get(ReadOption.ENCODING).isPresent()) {
      return given;
    }
    try {
      return load.page().map(page -> given.with(ReadOption.ENCODING, page)).orElse(given);
    } catch (ZferryException unknown) {
      throw load.place()
          .error(
              Message.of(
                  "Java does not support CCSID %s. Set an equivalent code page with %s",
                  load.page().orElseThrow(), ReadOption.ENCODING));
    }
  }

  /** Each table is an overlay that its WHEN clause picks, so any other table id is a reject. */
  private static Layout tables(Map<Row, SqlToken> rows) {
    Row first = rows.keySet().iterator().next();
    String name = ColumnNames.sanitize(first.table.table());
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
    return new Layout(name, List.of(new Overlays(0, length, overlays, rules, true)));
  }

  private static ZferryException severalFiles(SqlToken place) {
    return place.error(
        "there are several layouts, and no WHEN clause tells their records apart in one file. Keep only the LOAD statement for the file that you are reading");
  }
}
