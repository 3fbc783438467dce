package io.zferry.encode;

import io.zferry.batch.Column;
import io.zferry.batch.Words;
import io.zferry.codec.EncodeError;
import io.zferry.error.Reason;
import io.zferry.error.ZferryException;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.options.ReadOption;
import java.util.List;

/**
 * A VARCHAR that is not padded. It is written with all its room, like any other, and what it does
 * not use is cut out of the finished record.
 */
record UnpaddedWriter(Field field, int width, ItemWriter padded) implements ItemWriter {
  @Override
  public RowOffsets write(List<Column> columns, RowOffsets places, WritePass pass) {
    places.buffer.checkLater(() -> places.forEach(row -> cut(places, row)));
    return padded.write(columns, places, pass);
  }

  private void cut(RowOffsets places, int row) {
    int at = places.bases[row] + field.offset();
    int used = Short.BYTES + (int) Words.big(places.buffer.data, at, Short.BYTES) * width;
    if (used > field.length()) {
      places.refuse(
          row,
          field.name(),
          field.picture(),
          () -> Reason.ofValue("NULL", EncodeError.NO_NULL.problem()));
    } else {
      places.buffer.cutOut(at + used, at + field.length());
    }
  }

  /** Refuses one that would move what follows its overlay, or that shares its bytes. */
  static void check(Layout layout) {
    layout
        .walk()
        .filter(
            item ->
                item instanceof Overlays set
                    && (set.end() < layout.length() || set.rules().isEmpty()))
        .flatMap(Item::walk)
        .filter(item -> item instanceof Field && item.slides())
        .findFirst()
        .ifPresent(
            field -> {
              throw ZferryException.setup(
                  "%s is not padded, so it can be written only in an overlay that has %s rules and ends the record",
                  field.firstName().path(), ReadOption.WHEN);
            });
  }
}
