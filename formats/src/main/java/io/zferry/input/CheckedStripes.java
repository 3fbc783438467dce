package io.zferry.input;

import io.zferry.format.columnar.FileChecksums;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.FSInputStream;

/**
 * A file whose stripes or row groups are each held against their checksum before any byte is handed
 * on.
 */
final class CheckedStripes extends FSInputStream {
  private final RowFile file;
  private final SeekingStream in;
  private final NavigableMap<Long, Checked> stripes = new TreeMap<>();
  private byte[] held = new byte[0];
  private long heldOffset = -1;

  /** A stripe or row group, as the footer describes it. */
  record Stripe(long offset, long length, long rows) {}

  private record Checked(long length, String crc32c) {}

  CheckedStripes(RowFile file) {
    this.file = file;
    in = new SeekingStream(file);
  }

  /**
   * Checks the footer, and from now on each stripe, against the value of {@link FileChecksums#KEY}.
   */
  void expect(String stated, TableSchema schema, List<Stripe> all) throws IOException {
    int digits = FileChecksums.DIGITS;
    // A tool that joins files copies the checksums of one of them.
    if (stated.length() < digits * (all.size() + 1)) {
      return;
    }
    if (!stated.endsWith(FileChecksums.ofFooter(schema, all.stream().map(Stripe::rows).toList()))
        || all.stream().anyMatch(stripe -> stripe.length > file.size())) {
      throw damaged("its footer");
    }
    for (int i = 0; i < all.size(); i++) {
      stripes.put(
          all.get(i).offset,
          new Checked(all.get(i).length, stated.substring(i * digits, (i + 1) * digits)));
    }
  }

  static IOException damaged(String part) {
    return new IOException(
        "the checksum of " + part + " is wrong, so the file is damaged. Copy or write it again.");
  }

  @Override
  public int read(long from, byte[] bytes, int offset, int length) throws IOException {
    Map.Entry<Long, Checked> found = stripes.floorEntry(from);
    if (found == null || from >= found.getKey() + found.getValue().length) {
      return in.read(from, bytes, offset, length);
    }
    if (heldOffset != found.getKey()) {
      hold(found.getKey(), found.getValue());
    }
    int start = (int) (from - heldOffset);
    int count = Math.min(length, held.length - start);
    System.arraycopy(held, start, bytes, offset, count);
    return count;
  }

  private void hold(long offset, Checked stripe) throws IOException {
    heldOffset = -1;
    held = new byte[Math.toIntExact(stripe.length)];
    in.readFully(offset, held);
    CRC32C crc = new CRC32C();
    crc.update(held);
    if (!FileChecksums.digits(crc).equals(stripe.crc32c)) {
      throw damaged("the rows at byte " + offset);
    }
    heldOffset = offset;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    long from = in.getPos();
    int count = read(from, bytes, offset, length);
    in.seek(from + Math.max(0, count));
    return count;
  }

  @Override
  public void seek(long to) throws IOException {
    in.seek(to);
  }

  @Override
  public long getPos() {
    return in.getPos();
  }

  @Override
  public boolean seekToNewSource(long to) {
    return false;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
