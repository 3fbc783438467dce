package io.zferry.overrides;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.DatasetLayout.Check;
import io.zferry.layout.DatasetLayout.Control;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Takes the header and trailer out of a layout, and finds the figures that they hold. */
final class ControlRecords {
  private static final String ALL = ":all";

  /** A reader holds them all, since only the file's end shows which they are. */
  private static final int MOST_TRAILERS = 10_000;

  private final Layout whole;
  private final ReadOptions options;
  private final ItemIndex index;
  private final Optional<LocatedItem> header;
  private final Optional<LocatedItem> trailer;

  ControlRecords(Layout whole, ReadOptions options) {
    this.whole = whole;
    this.options = options;
    index = new ItemIndex(whole);
    header = overlay(index, options, ReadOption.HEADER);
    trailer = overlay(index, options, ReadOption.TRAILER);
  }

  private static Optional<LocatedItem> overlay(
      ItemIndex index, ReadOptions options, ReadOption<String> option) {
    return options
        .get(option)
        .filter(value -> !value.matches("\\d{1,9}"))
        .map(
            name -> {
              OptionValue given = new OptionValue(option, name);
              LocatedItem overlay = index.findOverlay(name, given);
              if (overlay.set().tables().findAny().isPresent()) {
                throw given.error("an overlay inside a table cannot be a header or trailer");
              }
              return overlay;
            });
  }

  Control header() {
    return control(ReadOption.HEADER, header);
  }

  Control trailer() {
    Control control = control(ReadOption.TRAILER, trailer);
    if (control.records() > MOST_TRAILERS) {
      throw new OptionValue(ReadOption.TRAILER, "" + control.records())
          .error("a file may have up to " + MOST_TRAILERS + " trailer records");
    }
    return control;
  }

  private Control control(ReadOption<String> option, Optional<LocatedItem> overlay) {
    if (overlay.isEmpty()) {
      return new Control(options.get(option).map(Integer::parseInt).orElse(0), null);
    }
    Edits edits = new Edits();
    for (LocatedItem place : overlay.get().outwards().filter(LocatedItem::isOverlay).toList()) {
      edits.add(place.set().item, set -> Items.keeping((Overlays) set, at -> at == place.position));
    }
    return new Control(
        1, new Layout(RecordTypes.tableName(overlay.get().item), edits.apply(whole).items()));
  }

  /** The layout of the records that are neither. */
  Layout data() {
    Map<LocatedItem, Set<Integer>> taken = new HashMap<>();
    for (LocatedItem place : Stream.concat(header.stream(), trailer.stream()).toList()) {
      taken.computeIfAbsent(place.set(), set -> new HashSet<>()).add(place.position);
    }
    Edits edits = new Edits();
    taken.forEach(
        (place, positions) -> {
          if (positions.size() == place.item.items().size()) {
            throw ZferryException.setup(
                "%s and %s leave no overlay for the data", ReadOption.HEADER, ReadOption.TRAILER);
          }
          edits.add(place.item, set -> without((Overlays) set, positions));
        });
    Layout data = edits.apply(whole);
    if (data.items().size() == 1
        && data.items().get(0) instanceof Overlays set
        && set.items().size() == 1) {
      Item record = set.items().get(0);
      return new Layout(
          RecordTypes.tableName(record),
          List.of(Items.withItems(set, List.of(Items.unwrapped(record)))));
    }
    return data;
  }

  /** A header in the middle of a file must not pass for data under a rule for any other value. */
  private static Overlays without(Overlays set, Set<Integer> positions) {
    Overlays rest = Items.keeping(set, at -> !positions.contains(at));
    if (rest.rules().stream().noneMatch(OverlayRules::isAny)) {
      return rest;
    }
    Stream<Rule> strays =
        set.rules().stream()
            .filter(rule -> positions.contains(rule.choice()) && !OverlayRules.isAny(rule))
            .map(rule -> rule.choosing(Rule.NONE));
    List<Rule> rules = Stream.concat(strays, rest.rules().stream()).toList();
    return rest.with(rest.items(), rules);
  }

  List<Check> checks(List<Layout> tables) {
    List<Check> checks = new ArrayList<>();
    for (String value : options.all(ReadOption.CONTROL_COUNT)) {
      OptionValue given = new OptionValue(ReadOption.CONTROL_COUNT, value);
      boolean all = value.toLowerCase(Locale.ROOT).endsWith(ALL);
      List<LocatedItem> figures =
          Stream.of(
                  (all ? value.substring(0, value.length() - ALL.length()) : value)
                      .split("\\+", -1))
              .map(name -> figure(name, given))
              .toList();
      if (figures.stream().map(this::isInHeader).distinct().count() > 1) {
        throw given.error("the fields that add up must be in one record");
      }
      checks.add(
          new DatasetLayout.CountCheck(
              figures.stream().map(figure -> number(figure, given)).toList(),
              isInHeader(figures.get(0)),
              all));
    }
    for (Assignment option : options.all(ReadOption.CONTROL_TOTAL)) {
      checks.add(total(option, tables));
    }
    return List.copyOf(checks);
  }

  private Check total(Assignment option, List<Layout> tables) {
    OptionValue given = OptionValue.of(ReadOption.CONTROL_TOTAL, option);
    LocatedItem figure = figure(option.name(), given);
    List<Check> found = new ArrayList<>();
    for (int table = 0; table < tables.size(); table++) {
      ItemIndex data = new ItemIndex(tables.get(table));
      List<LocatedItem> matches =
          data.matches(option.value()).stream().filter(place -> place.item.offset() >= 0).toList();
      if (!matches.isEmpty()) {
        List<String> column = summedColumn(data.one(option.value(), matches, given), given);
        found.add(
            new DatasetLayout.TotalCheck(number(figure, given), isInHeader(figure), table, column));
      }
    }
    if (found.size() != 1) {
      String path = index.find(option.value(), given).name().path();
      throw given.error(path + " must be a field of exactly one table of data records");
    }
    return found.get(0);
  }

  private static List<String> summedColumn(LocatedItem summed, OptionValue given) {
    if (summed.item.privateFields().anyMatch(field -> field.mask() != Mask.OMIT)) {
      throw given.error(summed.name().path() + " is masked, so it has no total to check");
    }
    boolean repeated = Items.isElementaryTable(summed.item);
    if (!(Items.element(summed.item) instanceof Field field)
        || !field.type().isExactNumber()
        || field.name().column() == null) {
      throw given.error(summed.name().path() + " must be an exact number that has a column");
    }
    return Stream.concat(
            summed.columnPath().stream(),
            Stream.ofNullable(repeated ? field.name().column() : null))
        .toList();
  }

  private LocatedItem figure(String name, OptionValue given) {
    List<LocatedItem> matches =
        ItemIndex.prefer(
            index.matches(name),
            place -> header.filter(place::isIn).or(() -> trailer.filter(place::isIn)).isPresent());
    LocatedItem figure = index.one(name, matches, given);
    if (!has(header, figure) && !has(trailer, figure)) {
      throw given.error(
          Message.of(
              "%s is not in a record that %s or %s names",
              figure.name().path(), ReadOption.HEADER, ReadOption.TRAILER));
    }
    return figure;
  }

  private static boolean has(Optional<LocatedItem> record, LocatedItem field) {
    return record.isPresent() && !field.excludes(record.get());
  }

  private boolean isInHeader(LocatedItem figure) {
    return !has(trailer, figure);
  }

  private static Field number(LocatedItem figure, OptionValue given) {
    Field field = figure.fixedField(given);
    if (!field.type().isExactNumber()) {
      throw given.error(Conditions.describe(field) + ", and must be an exact number");
    }
    return field;
  }
}
