package io.zferry.database.source;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.batch.WideColumn;
import io.zferry.layout.Mask;
import io.zferry.masking.FieldMasker;
import io.zferry.masking.ValueMasker;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Masks the columns of a query's batches in place, for one thread. */
public final class BatchMasker {
  private final SourceMasks masks;
  private final List<ColumnPart> parts;
  private final Map<Mask, ValueMasker> maskers = new EnumMap<>(Mask.class);

  public BatchMasker(SourceMasks masks, List<ColumnPart> parts) {
    this.masks = masks;
    this.parts = parts;
  }

  /**
   * Masks a batch.
   *
   * @param unread the values that could not be read
   * @return those that still cost their rows and those that could not be masked, in the rows'
   *     order. Each is NULL, and no reason quotes a masked column
   */
  public List<BadRow> mask(StructColumn batch, List<BadRow> unread) {
    if (masks.done().fields().isEmpty()) {
      return unread;
    }
    List<BadRow> bad = new ArrayList<>();
    for (BadRow each : unread) {
      SourceColumn column = each.value().column();
      if (masks.of(column) != Mask.REDACT) {
        bad.add(
            masks.hides(column)
                ? new BadRow(each.row(), new BadValue(column, each.value().reason().withoutData()))
                : each);
      }
    }
    for (int part = 0; part < parts.size(); part++) {
      SourceColumn source = parts.get(part).source();
      if (masks.hides(source)) {
        mask(source, batch.fields().get(part), bad);
      }
    }
    bad.sort(Comparator.comparingInt(BadRow::row));
    return bad;
  }

  private void mask(SourceColumn source, Column values, List<BadRow> bad) {
    Mask mask = masks.of(source);
    ValueMasker masker =
        maskers.computeIfAbsent(
            mask, first -> new ValueMasker(mask == Mask.TOKEN ? masks.rules().tokens() : null));
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        continue;
      }
      if (mask == Mask.REDACT) {
        values.setNull(row);
      } else if (!replace(masker, values, row)) {
        values.setNull(row);
        bad.add(
            new BadRow(row, new BadValue(source, FieldMasker.refusal(SourceMasks.nameOf(source)))));
      }
    }
  }

  private static boolean replace(ValueMasker masker, Column values, int row) {
    if (values instanceof LongColumn numbers) {
      numbers.values()[row] = masker.number(numbers.values()[row]);
      return true;
    } else if (values instanceof WideColumn numbers) {
      BigInteger masked = masker.number(numbers.unscaled(row));
      numbers.high()[row] = masked.shiftRight(Long.SIZE).longValue();
      numbers.low()[row] = masked.longValue();
      return true;
    }
    BytesColumn texts = (BytesColumn) values;
    return masker.text(texts.data(), texts.starts()[row], texts.lengths()[row]);
  }
}
