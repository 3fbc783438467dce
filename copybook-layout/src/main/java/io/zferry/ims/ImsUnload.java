package io.zferry.ims;

import io.zferry.error.ZferryException;
import io.zferry.frontend.RecordOverlays;
import io.zferry.ims.Dbd.Segment;
import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.layout.Shift;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The records of IMS's HD Reorganization Unload utility, DFSURGU0. A record of statistics opens and
 * closes the file. Between them is each segment in hierarchic order, behind a prefix: its level, a
 * flag, the prefix's length, the data's length and the segment's name.
 */
public final class ImsUnload {
  private static final int PREFIX_BYTES = 35;
  private static final int PREFIX_LENGTH_AT = 2;
  private static final int NAME_AT = 6;
  private static final int NAME_BYTES = 8;

  /**
   * The statistics have an entry for each segment, with its name first and its count near the end.
   */
  private static final int TABLE_AT = 4;

  private static final int ENTRY_BYTES = 40;
  private static final int COUNT_AT = 32;
  private static final String HEADER = "IMS-HEADER";
  private static final String TRAILER = "IMS-TRAILER";

  private final Dbd dbd;
  private final List<Item> segments = new ArrayList<>();

  /** {@code records} has a record for each segment. */
  public ImsUnload(Dbd dbd, Layout records, ReadOptions options) {
    this.dbd = dbd;
    ColumnNames names = new ColumnNames();
    List<Item> matched = SegmentRecords.match(dbd, RecordOverlays.records(records), options);
    for (int i = 0; i < matched.size(); i++) {
      segments.add(
          Shift.by(
              PREFIX_BYTES,
              RecordOverlays.named(matched.get(i), dbd.segments().get(i).name(), names)));
    }
  }

  public Layout layout() {
    Field name =
        field(
            "SEGMENT-NAME",
            NAME_AT,
            NAME_BYTES,
            new Storage.Text(CodePage.IBM037),
            ColumnType.TEXT);
    Field prefix =
        field(
            "PREFIX-LENGTH",
            PREFIX_LENGTH_AT,
            Short.BYTES,
            new Storage.Binary(0, false),
            ColumnType.INTEGER);
    Field kind = field("RECORD-KIND", 0, Short.BYTES, new Storage.Raw(), ColumnType.BYTES);
    List<Item> overlays = new ArrayList<>();
    List<Rule> rules = new ArrayList<>();
    for (int i = 0; i < segments.size(); i++) {
      // The prefix of a partitioned database is longer, and must not shift the data unnoticed.
      Rule usual =
          new Rule(
              new Condition(prefix, new Condition.IsNumber(BigDecimal.valueOf(PREFIX_BYTES))), 0);
      Item check =
          new Overlays(prefix.offset(), prefix.length(), List.of(prefix), List.of(usual), false);
      Item segment = segments.get(i);
      overlays.add(
          new Group(
              segment.firstName(),
              0,
              segment.end(),
              Stream.concat(Stream.of(check), segment.items().stream()).toList()));
      rules.add(
          new Rule(new Condition(name, new Condition.IsText(dbd.segments().get(i).name())), i));
    }
    rules.add(new Rule(new Condition(kind, new Condition.IsBytes("0080")), overlays.size()));
    overlays.add(statistics(HEADER));
    Stream.of("0090", "0098")
        .forEach(
            flags ->
                rules.add(
                    new Rule(new Condition(kind, new Condition.IsBytes(flags)), overlays.size())));
    overlays.add(statistics(TRAILER));
    int length = overlays.stream().mapToInt(Item::end).max().orElseThrow();
    return new Layout(
        dbd.segments().get(0).name(), List.of(new Overlays(0, length, overlays, rules, true)));
  }

  private Group statistics(String name) {
    int length = TABLE_AT + ENTRY_BYTES * segments.size();
    List<Item> fields = new ArrayList<>();
    for (int i = 0, end = 0; i <= segments.size(); i++) {
      int at = i == segments.size() ? length : TABLE_AT + i * ENTRY_BYTES + COUNT_AT;
      fields.add(field("FILLER", end, at - end, new Storage.Raw(), ColumnType.BYTES));
      if (i < segments.size()) {
        fields.add(
            field(
                name + "-" + dbd.segments().get(i).name(),
                at,
                Integer.BYTES,
                new Storage.Binary(0, false),
                ColumnType.INTEGER));
      }
      end = at + Integer.BYTES;
    }
    return new Group(new Name(name, name, null), 0, length, fields);
  }

  private static Field field(
      String name, int offset, int length, Storage storage, ColumnType type) {
    return new Field(new Name(name, name, null), offset, length, storage, type, "", null);
  }

  /** The options that give each segment a table with its parents' keys, and check the trailer. */
  public ReadOptions complete(ReadOptions given) {
    ReadOptions own =
        ReadOptions.DEFAULTS
            .with(ReadOption.SPLIT_TABLES, "true")
            .with(ReadOption.HEADER, HEADER)
            .with(ReadOption.TRAILER, TRAILER)
            .with(
                ReadOption.CONTROL_COUNT,
                dbd.segments().stream()
                    .map(segment -> TRAILER + "-" + segment.name())
                    .collect(Collectors.joining("+")));
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = dbd.segments().get(i);
      if (!segment.parent().isEmpty()) {
        own = own.with(ReadOption.PARENT, segment.name() + "=" + segment.parent());
      }
      if (dbd.segments().stream().anyMatch(child -> child.parent().equals(segment.name()))) {
        for (String key : key(segment, segments.get(i))) {
          own = own.with(ReadOption.CARRY, key);
        }
      }
    }
    return new ReadOptions(
            own.settings().stream().filter(setting -> !given.settings().contains(setting)).toList())
        .and(given);
  }

  /** The paths of the fields that hold a segment's sequence field. */
  private static List<String> key(Segment segment, Item record) {
    int start = PREFIX_BYTES + segment.keyStart();
    List<String> paths = new ArrayList<>();
    if (collect(record, "", start, start + segment.keyBytes(), paths) < segment.keyBytes()) {
      throw ZferryException.setup(
          "The key of the segment %s is its bytes %d to %d, and its copybook has FILLER or an OCCURS there. Give the key a name.",
          segment.name(), segment.keyStart() + 1, segment.keyStart() + segment.keyBytes());
    }
    return paths;
  }

  /** Adds the named fields that reach into some bytes, and returns how many of those they cover. */
  private static int collect(Item item, String above, int start, int end, List<String> paths) {
    int covered = Math.min(end, item.end()) - Math.max(start, item.offset());
    if (covered <= 0 || item instanceof Table) {
      return 0;
    } else if (item instanceof Overlays) {
      return collect(item.items().get(0), above, start, end, paths);
    }
    Name name = item.firstName();
    if (item instanceof Field) {
      return name.column() != null && paths.add(above + name.cobol()) ? covered : 0;
    }
    String path = name.cobol().equals("FILLER") ? above : above + name.cobol() + ".";
    return item.items().stream().mapToInt(member -> collect(member, path, start, end, paths)).sum();
  }
}
