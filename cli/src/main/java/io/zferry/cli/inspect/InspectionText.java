package io.zferry.cli.inspect;

import io.zferry.error.ControlCharacters;
import io.zferry.error.Message;
import io.zferry.error.OptionRef;
import io.zferry.fit.Fit;
import io.zferry.inspect.Inspection;
import io.zferry.inspect.Library;
import io.zferry.inspect.Suggestion;
import io.zferry.options.ReadOption;
import io.zferry.print.TextTable;
import io.zferry.print.Wording;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An inspection, for a person at a terminal. */
public final class InspectionText {
  private static final int SHOWN_FILES = 3;

  private InspectionText() {}

  public static void library(Library library, Appendable out) throws IOException {
    Map<String, String> unusable = library.unusable();
    if (!unusable.isEmpty()) {
      line(
          out,
          "%s of the library's %s did not parse, such as %s. To see why, run zferry layout on one.",
          Wording.number(unusable.size()),
          Wording.count(library.paths().size(), "file"),
          unusable.keySet().stream().limit(SHOWN_FILES).collect(Collectors.joining(", ")));
    }
  }

  public static void print(Inspection found, Appendable out) throws IOException {
    line(
        out,
        found.description() == null
            ? "%s"
            : found.whole() ? "%s: all of its %s" : "%s: a sample of %s",
        found.name(),
        Wording.count(found.records(), "record"));
    if (!found.ranking().isEmpty()) {
      out.append('\n');
      ranking(found.ranking(), out);
    }
    Inspection.Description description = found.description();
    if (description != null) {
      out.append('\n');
      if (description.draft()) {
        line(out, "%s, so this is a draft:", description.evidence());
        out.append('\n').append(description.copybook().text());
      } else {
        line(
            out,
            "Copybook%s: %s. %s.",
            description.sure() ? "" : ", in doubt",
            description.copybook().name(),
            description.evidence());
      }
    }
    List<Suggestion> all = found.suggestions();
    section("Options:", all.stream().filter(Suggestion::sure).toList(), out);
    section(
        "In doubt, or yours to choose:",
        all.stream().filter(each -> !each.sure() && each.option() != ReadOption.MASK).toList(),
        out);
    section(
        "Fields that look personal:",
        all.stream().filter(each -> each.option() == ReadOption.MASK).toList(),
        out);
    out.append('\n');
    for (Message note : found.notes()) {
      line(out, "%s", note);
    }
    if (found.loads()) {
      line(out, "With the options that are not in doubt, the sample decodes with no reject.");
    }
  }

  private static void ranking(List<Inspection.Ranked> ranking, Appendable out) {
    TextTable table =
        new TextTable(
            out, List.of("copybook", "fit", "length", "valid records", "valid numbers", ""));
    for (Inspection.Ranked entry : ranking) {
      Fit fit = entry.fit();
      table.add(
          List.of(
              ControlCharacters.of(entry.name()),
              Long.toString(Math.round(100 * fit.score())),
              Integer.toString(entry.length()),
              Wording.share(fit.records() - fit.badRecords(), fit.records()),
              fit.numbers() == 0
                  ? "it has none"
                  : Wording.share(fit.numbers() - fit.badNumbers(), fit.numbers()),
              entry.sameAs().isEmpty()
                  ? ""
                  : "the same bytes as " + ControlCharacters.of(entry.sameAs())));
    }
    table.finish();
  }

  private static void section(String title, List<Suggestion> suggestions, Appendable out)
      throws IOException {
    if (suggestions.isEmpty()) {
      return;
    }
    out.append('\n').append(title).append('\n');
    int width = suggestions.stream().mapToInt(each -> flag(each).length()).max().orElse(0);
    for (Suggestion each : suggestions) {
      line(out, "  %s%s  %s", flag(each), " ".repeat(width - flag(each).length()), each.evidence());
    }
  }

  private static String flag(Suggestion suggestion) {
    ReadOption<?> option = suggestion.option();
    return Message.of(
            "%s",
            option.arity() == ReadOption.Arity.FLAG
                ? option
                : option.with(OptionRef.forShell(suggestion.value())))
        .text();
  }

  /** One line of a folder's report. */
  public static List<String> row(Inspection found) {
    Inspection.Description description = found.description();
    long doubts =
        found.suggestions().stream()
            .filter(
                each ->
                    !each.sure()
                        && each.option() != ReadOption.MASK
                        && each.option() != ReadOption.KEY)
            .count();
    return List.of(
        ControlCharacters.of(found.name()),
        description == null
            ? ""
            : description.draft()
                ? "(a draft)"
                : ControlCharacters.of(description.copybook().name()),
        Long.toString(doubts),
        Long.toString(
            found.suggestions().stream().filter(each -> each.option() == ReadOption.MASK).count()),
        OptionsText.isReady(found) ? "ready" : "check it");
  }

  private static void line(Appendable out, String format, Object... arguments) throws IOException {
    out.append(ControlCharacters.of(Message.of(format, arguments).text())).append('\n');
  }
}
