package io.zferry.copybook;

import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Limits;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives each entry its offset, its length and its column. */
final class LayoutBuilder {
  private final ReadOptions options;
  private final Counters counters = new Counters();
  private final List<Entry> path = new ArrayList<>();
  private @Nullable Entry unwrapped;
  private int columns;

  LayoutBuilder(ReadOptions options) {
    this.options = options;
  }

  Layout layout(List<Entry> records) {
    Entry first = records.get(0);
    Entry top = first.level == 0 && first.members.size() == 1 ? first.members.get(0) : first;
    if (records.size() == 1 && top.occurs == null && !top.members.isEmpty()) {
      unwrapped = top;
    }
    Item record = overlays(records, 0, new ColumnNames());
    if (columns == 0) {
      throw first.error("the record has only FILLER, so there is no column to fill");
    }
    String name = top.isFiller() ? Layout.NAMELESS : ColumnNames.sanitize(top.name);
    return new Layout(
        name, first.level == 0 && records.size() == 1 ? record.items() : List.of(record));
  }

  private List<Item> members(Entry group, int start, ColumnNames names) {
    List<Item> items = new ArrayList<>();
    int offset = start;
    for (int from = 0, to; from < group.members.size(); from = to) {
      to = overlaysEnd(group, from);
      // Slack comes before the groups that start with the aligned item, and so before a table.
      int aligned = roundUp(offset, firstBoundary(group.members.get(from)));
      Item item = overlays(group.members.subList(from, to), aligned, names);
      items.add(item);
      offset = item.end();
    }
    return items;
  }

  /** The index past the last entry that redefines the one at {@code from}, directly or not. */
  private static int overlaysEnd(Entry group, int from) {
    List<Entry> siblings = group.members;
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    // A copybook with no 01 level may redefine an item of the program that copies it.
    if (group.level == 0 && from == 0 && siblings.get(0).redefines != null) {
      names.add(siblings.get(0).redefines);
    }
    int end = from;
    do {
      Entry entry = siblings.get(end);
      if (entry.redefines != null && !names.contains(entry.redefines)) {
        throw entry.error(
            "it redefines " + entry.redefines + ", which is not the item before it at its level");
      }
      names.add(entry.name);
      end++;
    } while (end < siblings.size() && siblings.get(end).redefines != null);
    return end;
  }

  private Item overlays(List<Entry> entries, int offset, ColumnNames names) {
    List<Item> items = new ArrayList<>();
    int length = 0;
    for (Entry entry : entries) {
      if (offset % firstBoundary(entry) != 0) {
        throw entry.error("SYNC would move it off the start of the item that it redefines");
      }
      Item item = item(entry, offset, names);
      items.add(item);
      length = Math.max(length, item.length());
    }
    return items.size() == 1
        ? items.get(0)
        : new Overlays(offset, length, items, List.of(), path.isEmpty());
  }

  private Item item(Entry entry, int offset, ColumnNames names) {
    path.add(entry);
    Entry.Occurs occurs = entry.occurs;
    Item item;
    if (occurs != null) {
      item = table(entry, occurs, offset, names);
    } else if (entry.members.isEmpty()) {
      item =
          entry.sqlType != null && entry.sqlType.skipped() > 0
              ? lob(entry, entry.sqlType.skipped(), offset, names)
              : field(entry, offset, names);
    } else {
      Entry naming = entry.isFiller() || entry.equals(unwrapped) ? null : namesake(entry);
      Name name = name(entry, naming, names);
      List<Item> items = members(entry, offset, naming == null ? names : new ColumnNames());
      item = new Group(name, offset, end(items) - offset, items);
    }
    path.remove(path.size() - 1);
    return item;
  }

  /** A LOB reads as a VARCHAR after a FILLER, in a group that has no column. */
  private Group lob(Entry entry, int skipped, int offset, ColumnNames names) {
    Name filler = new Name(Entry.FILLER, Entry.FILLER, null);
    Field zeros = new Field(filler, offset, skipped, new Storage.Raw(), ColumnType.BYTES, "", null);
    Field value = field(entry, offset + skipped, names);
    return new Group(filler, offset, value.end() - offset, List.of(zeros, value));
  }

  /**
   * Stands for a counter that is not in the record, such as one in WORKING-STORAGE. The record's
   * length then gives the count, so the table must end the record, and its items have one length.
   */
  private Optional<Field> outsideCounter(Entry table, List<String> counter, int offset) {
    for (int depth = 1; depth < path.size(); depth++) {
      List<Entry> siblings = path.get(depth - 1).members;
      List<Entry> later = siblings.subList(siblings.indexOf(path.get(depth)) + 1, siblings.size());
      if (path.get(depth - 1).occurs != null
          || later.stream().anyMatch(entry -> entry.redefines == null)) {
        return Optional.empty();
      }
    }
    if (holds(path.get(0), entry -> entry.name.equalsIgnoreCase(counter.get(0)))
        || holds(
            table,
            entry ->
                !entry.equals(table)
                    && entry.occurs != null
                    && !entry.occurs.counter().isEmpty())) {
      return Optional.empty();
    }
    Name name = new Name(counter.get(0), counter.get(0), null);
    return Optional.of(
        new Field(name, offset, 0, new Storage.Binary(0, false), ColumnType.INTEGER, "", null));
  }

  private static boolean holds(Entry entry, Predicate<Entry> test) {
    return test.test(entry) || entry.members.stream().anyMatch(member -> holds(member, test));
  }

  private Field field(Entry entry, int offset, ColumnNames names) {
    Elementary shape = Elementary.of(entry, options);
    checkEnd(entry, (long) offset + shape.length());
    Field field =
        new Field(
            name(entry, namesake(entry), names),
            offset,
            shape.length(),
            shape.storage(),
            shape.type(),
            shape.describe(entry),
            null);
    if (!entry.isFiller()) {
      counters.add(field, path);
    }
    return field;
  }

  private Table table(Entry entry, Entry.Occurs occurs, int offset, ColumnNames names) {
    if (entry.sqlType != null && entry.sqlType.skipped() > 0) {
      throw entry.error("a LOB cannot have OCCURS. Put it in a group that has");
    }
    Field counter =
        occurs.counter().isEmpty()
            ? null
            : outsideCounter(entry, occurs.counter(), offset)
                .orElseGet(() -> counters.find(occurs.counter(), path));
    if (counter == null && occurs.min() >= 0 && occurs.min() != occurs.max()) {
      throw entry.error("OCCURS with TO needs DEPENDING ON, to say how many a record has");
    }
    if (counter != null && counter.end() > offset) {
      throw entry.error("its counter " + counter.name().cobol() + " does not end before it");
    }
    Name name = name(entry, namesake(entry), names);
    List<Item> items =
        entry.members.isEmpty()
            ? List.of(field(entry, offset, new ColumnNames()))
            : members(entry, offset, new ColumnNames());
    // Slack ends each occurrence, so that all are aligned as the first is.
    int stride = roundUp(end(items) - offset, widestBoundary(entry));
    checkEnd(entry, offset + (long) stride * occurs.max());
    int min = counter == null ? occurs.max() : occurs.min() < 0 ? 1 : occurs.min();
    return new Table(name, offset, stride, min, occurs.max(), counter, items);
  }

  /** The entry that names this one's column: itself, or FILLER's first named item, or none. */
  private static @Nullable Entry namesake(Entry entry) {
    if (entry.members.isEmpty()) {
      return entry.isFiller() ? null : entry;
    }
    for (Entry member : entry.members) {
      Entry named = namesake(member);
      if (named != null) {
        return entry.isFiller() ? named : entry;
      }
    }
    return null;
  }

  private Name name(Entry entry, @Nullable Entry namesake, ColumnNames names) {
    StringJoiner qualified = new StringJoiner(".");
    path.stream()
        .filter(outer -> !outer.isFiller() || outer.equals(entry))
        .forEach(outer -> qualified.add(outer.name));
    if (qualified.length() > Limits.NAME_CHARACTERS) {
      throw entry.place.error(
          "a name with its groups may have at most " + Limits.NAME_CHARACTERS + " characters");
    }
    if (namesake != null && ++columns > Limits.COLUMNS) {
      throw entry.error("a table may have at most " + Limits.COLUMNS + " columns");
    }
    return new Name(
        entry.isFiller() ? Entry.FILLER : entry.name,
        qualified.toString(),
        namesake == null ? null : names.claim(namesake.name),
        entry.comment,
        entry.conditions);
  }

  private int firstBoundary(Entry entry) {
    return entry.members.isEmpty() ? widestBoundary(entry) : firstBoundary(entry.members.get(0));
  }

  private int widestBoundary(Entry entry) {
    if (entry.members.isEmpty()) {
      return entry.synchronizes ? Elementary.of(entry, options).boundary() : 1;
    }
    return entry.members.stream().mapToInt(this::widestBoundary).max().orElseThrow();
  }

  private static void checkEnd(Entry entry, long end) {
    if (end > Limits.RECORD_LENGTH) {
      throw entry.error(
          "it ends past the maximum record length, " + Limits.RECORD_LENGTH + " bytes");
    }
  }

  private static int end(List<Item> items) {
    return items.get(items.size() - 1).end();
  }

  private static int roundUp(int offset, int boundary) {
    return (offset + boundary - 1) / boundary * boundary;
  }
}
