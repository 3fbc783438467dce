package io.zferry.benchmarks.database;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A full extract of an account master, in the order of its key. */
final class DrawnMaster {
  static final int LRECL = 100;
  static final String COPYBOOK =
      """
             01 ACCOUNT.
                05 ACCT-ID    PIC 9(10).
                05 CUST-ID    PIC 9(9) COMP.
                05 HOLDER     PIC X(24).
                05 STREET     PIC X(24).
                05 PRODUCT    PIC X(4).
                05 BRANCH     PIC 9(4).
                05 OPENED     PIC 9(8).
                05 BALANCE    PIC S9(13)V99 COMP-3.
                05 CREDIT     PIC S9(9)V99 COMP-3.
                05 INTEREST   PIC S9(13)V99 COMP-3.
      """;
  static final String TOTALS =
      "SELECT count(*) || ' ' || sum(ACCT_ID) || ' ' || (sum(BALANCE) * 100)::HUGEINT FROM ";

  private static final Charset EBCDIC = Charset.forName("IBM037");
  private static final byte[][] WORDS = words();

  private DrawnMaster() {}

  /**
   * Writes one night's extract, and returns what {@link #TOTALS} should give. On the second night,
   * of each 1,000 accounts 6 have a new balance, 2 have closed and 2 are new, at random places.
   */
  static String write(Path file, long rows, boolean second) throws IOException {
    long count = 0;
    long ids = 0;
    long cents = 0;
    ByteBuffer record = ByteBuffer.allocate(LRECL);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 18)) {
      for (long row = 0; row < rows; row++) {
        SplittableRandom random = new SplittableRandom(row);
        int fate = second ? new SplittableRandom(~row).nextInt(1000) : 1000;
        for (long id = 2 * row + (fate < 2 ? 2 : 0);
            id <= 2 * row + (fate == 2 || fate == 3 ? 1 : 0);
            id++) {
          long balance = random.nextLong(10_000_000) + (fate >= 4 && fate < 10 ? 1 : 0);
          draw(record.clear(), random, id, balance);
          out.write(record.array());
          count++;
          ids += id;
          cents += balance;
        }
      }
    }
    return count + " " + ids + " " + cents;
  }

  private static void draw(ByteBuffer record, SplittableRandom random, long id, long balance) {
    zoned(record, id, 10);
    record.putInt(random.nextInt(5_000_000));
    for (int word = 0; word < 6; word++) {
      record.put(WORDS[random.nextInt(WORDS.length)]);
    }
    record.put(WORDS[random.nextInt(20)], 0, 4);
    zoned(record, random.nextInt(900), 4);
    zoned(
        record,
        20_000_101 + random.nextInt(27) * 10_000 + random.nextInt(12) * 100 + random.nextInt(28),
        8);
    packed(record, balance, 8);
    packed(record, random.nextInt(20) * 50_000L, 6);
    packed(record, random.nextInt(100_000), 8);
  }

  private static void zoned(ByteBuffer record, long value, int digits) {
    long left = value;
    for (int at = record.position() + digits - 1; at >= record.position(); at--, left /= 10) {
      record.put(at, (byte) (0xF0 | left % 10));
    }
    record.position(record.position() + digits);
  }

  private static void packed(ByteBuffer record, long value, int bytes) {
    int last = record.position() + bytes - 1;
    record.put(last, (byte) (value % 10 << 4 | 0xC));
    long left = value / 10;
    for (int at = last - 1; at >= record.position(); at--, left /= 100) {
      record.put(at, (byte) (left / 10 % 10 << 4 | left % 10));
    }
    record.position(last + 1);
  }

  /** Words of seven letters and a space. */
  private static byte[][] words() {
    SplittableRandom random = new SplittableRandom(1);
    return Stream.generate(
            () -> (new String(random.ints(7, 'A', 'Z' + 1).toArray(), 0, 7) + " ").getBytes(EBCDIC))
        .limit(500)
        .toArray(byte[][]::new);
  }
}
