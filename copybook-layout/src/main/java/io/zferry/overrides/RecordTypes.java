package io.zferry.overrides;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.Condition;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.DatasetLayout.Carry;
import io.zferry.layout.DatasetLayout.Control;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Gives each record type its own table, with the keys that it takes from its parents. */
final class RecordTypes {
  private final Layout data;
  private final ItemIndex index;
  private final LocatedItem site;
  private final Overlays set;

  /** The overlay that each table holds. */
  private final List<Integer> types;

  private RecordTypes(Layout data) {
    this.data = data;
    index = new ItemIndex(data);
    site = outermostRuledSet(index);
    set = (Overlays) site.item;
    types =
        set.rules().stream()
            .map(Rule::choice)
            .filter(choice -> choice != Rule.NONE)
            .distinct()
            .sorted()
            .toList();
  }

  static DatasetLayout split(Layout data, ReadOptions options) {
    List<String> carried = options.all(ReadOption.CARRY);
    if (options.has(ReadOption.SPLIT_TABLES)) {
      return new RecordTypes(data).split(carried, options.all(ReadOption.PARENT));
    }
    if (!carried.isEmpty()) {
      throw new OptionValue(ReadOption.CARRY, carried.get(0))
          .error(Message.of("it needs %s", ReadOption.SPLIT_TABLES));
    }
    return DatasetLayout.of(data);
  }

  /** Of sets side by side, such as a key's and a body's, the longest holds the record types. */
  private static LocatedItem outermostRuledSet(ItemIndex index) {
    return index.places().stream()
        .filter(place -> isRuled(place) && place.tables().findAny().isEmpty())
        .filter(place -> place.outwards().skip(1).noneMatch(RecordTypes::isRuled))
        .max(Comparator.comparingInt(place -> place.item.length()))
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "%s needs %s rules that tell the record types apart, for overlays outside any table",
                    ReadOption.SPLIT_TABLES, ReadOption.WHEN));
  }

  /** A rule that tests no bytes only stands in for a header or trailer that was taken out. */
  private static boolean isRuled(LocatedItem place) {
    return place.item instanceof Overlays set
        && set.rules().stream()
            .anyMatch(rule -> rule.choice() != Rule.NONE && rule.condition().field().length() > 0);
  }

  static String tableName(Item overlay) {
    Name name = Items.name(overlay);
    Stream<String> columns =
        Items.isFiller(overlay)
            ? overlay.columns().stream().map(ColumnSpec::name)
            : Stream.ofNullable(name.column());
    return columns.findFirst().orElse(ColumnNames.sanitize(name.cobol()));
  }

  private DatasetLayout split(List<String> carried, List<Assignment> parents) {
    Map<Integer, Integer> parentOf = parents(parents);
    List<Rule> routes = set.rules().stream().map(this::route).toList();
    List<Carry> carries = carries(carried);
    ColumnNames names = new ColumnNames();
    List<Layout> tables = new ArrayList<>();
    for (int table = 0; table < types.size(); table++) {
      Item overlay = set.items().get(types.get(table));
      List<Integer> ancestors =
          Stream.iterate(table, Objects::nonNull, parentOf::get).limit(types.size()).toList();
      List<Carry> own =
          carries.stream()
              .filter(carry -> parents.isEmpty() || ancestors.contains(carry.table()))
              .toList();
      tables.add(new Layout(names.claim(tableName(overlay)), items(overlay, table, own)));
    }
    return new DatasetLayout(
        data.length(), tables, routes, carries, Control.NONE, Control.NONE, List.of());
  }

  private Map<Integer, Integer> parents(List<Assignment> parents) {
    Map<Integer, Integer> parentOf = new HashMap<>();
    for (Assignment parent : parents) {
      OptionValue given = OptionValue.of(ReadOption.PARENT, parent);
      parentOf.put(type(parent.name(), given), type(parent.value(), given));
    }
    return parentOf;
  }

  private int type(String name, OptionValue given) {
    LocatedItem overlay = index.findOverlay(name, given);
    if (!site.equals(overlay.parent) || !types.contains(overlay.position)) {
      throw given.error(name + " is not one of the record types");
    }
    return types.indexOf(overlay.position);
  }

  private Rule route(Rule rule) {
    for (Condition condition : rule.conditions()) {
      Field selector = condition.field();
      if (site.slidesBehind().stream().anyMatch(table -> table.end() <= selector.offset())) {
        throw ZferryException.setup(
            "%s needs %s at a fixed offset, but it follows an item whose length varies",
            ReadOption.SPLIT_TABLES, selector.name().path());
      }
    }
    return rule.choice() == Rule.NONE ? rule : rule.choosing(types.indexOf(rule.choice()));
  }

  private List<Carry> carries(List<String> names) {
    List<Carry> carries = new ArrayList<>();
    int start = 0;
    for (String name : names) {
      OptionValue given = new OptionValue(ReadOption.CARRY, name);
      LocatedItem key = index.find(name, given);
      Field source = key.fixedField(given);
      int table =
          key.outwards()
              .filter(place -> site.equals(place.parent))
              .mapToInt(overlay -> types.indexOf(overlay.position))
              .findFirst()
              .orElse(-1);
      if (table < 0) {
        throw given.error(source.name().path() + " must belong to one of the record types");
      }
      if (source.nullIf() != null) {
        throw given.error(
            Message.of(
                "a field with %s cannot be carried. Carry its indicator too", ReadOption.NULL_IF));
      }
      carries.add(new Carry(table, source, start - source.length()));
      start -= source.length() + 1;
    }
    List<Integer> parents = carries.stream().map(Carry::table).distinct().toList();
    carries.sort(Comparator.comparingInt(carry -> parents.indexOf(carry.table())));
    return List.copyOf(carries);
  }

  private List<Item> items(Item overlay, int table, List<Carry> carries) {
    Edits edits = new Edits();
    edits.add(set, all -> Items.always(set, Items.unwrapped(overlay)));
    // A record's own columns keep their names where a carried one has the same.
    ColumnNames names = new ColumnNames();
    List<Item> own = Columns.distinct(edits.apply(data).items(), names);
    Stream<Field> keys =
        carries.stream()
            .takeWhile(carry -> carry.table() != table)
            .map(carry -> carried(carry, names));
    return Stream.concat(keys, own.stream()).toList();
  }

  private static Field carried(Carry carry, ColumnNames names) {
    Name source = carry.source().name();
    String column = names.claim(Objects.requireNonNullElse(source.column(), source.cobol()));
    Condition unseen =
        new Condition(Items.unnamed(carry.offset() - 1, 1), new Condition.IsBytes("00"));
    // A key that is omitted from its parent is still carried.
    Field key =
        carry.source().mask() == Mask.OMIT ? carry.source().withMask(Mask.NONE) : carry.source();
    return Items.moved(
        key, new Name(source.cobol(), source.path(), column), carry.offset(), unseen);
  }
}
