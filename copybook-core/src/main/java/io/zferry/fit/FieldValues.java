package io.zferry.fit;

import io.zferry.codec.Codecs;
import io.zferry.codec.NumberCodec;
import io.zferry.decode.FieldValue;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Storage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every value that each field and group of a layout has in a sample. It is for one thread. */
public final class FieldValues {
  private final Layout layout;
  private final CodePage page;
  private final IdentityHashMap<Item, List<Cell>> cells = new IdentityHashMap<>();
  private final IdentityHashMap<Field, NumberCodec> codecs = new IdentityHashMap<>();

  public FieldValues(Layout layout, List<SampledRecord> records, CodePage page) {
    this.layout = layout;
    this.page = page;
    LayoutFit fit = new LayoutFit(layout, page);
    for (int index = 0; index < records.size(); index++) {
      int own = index;
      SampledRecord record = records.get(index);
      fit.visit(
          record,
          (item, at) ->
              cells
                  .computeIfAbsent(item, unseen -> new ArrayList<>())
                  .add(new Cell(record, own, at)));
    }
  }

  public Layout layout() {
    return layout;
  }

  public CodePage page() {
    return page;
  }

  /** The fields that have bytes and a column, in the order written. */
  public List<Field> fields() {
    return fields(layout.walk()).toList();
  }

  public static Stream<Field> fields(Stream<Item> items) {
    return items
        .filter(Field.class::isInstance)
        .map(Field.class::cast)
        .filter(
            field -> field.name().column() != null && field.offset() >= 0 && field.length() > 0);
  }

  public List<Cell> of(Item item) {
    return cells.getOrDefault(item, List.of());
  }

  /** The value of an exact number, if it has one. */
  public Optional<BigDecimal> number(Field field, Cell cell) {
    return FieldValue.number(
        codecs.computeIfAbsent(field, Codecs::number), field, cell.bytes(), cell.at());
  }

  /** A number's digits, or the characters of anything else without the spaces around them. */
  public String text(Item item, Cell cell) {
    if (item instanceof Field field && field.type().isExactNumber()) {
      return number(field, cell).map(BigDecimal::toPlainString).orElse("");
    }
    CodePage own =
        item instanceof Field field && field.storage() instanceof Storage.Text text
            ? text.page()
            : page;
    return new String(cell.bytes(), cell.at(), item.length(), own.charset()).trim();
  }

  /** Whether the bytes are all spaces or X'00'. */
  public boolean isBlank(Item item, Cell cell) {
    return TextCost.of(page).isBlank(cell.bytes(), cell.at(), cell.at() + item.length());
  }
}
