package io.zferry.read;

import io.zferry.options.Framing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Writes records as each kind of transfer leaves them, from IBM's description of the formats. */
enum Transfers {
  RDW(Framing.RDW),
  EXCLUSIVE(Framing.RDW_EXCLUSIVE),
  SPANNED(Framing.RDW),
  BLOCKED(Framing.BDW),
  EXTENDED_BLOCKS(Framing.BDW),
  BLOCKED_AND_SPANNED(Framing.BDW),
  ZOWE(Framing.ZOWE),
  XCOM(Framing.XCOM),
  BARE(Framing.NONE);

  private static final int BLOCK = 120;

  final Framing framing;

  Transfers(Framing framing) {
    this.framing = framing;
  }

  byte[] frame(List<byte[]> records, Random random) {
    List<byte[]> units = new ArrayList<>();
    for (byte[] record : records) {
      switch (this) {
        case ZOWE -> units.add(prefixed(record.length, record));
        case XCOM -> units.add(prefixed(Integer.reverseBytes(record.length << 16), record));
        case EXCLUSIVE -> units.add(prefixed(record.length << 16, record));
        case BARE -> units.add(record);
        case SPANNED, BLOCKED_AND_SPANNED -> units.addAll(segments(record, random));
        default -> units.add(prefixed(record.length + 4 << 16, record));
      }
    }
    return join(framing == Framing.BDW ? blocks(units) : units);
  }

  private static List<byte[]> segments(byte[] record, Random random) {
    List<byte[]> segments = new ArrayList<>();
    for (int at = 0; at < record.length; ) {
      int end = Math.min(record.length, at + 1 + random.nextInt(40));
      int flags = at == 0 ? (end == record.length ? 0 : 1) : end == record.length ? 2 : 3;
      segments.add(prefixed(end - at + 4 << 16 | flags << 8, Arrays.copyOfRange(record, at, end)));
      at = end;
    }
    return segments;
  }

  private List<byte[]> blocks(List<byte[]> units) {
    List<byte[]> blocks = new ArrayList<>();
    for (int first = 0, next = 0; first < units.size(); first = next) {
      int length = 4;
      while (next < units.size() && (next == first || length + units.get(next).length <= BLOCK)) {
        length += units.get(next++).length;
      }
      blocks.add(
          prefixed(
              this == EXTENDED_BLOCKS ? length | 1 << 31 : length << 16,
              join(units.subList(first, next))));
    }
    return blocks;
  }

  private static byte[] prefixed(int word, byte[] bytes) {
    return ByteBuffer.allocate(4 + bytes.length).putInt(word).put(bytes).array();
  }

  static byte[] join(List<byte[]> pieces) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    pieces.forEach(out::writeBytes);
    return out.toByteArray();
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(out)) {
      gzip.write(bytes);
    }
    return out.toByteArray();
  }
}
