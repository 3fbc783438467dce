package io.zferry.inspect;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.LongColumn;
import io.zferry.codec.Codec;
import io.zferry.codec.Codecs;
import io.zferry.fit.Cell;
import io.zferry.fit.FieldValues;
import io.zferry.fit.ItemNames;
import io.zferry.fit.SampledRecord;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;
import io.zferry.overrides.Temporals;
import io.zferry.schema.ColumnType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the fields and groups whose values are dates or timestamps, and their patterns. */
final class Dates {
  private static final Pattern DATE_NAME =
      ItemNames.words(
          "\\w*DATE|DT|DTE|DAT|DATUM|DOB|DAY|ON(?!.)|TS|TIMESTAMP|TMSTMP|STAMP|JUL|JULIAN|[CY]*(YY|MM|DD)[-YMD]*(YY|MM|DD)");
  private static final Pattern OTHER_NAME =
      ItemNames.words("ID|NO|NUM|NBR|NUMBER|KEY|SEQ|REF|CODE|CD|AMT|AMOUNT|QTY|COUNT|CNT|ZIP");

  private static final int FIRST_YEAR = 1950;
  private static final int LONGEST = 32;
  private static final int TRIED_VALUES = 40;
  private static final long DAY_MICROS = 86_400_000_000L;
  private static final long EARLIEST = LocalDate.of(1880, 1, 1).toEpochDay();
  private static final long LATEST = LocalDate.of(2100, 1, 1).toEpochDay();

  /** Programs write these for "never" and for "always". */
  private static final Set<Long> LIMITS =
      Set.of(LocalDate.of(1, 1, 1).toEpochDay(), LocalDate.of(9999, 12, 31).toEpochDay());

  /** The patterns that are tried, the likeliest first. A hyphen stands for any separator. */
  private static final List<String> PATTERNS =
      List.of(
          "yyyy-MM-dd",
          "MM-dd-yyyy",
          "dd-MM-yyyy",
          "dd-MMM-yyyy",
          "ddMMMyyyy",
          "yyyy-DDD",
          "yyyyMMdd",
          "MMddyyyy",
          "ddMMyyyy",
          "yyyyDDD",
          "CYYMMdd",
          "CYYDDD",
          "yyMMdd",
          "MMddyy",
          "ddMMyy",
          "yyDDD",
          "MM-dd-yy",
          "dd-MM-yy",
          "yy-MM-dd",
          "dd-MMM-yy",
          "yyyy-MM-dd-HH-mm-ss",
          "yyyy-MM-dd-HH-mm-ss-SSS",
          "yyyy-MM-dd-HH-mm-ss-SSSSSS",
          "yyyy-MM-dd-HH-mm-ss-SSSSSSSSS",
          "yyyy-MM-dd-HH-mm-ss-SSSSSSSSSSSS",
          "yyyyMMddHHmmss");

  /**
   * How the values read under one pattern.
   *
   * @param dates the values that are dates of our times, and {@code different} how many of those
   *     differ
   * @param months the months in which they lie
   * @param wrong the values that are invalid, or lie in another age
   */
  private record Reading(String pattern, int dates, int different, long months, int wrong) {
    ReadOption<Assignment> option() {
      return optionOf(pattern);
    }

    boolean hasShortYear() {
      return pattern.contains("yy") && !pattern.contains("yyyy");
    }
  }

  private final FieldValues values;
  private final NullIndicators indicators;
  private final ItemNames names;
  private final List<Suggestion> suggestions = new ArrayList<>();
  private final Set<Item> found = Collections.newSetFromMap(new IdentityHashMap<>());

  Dates(FieldValues values, NullIndicators indicators) {
    this.values = values;
    this.indicators = indicators;
    names = new ItemNames(values.layout());
    values.layout().items().forEach(this::search);
  }

  List<Suggestion> suggestions() {
    return suggestions;
  }

  boolean has(Item item) {
    return found.contains(item);
  }

  private static ReadOption<Assignment> optionOf(String pattern) {
    return pattern.contains("HH") ? ReadOption.TIMESTAMP : ReadOption.DATE;
  }

  private void search(Item item) {
    if (!isCandidate(item) || !suggest(item)) {
      item.items().forEach(this::search);
    }
  }

  private static boolean isCandidate(Item item) {
    if (item.length() < 3
        || item.length() > LONGEST
        || item.offset() < 0
        || item.firstName().column() == null
        || item.privateFields().findAny().isPresent()) {
      return false;
    }
    // A group is a date where its members are the parts, each too short to be one.
    return item instanceof Field field
        ? field.type().kind() == ColumnType.Kind.TEXT
            || field.type().isExactNumber() && field.type().scale() == 0
        : item instanceof Group
            && item.items().stream().allMatch(part -> part instanceof Field && part.length() <= 4);
  }

  private boolean suggest(Item item) {
    List<Cell> present = indicators.present(item);
    List<String> tried =
        SampledRecord.spread(
                present.stream().filter(cell -> !values.isBlank(item, cell)).toList(), TRIED_VALUES)
            .stream()
            .map(cell -> values.text(item, cell))
            .filter(text -> !text.matches("[0\\W]*|9+"))
            .toList();
    if (tried.isEmpty()
        || tried.stream().filter(text -> text.matches("\\d.*\\d")).count() < 0.8 * tried.size()) {
      return false;
    }
    boolean number = item instanceof Field field && field.type().isExactNumber();
    String model =
        tried.stream()
            .sorted(Comparator.comparingInt(String::length))
            .toList()
            .get(tried.size() * 3 / 4);
    Map<Boolean, List<Cell>> byNines =
        present.stream()
            .collect(Collectors.partitioningBy(cell -> values.text(item, cell).matches("9{5,}")));
    List<Cell> cells = requireNonNull(byNines.get(false));
    List<Reading> readings =
        PATTERNS.stream()
            .filter(
                pattern ->
                    pattern.length() == model.length()
                        || number
                            && pattern.length() == model.length() + 1
                            && !pattern.startsWith("yyyy"))
            .flatMap(pattern -> separated(pattern, model, number).stream())
            .flatMap(pattern -> read(item, pattern, cells).stream())
            .filter(reading -> reading.dates > 0 && reading.wrong <= 0.1 * reading.dates)
            .sorted(
                Comparator.comparingInt(Reading::wrong)
                    .thenComparing(reading -> !isSpelled(item, reading))
                    .thenComparing(reading -> reading.pattern.length() != model.length()))
            .toList();
    return !readings.isEmpty() && suggest(item, readings, requireNonNull(byNines.get(true)));
  }

  /** The pattern with the separators that a value has, if it has them in those places. */
  private static Optional<String> separated(String pattern, String model, boolean number) {
    if (number) {
      return Optional.of(pattern).filter(digits -> !digits.contains("-"));
    }
    char[] symbols = pattern.toCharArray();
    for (int at = 0; at < symbols.length; at++) {
      if (symbols[at] == '-') {
        symbols[at] = model.charAt(at);
        if ("-/.:, T".indexOf(symbols[at]) < 0) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(new String(symbols));
  }

  private static Optional<Reading> read(Item item, String pattern, List<Cell> cells) {
    return Temporals.tried(item, optionOf(pattern), pattern, FIRST_YEAR)
        .map(field -> read(field, pattern, cells));
  }

  private static Reading read(Field field, String pattern, List<Cell> cells) {
    Codec codec = Codecs.of(field);
    Set<Long> different = new HashSet<>();
    int dates = 0;
    int wrong = 0;
    for (Cell cell : cells) {
      BitSet bad = new BitSet();
      LongColumn column = (LongColumn) codec.decode(cell.bytes(), new int[] {cell.at()}, 0, 1, bad);
      long value = column.values()[0];
      long day = pattern.contains("HH") ? Math.floorDiv(value, DAY_MICROS) : value;
      if (!bad.isEmpty()
          || !column.isNull(0) && !LIMITS.contains(day) && (day < EARLIEST || day > LATEST)) {
        if (++wrong > cells.size() / 10) {
          return new Reading(pattern, 0, 0, 0, wrong);
        }
      } else if (!column.isNull(0)) {
        dates++;
        different.add(day);
      }
    }
    long months =
        different.stream()
            .map(day -> LocalDate.ofEpochDay(day).withDayOfMonth(1))
            .distinct()
            .count();
    return new Reading(pattern, dates, different.size(), months, wrong);
  }

  /** Whether the name spells the pattern, as BORN-DDMMYYYY does. */
  private static boolean isSpelled(Item item, Reading reading) {
    String name = item.firstName().cobol().toUpperCase(Locale.ROOT).replace("CCYY", "YYYY");
    return name.replaceAll("[^A-Z]", "")
        .endsWith(reading.pattern.toUpperCase(Locale.ROOT).replaceAll("[^A-Z]", ""));
  }

  private boolean suggest(Item item, List<Reading> readings, List<Cell> nines) {
    Reading best = readings.get(0);
    boolean named = ItemNames.says(item, DATE_NAME);
    boolean separated = !best.pattern.matches("[CyMdDHms]+") || best.pattern.contains("MMM");
    // Many numbers of seven digits or fewer are dates by chance, as are serial numbers.
    boolean telling =
        separated
            || best.pattern.length() >= 8
                && (best.months >= 3 && best.different >= 10
                    || best.option() == ReadOption.TIMESTAMP && best.dates >= 10)
                && !ItemNames.says(item, OTHER_NAME);
    boolean possible =
        best.pattern.length() >= 8 && !ItemNames.says(item, OTHER_NAME)
            || best.different >= 20 && best.months > (best.pattern.contains("MM") ? 2 : 12);
    if (!named && !telling && !possible) {
      return false;
    }
    List<String> rivals =
        readings.stream()
            .skip(1)
            .filter(other -> other.wrong == best.wrong && !isSpelled(item, best))
            .map(Reading::pattern)
            .toList();
    boolean sure =
        (named || telling) && best.wrong == 0 && rivals.isEmpty() && !best.hasShortYear();
    String name = names.of(item);
    suggestions.add(
        Suggestion.of(
            best.option(),
            name + "=" + best.pattern,
            sure,
            "%s, on %s%s%s%s",
            Suggestion.count(best.dates, "valid value"),
            Suggestion.count(best.different, "day"),
            best.wrong == 0 ? "" : ", but " + best.wrong + " that are not",
            rivals.isEmpty() ? "" : ". They also fit " + String.join(" and ", rivals),
            named || telling ? "" : ". Its name does not say that it is a date"));
    if (!nines.isEmpty()) {
      suggestions.add(
          Suggestion.of(
              ReadOption.NULL_IF,
              name + "=" + name + ":" + values.text(item, nines.get(0)),
              sure,
              "All nines stand for no date in %s",
              Suggestion.count(nines.size(), "value")));
    }
    if (best.hasShortYear()
        && suggestions.stream().noneMatch(other -> other.option() == ReadOption.FIRST_YEAR)) {
      suggestions.add(
          new Suggestion(
              ReadOption.FIRST_YEAR,
              "" + FIRST_YEAR,
              false,
              "Two-digit years need it, and the data does not show it"));
    }
    item.walk().forEach(found::add);
    return true;
  }
}
