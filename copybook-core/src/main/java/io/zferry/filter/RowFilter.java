package io.zferry.filter;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import io.zferry.batch.StructColumn;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Drops the rows of one table that do not meet the conditions of {@code --where}. Google's library
 * parses CEL. Its interpreter would box each value and has no decimals, so the tree is compiled
 * here to tests on the columns. One thread uses a filter.
 */
public final class RowFilter {
  private static final int DEEPEST = 32;
  private static final int LONGEST = 20_000;
  private static final CelParser PARSER =
      CelParserFactory.standardCelParserBuilder()
          .setOptions(
              CelOptions.current()
                  .maxParseRecursionDepth(DEEPEST)
                  .maxExpressionCodePointSize(LONGEST)
                  .retainRepeatedUnaryOperators(true)
                  .build())
          .build();

  private final RowCursor cursor = new RowCursor();
  private final BooleanSupplier test;
  private int[] kept = new int[0];

  /**
   * A column that only other tables of {@code all} have is NULL in this one. {@code check} may
   * refuse a column that a condition names.
   */
  public RowFilter(
      List<String> conditions,
      TableSchema table,
      List<TableSchema> all,
      Consumer<ColumnSpec> check) {
    ColumnScope scope = new ColumnScope(cursor, check, table.columns(), all, "", null);
    test =
        conditions.stream()
            .map(condition -> compile(condition, scope))
            .reduce(Predicates::both)
            .orElseThrow();
  }

  private static BooleanSupplier compile(String condition, ColumnScope scope) {
    try {
      CelAbstractSyntaxTree tree = PARSER.parse(condition).getAst();
      return new Predicates(new Operands(tree.getSource(), scope)).of(tree.getExpr());
    } catch (CelValidationException wrong) {
      CelIssue first = wrong.getErrors().get(0);
      throw ZferryException.setup(
          "%s is not valid CEL near character %d: %s. A condition looks like STATUS == 'A' && (AMOUNT > 0 || TYPE in [1, 2]).",
          ReadOption.WHERE.with(condition),
          first.getSourceLocation().getColumn() + 1,
          first.getMessage());
    } catch (ZferryException wrong) {
      throw wrong.reworded("%s: %s.", ReadOption.WHERE.with(condition), wrong);
    }
  }

  /** The rows that meet the conditions. */
  public StructColumn apply(StructColumn rows) {
    if (kept.length < rows.size()) {
      kept = new int[rows.size()];
    }
    int count = 0;
    cursor.rows = rows;
    for (cursor.row = 0; cursor.row < rows.size(); cursor.row++) {
      kept[count] = cursor.row;
      count += test.getAsBoolean() ? 1 : 0;
    }
    return count == rows.size() ? rows : rows.select(kept, count);
  }
}
