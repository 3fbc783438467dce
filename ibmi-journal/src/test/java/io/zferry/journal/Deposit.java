package io.zferry.journal;

import com.ibm.as400.access.AS400Text;
import com.ibm.as400.access.AS400UnsignedBin8;
import io.zferry.journal.landing.QualifiedName;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** A journal entry, which writes itself field by field as IBM's table for RJNE0200 lists them. */
public record Deposit(
    long sequence,
    String kind,
    QualifiedName file,
    long recordNumber,
    long cycle,
    int flags,
    byte[] image,
    byte[] indicators) {
  private static final Instant START = Instant.parse("2026-03-01T12:00:00.000001Z");

  public Instant time() {
    return START.plusSeconds(sequence % 1000);
  }

  byte[] bytes(boolean last) {
    int indicatorsAt = 240;
    int dataAt = (indicatorsAt + 4 + indicators.length + 15) / 16 * 16;
    int length = dataAt + 16 + image.length;
    ByteBuffer entry = ByteBuffer.allocate(last ? length : (length + 15) / 16 * 16);
    entry.putInt(last ? 0 : entry.capacity()).putInt(indicators.length == 0 ? 0 : indicatorsAt);
    entry.putInt(dataAt).putInt(0).putInt(0).putInt(0).putLong(sequence);
    long micros = Duration.between(Instant.parse("2000-01-01T00:00:00Z"), time()).toNanos() / 1000;
    entry.put(new AS400UnsignedBin8().toBytes(BigInteger.valueOf(micros).shiftLeft(12).setBit(63)));
    entry.putLong(1).putLong(77).putLong(recordNumber).putLong(cycle).putInt(0).put(new byte[22]);
    entry.put(Images.text(kind, 3)).put(Images.text("NIGHTJOB  QUSER     123456POST", 56));
    entry.put(Images.text(file.name(), 10)).put(Images.text(file.library(), 10));
    entry.put(Images.text(file.name(), 10)).put(Images.text("TELLER", 10)).put(new byte[10]);
    entry.put(Images.text("0SYSTEM1 00", 11)).put((byte) flags);
    entry.position(indicatorsAt).putInt(indicators.length).put(indicators);
    entry
        .position(dataAt)
        .put(new AS400Text(5, 37).toBytes(String.format(Locale.ROOT, "%05d", image.length)));
    return entry.position(dataAt + 16).put(image).array();
  }

  /** A buffer of the given size, with as many entries as fit. */
  public static byte[] buffer(List<Deposit> entries, int size) {
    int count = 0;
    for (int used = 64; count < entries.size(); count++) {
      used += entries.get(count).bytes(false).length;
      if (used > size) {
        break;
      }
    }
    ByteBuffer buffer = ByteBuffer.allocate(size).position(64);
    for (int i = 0; i < count; i++) {
      buffer.put(entries.get(i).bytes(i == count - 1));
    }
    int returned = buffer.position();
    String continuation =
        count == entries.size()
            ? "0"
            : String.format(
                Locale.ROOT, "1%-10s%-10s%020d", "RCV", "JRN", entries.get(count).sequence);
    buffer.position(0).putInt(returned).putInt(count == 0 ? 0 : 64).putInt(count);
    return buffer.put(Images.text(continuation, 41)).array();
  }
}
