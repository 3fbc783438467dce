package io.zferry.overrides;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.ConditionName;
import io.zferry.layout.ConditionName.Kind;
import io.zferry.layout.ConditionName.Literal;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.LabelRange;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a label column after each item that has condition names. */
final class Labels {
  private static final String SUFFIX = "_label";
  private static final HexFormat HEX = HexFormat.of();

  private final CodePage dataPage;

  private Labels(CodePage dataPage) {
    this.dataPage = dataPage;
  }

  static List<Item> add(List<Item> items, ReadOptions options) {
    return options.has(ReadOption.LABELS) ? new Labels(options.encoding()).among(items) : items;
  }

  private List<Item> among(List<Item> items) {
    return items.stream().flatMap(item -> labelled(item).stream()).toList();
  }

  private List<Item> labelled(Item item) {
    if (item instanceof Overlays set) {
      return List.of(Items.withItems(set, set.items().stream().map(this::overlay).toList()));
    }
    Item changed = Items.withItems(item, among(item.items()));
    return Stream.concat(Stream.of(changed), source(item).map(this::label).stream()).toList();
  }

  /** An overlay must stay one item, so it shares a group with its label. */
  private Item overlay(Item overlay) {
    List<Item> both = labelled(overlay);
    return both.size() == 1
        ? both.get(0)
        : new Group(Items.name(overlay).withColumn(null), overlay.offset(), overlay.length(), both);
  }

  /** The field that the conditions test. A label would give a masked value away. */
  private static Optional<Field> source(Item item) {
    Name name = Items.name(item);
    if (name.conditions().isEmpty()
        || name.column() == null
        || item instanceof Table
        || item.privateFields().findAny().isPresent()
        || item.walk().anyMatch(Item::slides)) {
      return Optional.empty();
    }
    if (!(item instanceof Field field)) {
      return Optional.of(
          Items.whole(item, Encodings.asText(item).orElseGet(Storage.Raw::new), ColumnType.TEXT));
    }
    if (field.storage() instanceof Storage.Temporal temporal) {
      Storage digits = temporal.digits();
      return Optional.of(
          Items.withStorage(
              field,
              digits,
              digits instanceof Storage.Text ? ColumnType.TEXT : ColumnType.INTEGER));
    }
    return Optional.of(field);
  }

  private Field label(Field source) {
    Name name = source.name();
    List<LabelRange> ranges = new ArrayList<>();
    for (ConditionName condition : name.conditions()) {
      condition.ranges().forEach(range -> ranges.add(range(source, condition.name(), range)));
    }
    return new Field(
        new Name(name.cobol(), name.path() + SUFFIX, ColumnNames.sanitize(name.column() + SUFFIX)),
        source.offset(),
        0,
        new Storage.Label(source, ranges),
        ColumnType.TEXT,
        "level 88",
        source.nullIf());
  }

  private LabelRange range(Field source, String label, ConditionName.Range range) {
    Literal from = range.from();
    Literal to = range.to();
    if (source.type().isExactNumber() && isNumber(from) && isNumber(to)) {
      return new LabelRange.OfNumbers(
          label, new BigDecimal(from.text()), new BigDecimal(to.text()));
    }
    return new LabelRange.OfBytes(label, bytes(source, label, from), bytes(source, label, to));
  }

  private static boolean isNumber(Literal literal) {
    return literal.kind() == Kind.NUMBER || literal.kind() == Kind.ZERO;
  }

  /** The field's bytes when it holds a literal, as hexadecimal digits. */
  private String bytes(Field source, String label, Literal literal) {
    Optional<CodePage> printed = Encodings.printedPage(source.storage());
    CodePage page = printed.orElse(dataPage);
    Kind kind = literal.kind();
    boolean isHex = kind == Kind.HEX || kind == Kind.ALL_HEX;
    boolean repeats = kind == Kind.ALL || kind == Kind.ALL_HEX || kind == Kind.ZERO;
    String text = repeats ? literal.text() : literal.text().stripTrailing();
    boolean isPlain = printed.isPresent() || source.storage() instanceof Storage.Raw;
    String value = isHex ? text : HEX.formatHex(text.getBytes(page.charset()));
    int digits = 2 * source.length();
    if (kind == Kind.UNKNOWN
        || !isHex && !page.charset().newEncoder().canEncode(text)
        || !isHex && !isPlain && !text.isBlank()
        || value.length() > digits) {
      throw ZferryException.setup(
          "%s: the value %s of %s cannot be compared with %s, which is %s. Correct the copybook, or leave the field out with %s.",
          ReadOption.LABELS,
          literal.text(),
          label,
          source.name().path(),
          source.picture(),
          ReadOption.OMIT);
    }
    String filler = repeats && !value.isEmpty() ? value : HEX.formatHex(page.space());
    return (value + filler.repeat(digits / filler.length() + 1)).substring(0, digits);
  }
}
