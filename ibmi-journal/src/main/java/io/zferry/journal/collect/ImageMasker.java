package io.zferry.journal.collect;

import io.zferry.database.jdbc.BitData;
import io.zferry.error.ZferryException;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.TableLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Mask;
import io.zferry.layout.Storage;
import io.zferry.masking.ColumnMasks;
import io.zferry.masking.FieldMasker;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Masks the images of one layout's rows in place. */
final class ImageMasker {
  private final TableLayout layout;
  private final int imageBytes;
  private final int leastBytes;
  private final List<Field> fields = new ArrayList<>();
  private final List<FieldMasker> maskers = new ArrayList<>();

  /** Refuses a mask that does not suit its column. */
  ImageMasker(TableLayout layout, ColumnMasks rules, BitData bitData) {
    this.layout = layout;
    int offset = 0;
    int least = 0;
    for (FileColumn column : layout.columns()) {
      Field field =
          column
              .field(column.name(), offset, null, bitData)
              .withMask(layout.masks().of(column.name()));
      if (field.mask() != Mask.NONE) {
        fields.add(field);
        maskers.add(
            field.mask().replaces() ? FieldMasker.of(field, rules::tokens) : ImageMasker::erase);
      }
      offset = field.end();
      // The unused room of a varying column at the end may be left off.
      least = field.storage() instanceof Storage.Varying ? field.offset() + Short.BYTES : offset;
    }
    imageBytes = offset;
    leastBytes = least;
  }

  private static boolean erase(byte[] data, int at, int length) {
    Arrays.fill(data, at, at + length, (byte) 0);
    return true;
  }

  boolean fits(int length) {
    return length >= leastBytes && length <= imageBytes;
  }

  void mask(byte[] data, int start, int length) {
    for (int index = 0; index < fields.size(); index++) {
      Field field = fields.get(index);
      if (!maskers
          .get(index)
          .mask(data, start + field.offset(), Math.min(field.end(), length) - field.offset())) {
        throw ZferryException.data("%s", FieldMasker.refusal(field.name()).message());
      }
    }
  }

  /**
   * A stream that masks a snapshot's rows on their way to another. It holds back a part of a row.
   */
  OutputStream filter(OutputStream out) {
    ByteBuffer row = ByteBuffer.allocate(layout.rowBytes());
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int count) throws IOException {
        for (int done = 0; done < count; ) {
          int taken = Math.min(row.remaining(), count - done);
          row.put(bytes, from + done, taken);
          done += taken;
          if (!row.hasRemaining()) {
            mask(row.array(), 0, imageBytes);
            out.write(row.clear().array());
          }
        }
      }
    };
  }
}
