package io.zferry.encode;

import io.zferry.batch.Column;
import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.Words;
import io.zferry.codec.Codecs;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Gives a field that has no value what INITIALIZE would: zero in a number, and spaces in text. */
final class BlankWriter implements ItemWriter {
  private final int offset;

  /** Empty where the spaces that a record starts as will do. */
  private final byte[] blank;

  BlankWriter(Field field, CodePage page) {
    offset = field.offset();
    boolean spaces = field.storage() instanceof Storage.Text text && text.page().equals(page);
    ColumnBuilder value = new ColumnBuilder(field.type());
    switch (field.type().kind()) {
      case TEXT -> value.addText("");
      case BYTES -> value.addBytes(new byte[field.length()]);
      case DATE, TIMESTAMP -> value.addNull();
      default -> value.addLong(0);
    }
    blank = spaces ? new byte[0] : bytesOf(field, value);
  }

  /** The bytes of the one value that a builder holds, or none if it does not fit the field. */
  static byte[] bytesOf(Field field, ColumnBuilder value) {
    byte[] bytes = new byte[field.length() + Words.SLACK];
    BitSet failedRows = new BitSet();
    Codecs.of(field).encode(value.build(), bytes, new int[1], 0, (row, why) -> failedRows.set(row));
    return Arrays.copyOf(bytes, failedRows.isEmpty() ? field.length() : 0);
  }

  @Override
  public RowOffsets write(List<Column> columns, RowOffsets places, WritePass pass) {
    if (pass == WritePass.WRITE && blank.length > 0) {
      places.forEach(
          row ->
              System.arraycopy(
                  blank, 0, places.buffer.data, places.bases[row] + offset, blank.length));
    }
    return places;
  }
}
