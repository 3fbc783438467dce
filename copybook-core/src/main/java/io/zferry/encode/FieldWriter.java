package io.zferry.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BytesBuilder;
import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.WideColumn;
import io.zferry.codec.Codec;
import io.zferry.codec.Codecs;
import io.zferry.codec.EncodeError;
import io.zferry.codec.TextCodec;
import io.zferry.convert.ConversionErrors;
import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.Field;
import io.zferry.options.ReadOption;
import io.zferry.options.WriteOptions;
import io.zferry.schema.ColumnType;
import io.zferry.text.CellText;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An elementary item: one call of its codec writes it in every row. */
final class FieldWriter implements ItemWriter {
  private final Field field;
  private final Codec codec;
  private final boolean truncate;
  private final boolean blankNulls;

  FieldWriter(Field field, WriteOptions options) {
    this.field = field;
    codec = Codecs.of(field);
    boolean text = field.type().kind() == ColumnType.Kind.TEXT;
    truncate = text && options.truncate();
    blankNulls = text && options.blankNulls();
  }

  @Override
  public RowOffsets write(List<Column> columns, RowOffsets places, WritePass pass) {
    Column values =
        blankNulls && columns.get(0).nullCount() > 0 ? blanked(columns.get(0)) : columns.get(0);
    RowOffsets written = pass == WritePass.WRITE ? places : differing(values, places);
    if (pass == WritePass.CHECK) {
      written.forEach(
          row ->
              refuse(
                  values,
                  places,
                  row,
                  Message.of(
                      "disagrees with the value of another overlay of these bytes. Leave one of them NULL, or leave it out with %s",
                      ReadOption.OMIT)));
    } else {
      places.buffer.repairs += pass == WritePass.REPAIR && !written.isEmpty() ? 1 : 0;
      codec.encode(
          values,
          places.buffer.data,
          written.bases,
          field.offset(),
          (row, why) -> retryOrReject(values, places, row, why));
    }
    return places;
  }

  private static Column blanked(Column texts) {
    Column copy = texts.select(IntStream.range(0, texts.size()).toArray(), texts.size());
    copy.reset(texts.size());
    return copy;
  }

  private void retryOrReject(Column values, RowOffsets places, int row, EncodeError why) {
    EncodeError rest = why;
    if (values instanceof BytesColumn texts
        && (why == EncodeError.UNMAPPED || why == EncodeError.TOO_LONG)) {
      // Some systems save an accent apart from its letter, and code pages have them as one.
      String composed = Normalizer.normalize(texts.text(row), Normalizer.Form.NFC);
      boolean wellFormed = Arrays.equals(texts.text(row).getBytes(UTF_8), texts.bytes(row));
      rest = wellFormed ? writeText(composed, places, row) : EncodeError.UNMAPPED;
      rest = rest == EncodeError.TOO_LONG && truncate ? cut(composed, places, row) : rest;
    }
    if (rest != null) {
      refuse(values, places, row, rest.problem());
    }
  }

  /** Writes as many whole characters as fit. */
  private @Nullable EncodeError cut(String text, RowOffsets places, int row) {
    int[] characters = text.codePoints().limit(field.length()).toArray();
    int fitting = 0;
    for (int tooMany = characters.length + 1; tooMany - fitting > 1; ) {
      int tried =
          fitting == 0 && tooMany > characters.length ? characters.length : (fitting + tooMany) / 2;
      if (writeText(new String(characters, 0, tried), places, row) == EncodeError.TOO_LONG) {
        tooMany = tried;
      } else {
        fitting = tried;
      }
    }
    return writeText(new String(characters, 0, fitting), places, row);
  }

  private @Nullable EncodeError writeText(String text, RowOffsets places, int row) {
    BytesBuilder one = new BytesBuilder();
    one.add(text);
    @Nullable EncodeError[] fault = new EncodeError[1];
    codec.encode(
        one.build(),
        places.buffer.data,
        new int[] {places.bases[row]},
        field.offset(),
        (unused, why) -> fault[0] = why);
    return fault[0];
  }

  /** The rows in which the field's bytes do not read as its value. */
  private RowOffsets differing(Column values, RowOffsets places) {
    int[] rows = places.rows();
    int[] starts = Arrays.stream(rows).map(row -> places.bases[row]).toArray();
    BitSet bad = new BitSet();
    Column read = codec.decode(places.buffer.data, starts, field.offset(), rows.length, bad);
    BitSet differs = new BitSet();
    for (int i = 0; i < rows.length; i++) {
      differs.set(rows[i], bad.get(i) || !same(values, rows[i], read, i));
    }
    return places.where(differs::get);
  }

  private boolean same(Column values, int row, Column read, int other) {
    if (values.isNull(row) || read.isNull(other)) {
      return values.isNull(row) == read.isNull(other);
    } else if (values instanceof LongColumn longs) {
      return longs.values()[row] == ((LongColumn) read).values()[other];
    } else if (values instanceof WideColumn wide) {
      return wide.unscaled(row).equals(((WideColumn) read).unscaled(other));
    } else if (values instanceof DoubleColumn doubles) {
      return doubles.values()[row] == ((DoubleColumn) read).values()[other];
    }
    BytesColumn wanted = (BytesColumn) values;
    BytesColumn found = (BytesColumn) read;
    int start = wanted.starts()[row];
    int end = start + wanted.lengths()[row];
    while (codec instanceof TextCodec && end > start && wanted.data()[end - 1] == ' ') {
      end--;
    }
    int at = found.starts()[other];
    return Arrays.equals(wanted.data(), start, end, found.data(), at, at + found.lengths()[other]);
  }

  private void refuse(Column values, RowOffsets places, int row, Message problem) {
    places.refuse(
        row, field.name(), field.picture(), () -> Reason.ofValue(spell(values, row), problem));
  }

  private String spell(Column values, int row) {
    if (values.isNull(row)) {
      return "NULL";
    }
    String text = CellText.of(field.type(), values, row);
    return values instanceof BytesColumn ? ConversionErrors.quoted(text) : text;
  }
}
