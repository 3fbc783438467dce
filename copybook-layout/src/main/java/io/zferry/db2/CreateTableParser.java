package io.zferry.db2;

import io.zferry.error.ZferryException;
import io.zferry.frontend.LayoutParser;
import io.zferry.frontend.SourceText;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The front end for a delimited file that has only its table's DDL, as one of CPYTOIMPF has. */
public final class CreateTableParser implements LayoutParser<SourceText> {
  private static final List<String> FIRST_WORDS = List.of("CREATE", "SET", "DROP", "COMMIT");
  private static final Pattern CREATE_TABLE =
      Pattern.compile("(?i)\\bCREATE\\s++(OR\\s++REPLACE\\s++)?TABLE\\s");

  @Override
  public boolean accepts(SourceText source) {
    return CREATE_TABLE.matcher(source.text()).find()
        && FIRST_WORDS.stream().anyMatch(SqlLexer.tokens("", source.text(), 1).get(0)::is);
  }

  @Override
  public Layout parse(SourceText source, ReadOptions options) {
    return table(source, options).layout();
  }

  @Override
  public Optional<DelimitedFormat> delimited(SourceText source, ReadOptions options) {
    return Optional.of(table(source, options).format(options, ",", "\"", false));
  }

  private static DelimitedTable table(SourceText source, ReadOptions options) {
    Ddl ddl = new Ddl();
    ddl.read(source.name(), source.text());
    List<String> wanted = options.all(ReadOption.RECORD);
    List<Db2TableName> chosen =
        ddl.tableNames().stream()
            .filter(
                name ->
                    wanted.stream()
                        .allMatch(
                            typed ->
                                typed.equalsIgnoreCase(name.table())
                                    || typed.equalsIgnoreCase(name.toString())))
            .toList();
    if (chosen.size() != 1) {
      throw ZferryException.setup(
          "%s defines the columns of %s. Choose one table with %s.",
          source.name(), ddl.tableNames().stream().limit(10).toList(), ReadOption.RECORD);
    }
    SqlToken place = SqlLexer.tokens(source.name(), source.text(), 1).get(0);
    return DelimitedTable.of(chosen.get(0), ddl.columnsOf(chosen.get(0), place), place);
  }
}
