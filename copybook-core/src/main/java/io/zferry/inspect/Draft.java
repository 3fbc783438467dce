package io.zferry.inspect;

import io.zferry.codec.PageTable;
import io.zferry.fit.FieldCost;
import io.zferry.fit.SampledRecord;
import io.zferry.fit.TextCost;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A copybook made from the data alone: the cheapest way to cut the records' columns into text,
 * zoned, packed and binary fields, by the measure that ranks copybooks.
 */
final class Draft {
  private static final int MOST_BYTES = 1 << 17;
  private static final int LONGEST_TEXT = 256;
  private static final int MOST_DIGITS = 18;
  private static final int LONGEST_PACKED = 16;

  /** For each record, a further field must save this many bits. */
  private static final double FIELD_BITS = 3.5;

  /** Dates are kept whole, though their parts are numbers. */
  private static final Pattern DATE =
      Pattern.compile(
          "(19|20)\\d\\d[-/.][01]\\d[-/.][0-3]\\d([ T-]\\d\\d[.:]\\d\\d[.:]\\d\\d(\\.\\d{6})?)?|[0-3]\\d[-/.][0-3]\\d[-/.](19|20)\\d\\d|(19|20)\\d\\d(0[1-9]|1[0-2])([0-2]\\d|3[01])");

  private static final List<Integer> DATE_LENGTHS = List.of(8, 10, 19, 26);

  private enum Kind {
    TEXT,
    ZONED,
    PACKED,
    BINARY,
    BYTES
  }

  private record Run(Kind kind, int offset, int length) {
    int end() {
      return offset + length;
    }

    /** Positions count from 1, as in a sort's control statements. */
    String name() {
      return kind + "-AT-" + (offset + 1);
    }
  }

  private record NumberForm(Kind kind, int length, FieldCost cost) {}

  private final List<SampledRecord> records;
  private final CodePage page;
  private final TextCost text;
  private final int width;
  private final int shortest;

  /** For each column, the least bits of those before it, and the last field on that way. */
  private final double[] least;

  private final Run[] last;
  private final List<Run> runs = new ArrayList<>();

  Draft(Cut cut, CodePage page) {
    this.page = page;
    text = TextCost.of(page);
    List<SampledRecord> all = cut.records();
    width = all.stream().mapToInt(SampledRecord::length).max().orElse(0);
    // The first and the last may be a header and a trailer.
    records =
        SampledRecord.spread(
            all.size() < 10 ? all : all.subList(1, all.size() - 1),
            Math.max(8, MOST_BYTES / Math.max(1, width)));
    least = new double[width + 1];
    last = new Run[width + 1];
    Arrays.fill(least, 1, least.length, Double.POSITIVE_INFINITY);
    List<NumberForm> forms = forms();
    shortest = records.stream().mapToInt(record -> storedLength(record, cut)).min().orElse(0);
    for (int at = 0; at < width; at++) {
      offerTexts(at);
      for (NumberForm form : forms) {
        // A record may lack text at its end, but not a number.
        if (at + form.length <= shortest) {
          offer(new Run(form.kind, at, form.length), numberBits(form, at));
        }
      }
      for (int length : DATE_LENGTHS) {
        if (at + length <= shortest && isDate(at, length)) {
          offer(
              new Run(length == 8 ? Kind.ZONED : Kind.TEXT, at, length),
              1.5 * length * records.size());
        }
      }
    }
    for (int end = width; end > 0; end = last[end].offset) {
      runs.add(last[end]);
    }
    Collections.reverse(runs);
    tidy();
  }

  /** A line may have ended before its last spaces. */
  private int storedLength(SampledRecord record, Cut cut) {
    int length = record.length();
    while (cut.framing() == Framing.LINES
        && length > 0
        && text.isBlank(record.bytes(), length - 1, length)) {
      length--;
    }
    return length;
  }

  private List<NumberForm> forms() {
    List<NumberForm> forms = new ArrayList<>();
    for (int length = 2; length <= MOST_DIGITS; length++) {
      forms.add(
          form(
              Kind.ZONED,
              length,
              new Storage.Zoned(length, 0, Storage.Sign.NONE, false, page),
              length));
      forms.add(
          form(
              Kind.ZONED,
              length,
              new Storage.Zoned(length, 0, Storage.Sign.TRAILING, false, page),
              length));
    }
    for (int length = 2; length <= LONGEST_PACKED; length++) {
      forms.add(
          form(
              Kind.PACKED,
              length,
              new Storage.Packed(2 * length - 1, 0, true, page),
              2 * length - 1));
    }
    for (int length = Short.BYTES; length <= Long.BYTES; length *= 2) {
      forms.add(form(Kind.BINARY, length, new Storage.Binary(0, true), MOST_DIGITS + 1));
    }
    return forms;
  }

  private NumberForm form(Kind kind, int length, Storage storage, int digits) {
    Field field =
        new Field(
            new Name("N", "N", "N"), 0, length, storage, ColumnType.decimal(digits, 0), "", null);
    return new NumberForm(kind, length, new FieldCost(field, page));
  }

  private void offer(Run run, double bits) {
    double total = least[run.offset] + bits + FIELD_BITS * (records.size() + 2);
    if (total < least[run.end()]) {
      least[run.end()] = total;
      last[run.end()] = run;
    }
  }

  private void offerTexts(int at) {
    double[] steps = new double[Math.min(LONGEST_TEXT, width - at)];
    for (SampledRecord record : records) {
      int state = TextCost.START;
      for (int step = 0; step < Math.min(steps.length, record.length() - at); step++) {
        byte value = record.bytes()[at + step];
        steps[step] += text.step(state, value);
        state = text.next(state, value);
      }
    }
    double bits = 0;
    for (int step = 0; step < steps.length; step++) {
      bits += steps[step];
      offer(new Run(Kind.TEXT, at, step + 1), bits);
    }
  }

  private double numberBits(NumberForm form, int at) {
    double bits = 0;
    for (SampledRecord record : records) {
      bits += form.cost.bits(record, at);
      if (form.cost.wasInvalid()) {
        return Double.POSITIVE_INFINITY;
      }
    }
    // Any bytes are a binary number, so it takes more to believe in one.
    return bits + (form.kind == Kind.BINARY ? records.size() : 0);
  }

  private boolean isDate(int at, int length) {
    int dates = 0;
    for (SampledRecord record : records) {
      String value = new String(record.bytes(), at, length, page.charset());
      if (DATE.matcher(value).matches()) {
        dates++;
      } else if (!value.isBlank() && !value.matches("0+|9{4}.*")) {
        return false;
      }
    }
    return 2 * dates > records.size();
  }

  /** Joins the runs that are parts of one field, and keeps what is no text as bytes. */
  private void tidy() {
    for (int index = runs.size() - 1; index >= 0; index--) {
      Run run = runs.get(index);
      if (index > 0 && continues(runs.get(index - 1), run)) {
        Run before = runs.get(index - 1);
        runs.set(index - 1, new Run(run.kind, before.offset, before.length + run.length));
        runs.remove(index);
      } else if (run.kind == Kind.TEXT && has(run, this::isNoText)) {
        runs.set(index, new Run(Kind.BYTES, run.offset, run.length));
      }
    }
  }

  /** Padding belongs to the text before it, and round cents to their amount. */
  private boolean continues(Run before, Run run) {
    if (before.kind != run.kind
        || DATE_LENGTHS.contains(before.length)
            && before.end() <= shortest
            && isDate(before.offset, before.length)) {
      return false;
    }
    return run.kind == Kind.TEXT
        ? !has(run, value -> value != page.space()[0])
        : run.kind == Kind.ZONED
            && run.length == 2
            && before.length + run.length <= MOST_DIGITS
            && isSigned(run)
            && !isSigned(before);
  }

  private boolean isNoText(int value) {
    return text.isControl((byte) value)
        && !(PageTable.of(page).isMixed()
            && (value == PageTable.SHIFT_OUT || value == PageTable.SHIFT_IN));
  }

  private boolean isSigned(Run number) {
    return has(
        new Run(number.kind, number.end() - 1, 1),
        value ->
            number.kind == Kind.PACKED
                ? (value & 0xF) != 0xF && (value & 0xF) > 9
                : "0123456789 \0".indexOf(PageTable.of(page).single((byte) value)) < 0);
  }

  private boolean has(Run run, IntPredicate test) {
    return records.stream()
        .anyMatch(
            record ->
                IntStream.range(run.offset, Math.min(run.end(), record.length()))
                    .anyMatch(at -> test.test(record.bytes()[at])));
  }

  private String picture(Run run) {
    return switch (run.kind) {
      case TEXT, BYTES -> "X(" + run.length + ")";
      case ZONED -> (isSigned(run) ? "S9(" : "9(") + run.length + ")";
      case PACKED -> (isSigned(run) ? "S9(" : "9(") + (2 * run.length - 1) + ") COMP-3";
      case BINARY -> "S9(" + (run.length == 2 ? 4 : run.length == 4 ? 9 : MOST_DIGITS) + ") COMP";
    };
  }

  String copybook() {
    String entries =
        runs.stream()
            .map(
                run ->
                    String.format(
                        Locale.ROOT, "           05  %-16s PIC %s.\n", run.name(), picture(run)))
            .collect(Collectors.joining());
    return """
              * DRAFT. zferry inspect made this from the data alone. Check
              * each field against the real layout. Bytes do not show names,
              * decimal points, or where two fields of one kind meet.
               01  DRAFT-RECORD.
        """
        + entries;
  }

  /** The options that keep what is neither text nor a number. */
  List<Suggestion> suggestions() {
    return runs.stream()
        .filter(run -> run.kind == Kind.BYTES)
        .map(
            run ->
                new Suggestion(
                    ReadOption.BYTES,
                    run.name(),
                    true,
                    "These bytes are no text, and no number in every record"))
        .toList();
  }
}
