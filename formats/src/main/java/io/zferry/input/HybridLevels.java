package io.zferry.input;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;

/**
 * Parquet's runs of repeated and bit-packed numbers, which hold levels and dictionary indexes.
 * parquet-java's own decoder gives one number a call, and makes arrays for each run.
 */
final class HybridLevels {
  private static final int GROUP = 8;

  private final InputStream in;
  private final int width;
  private final BytePacker packer;
  private byte[] packed = new byte[0];
  private int[] unpacked = new int[0];
  private boolean repeats;
  private int repeated;
  private int next;
  private int end;

  HybridLevels(InputStream in, int width) {
    this.in = in;
    this.width = width;
    packer = Packer.LITTLE_ENDIAN.newBytePacker(width);
  }

  /** The levels of a version 1 page, which state their length unless they are all zero. */
  static HybridLevels ofLength(ByteBufferInputStream page, int most) throws IOException {
    return of(page.sliceStream(most == 0 ? 0 : BytesUtils.readIntLittleEndian(page)), most);
  }

  static HybridLevels of(InputStream in, int most) {
    return new HybridLevels(in, BytesUtils.getWidthFromMaxInt(most));
  }

  void read(int[] into, int from, int count) throws IOException {
    for (int done = 0; done < count; ) {
      if (next == end) {
        startRun();
      }
      int taken = Math.min(count - done, end - next);
      if (repeats) {
        Arrays.fill(into, from + done, from + done + taken, repeated);
      } else {
        System.arraycopy(unpacked, next, into, from + done, taken);
      }
      next += taken;
      done += taken;
    }
  }

  private void startRun() throws IOException {
    next = 0;
    if (width == 0) {
      repeats = true;
      end = Integer.MAX_VALUE;
      return;
    }
    int header = BytesUtils.readUnsignedVarInt(in);
    repeats = (header & 1) == 0;
    end = header >>> 1;
    if (repeats) {
      repeated = BytesUtils.readIntLittleEndianPaddedOnBitWidth(in, width);
      return;
    }
    int groups = end;
    // Some writers leave out the last group's padding.
    if ((groups - 1L) * width >= in.available()) {
      throw new EOFException("a page ends inside its values");
    }
    end = groups * GROUP;
    if (end > unpacked.length) {
      unpacked = new int[end];
      packed = new byte[groups * width];
    }
    in.readNBytes(packed, 0, groups * width);
    ByteBuffer bytes = ByteBuffer.wrap(packed);
    for (int group = 0; group < groups; group++) {
      packer.unpack8Values(bytes, group * width, unpacked, group * GROUP);
    }
  }
}
