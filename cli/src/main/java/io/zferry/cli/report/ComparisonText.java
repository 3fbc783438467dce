package io.zferry.cli.report;

import io.zferry.error.ControlCharacters;
import io.zferry.print.TextTable;
import io.zferry.print.Wording;
import io.zferry.run.stats.Comparison;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A comparison in words, for the terminal and the page alike. */
public final class ComparisonText {
  /** A table of text. */
  record Grid(String title, List<String> header, List<List<String>> rows) {}

  private ComparisonText() {}

  public static String of(Comparison result) {
    StringBuilder text = new StringBuilder(verdict(result) + "\n");
    notices(result).forEach(notice -> text.append(ControlCharacters.of(notice)).append('\n'));
    for (Grid grid : grids(result, true)) {
      TextTable table = new TextTable(text.append('\n'), grid.header);
      grid.rows.forEach(table::add);
      table.finish();
    }
    return text.toString();
  }

  static String verdict(Comparison result) {
    if (result.rowsAreEqual()) {
      return (result.isEqual()
              ? "Equal: "
              : "The columns differ. In those that both sides have, all is equal: ")
          + Wording.count(result.left().rows(), "row")
          + " on each side.";
    }
    return String.format(
        Locale.ROOT,
        "Different: %s only on the left, %,d only on the right%s.",
        Wording.count(result.left().rowsOnlyHere(), "row"),
        result.right().rowsOnlyHere(),
        result.key().isEmpty() ? "" : ", " + Wording.number(result.changed()) + " changed");
  }

  static List<String> notices(Comparison result) {
    return Stream.of(result.left(), result.right())
        .filter(side -> !side.columnsOnlyHere().isEmpty())
        .map(
            side ->
                "Columns only in "
                    + side.name()
                    + ": "
                    + String.join(", ", side.columnsOnlyHere())
                    + ". Leave them out with --ignore.")
        .toList();
  }

  static List<Grid> grids(Comparison result, boolean withValues) {
    Grid sides =
        new Grid(
            "Sides",
            List.of("side", "name", "rows", "only here"),
            List.of(row("left", result.left()), row("right", result.right())));
    Grid columns =
        new Grid(
            "Columns that differ",
            List.of("column", "differences"),
            result.columns().stream()
                .filter(column -> column.differences() > 0)
                .map(column -> List.of(column.name(), Long.toString(column.differences())))
                .toList());
    Grid changed =
        new Grid(
            "The first changed rows",
            List.of("changed row", "column", "left", "right"),
            result.examples().stream()
                .filter(example -> withValues && example.kind() == Comparison.Kind.CHANGED)
                .map(
                    example ->
                        List.of(example.row(), example.column(), example.left(), example.right()))
                .toList());
    Grid unpaired =
        new Grid(
            "The first rows on one side only",
            List.of("only on the", "row"),
            result.examples().stream()
                .filter(example -> withValues && example.kind() != Comparison.Kind.CHANGED)
                .map(
                    example ->
                        List.of(
                            example.kind() == Comparison.Kind.ONLY_LEFT ? "left" : "right",
                            example.row()))
                .toList());
    return Stream.of(sides, columns, changed, unpaired)
        .filter(grid -> !grid.rows.isEmpty())
        .toList();
  }

  private static List<String> row(String label, Comparison.Side side) {
    return List.of(
        label, side.name(), Long.toString(side.rows()), Long.toString(side.rowsOnlyHere()));
  }

  static Page page(Comparison result, int examples) {
    return new Page(
        result.left().name() + " and " + result.right().name(),
        "Compared at " + Wording.time(result.finishedAt()),
        new Page.Verdict(
            result.isEqual() ? Page.Tone.GOOD : Page.Tone.BAD,
            result.isEqual() ? "Equal" : "Different",
            verdict(result)),
        List.of(),
        notices(result),
        List.of(),
        List.of(),
        null,
        List.of(),
        List.of(),
        new Page.Inputs(List.of()),
        List.of(
            new Page.Fact(
                "Key",
                result.key().isEmpty()
                    ? "none: whole rows, as multisets"
                    : String.join(", ", result.key())),
            new Page.Fact(
                "Columns compared", Wording.number(result.key().size() + result.columns().size()))),
        List.of(),
        grids(result, examples > 0));
  }
}
