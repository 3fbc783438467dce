package io.zferry.zos.ship;

import io.zferry.checksum.Crc32c;
import io.zferry.error.ZferryException;
import io.zferry.options.Framing;
import io.zferry.zos.host.HostDataset;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Fills buffers with a dataset's whole records, each after its length unless they are fixed. */
final class RecordFramer {
  private static final int PREFIX = 4;
  private static final int GROWTH = 8;

  // The checksums are computed while the bytes are still in the processor's cache.
  private static final int SUM_EVERY = 16 << 10;

  // Two CRCs on different polynomials give 64 bits, for far less CPU time than a digest.
  private int wholeCrc32c;
  private final CRC32 wholeCrc32 = new CRC32();
  private final CRC32C partCrc32c = new CRC32C();
  private final HostDataset dataset;
  private final Framing framing;
  private final int prefix;
  private int pending;
  private long records;
  private long start;
  private long end;

  RecordFramer(HostDataset dataset, Framing framing) {
    this.dataset = dataset;
    this.framing = framing;
    prefix = framing == Framing.FIXED ? 0 : PREFIX;
    pending = dataset.next();
  }

  boolean hasMore() {
    return pending >= 0;
  }

  /** The records that the last fill took. */
  long records() {
    return records;
  }

  int partCrc32c() {
    return (int) partCrc32c.getValue();
  }

  long partOffset() {
    return start;
  }

  /** The checksum of all that has been filled. */
  String checksum() {
    return HexFormat.of().toHexDigits((long) wholeCrc32c << Integer.SIZE | wholeCrc32.getValue());
  }

  /**
   * Takes as many records as fit in {@code size} bytes, or one longer record. Returns the offered
   * buffer, flipped, or a larger one if they need it.
   */
  ByteBuffer fill(ByteBuffer offered, int size) {
    int most = Math.max(size, prefix + pending);
    ByteBuffer part = offered.clear().limit(Math.min(most, offered.capacity()));
    partCrc32c.reset();
    records = 0;
    start = end;
    while (pending >= 0 && prefix + pending <= most - part.position()) {
      if (prefix + pending > part.remaining()) {
        part =
            ByteBuffer.allocate((int) Math.min(most, (long) GROWTH * part.capacity()))
                .put(part.flip());
      }
      int from = part.position();
      copyRecords(part, from + SUM_EVERY);
      int length = part.position() - from;
      wholeCrc32.update(part.array(), from, length);
      partCrc32c.update(part.array(), from, length);
    }
    end += part.position();
    wholeCrc32c = Crc32c.join(wholeCrc32c, partCrc32c(), part.position());
    return part.flip();
  }

  private void copyRecords(ByteBuffer part, int enough) {
    byte[] record = dataset.record();
    int length = pending;
    for (;
        length >= 0 && part.position() < enough && prefix + length <= part.remaining();
        length = dataset.next()) {
      if (framing == Framing.ZOWE) {
        part.putInt(length);
      } else if (framing == Framing.RDW
          ? length + PREFIX > HostDataset.LONGEST_BLOCK
          : length != dataset.lrecl()) {
        throw ZferryException.setup(
            dataset.place()
                + " has "
                + length
                + " bytes, which does not fit RECFM="
                + dataset.recfm()
                + " and LRECL="
                + dataset.lrecl()
                + ". If its records vary in length, as VSAM's may, code FRAMING=ZOWE.");
      } else if (framing == Framing.RDW) {
        part.putInt((length + PREFIX) << Short.SIZE);
      }
      part.put(record, 0, length);
      records++;
    }
    pending = length;
  }
}
