package io.zferry.journal.entry;

import io.zferry.error.ZferryException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;

/** One journal entry in the format RJNE0200. Its displacements count from its own start. */
public final class JournalEntry {
  public static final int NAME_BYTES = 10;
  public static final int TYPE_BYTES = 2;

  static final int HEADER = 219;

  private static final int TO_INDICATORS = 4;
  private static final int TO_DATA = 8;
  private static final int SEQUENCE = 24;
  private static final int TIME = 32;
  private static final int RECORD_NUMBER = 56;
  private static final int CYCLE = 64;
  private static final int KIND = 98;
  private static final int JOB = 101;
  private static final int FILE = 157;
  private static final int LIBRARY = 167;
  private static final int USER = 187;
  private static final int FLAGS = 218;
  private static final int LENGTH_DIGITS = 5;
  private static final int EBCDIC_ZERO = 0xF0;
  private static final int DATA_PREFIX = 16;
  private static final int INCOMPLETE = 0x20;
  private static final int MINIMISED = 0x08 | 0x02;
  private static final long MICROS_AT_2000 = 946_684_800_000_000L;

  private final ByteBuffer bytes;
  private final Charset charset;
  private final String kind;
  private final Effect effect;

  JournalEntry(ByteBuffer bytes, Charset charset) {
    this.bytes = bytes;
    this.charset = charset;
    kind = text(KIND, 1 + TYPE_BYTES);
    effect = Effect.of(kind, bytes.getLong(CYCLE) != 0);
  }

  ByteBuffer bytes() {
    return bytes.duplicate();
  }

  public int length() {
    return bytes.limit();
  }

  /** Unsigned. */
  public long sequence() {
    return bytes.getLong(SEQUENCE);
  }

  /** The clock's reading since 1970. It stands at 2^63 in 2000, and a microsecond is 2^12. */
  public long micros() {
    return MICROS_AT_2000 + ((bytes.getLong(TIME) ^ Long.MIN_VALUE) >> 12);
  }

  public long recordNumber() {
    return bytes.getLong(RECORD_NUMBER);
  }

  /** The commit cycle, or 0 outside commitment control. */
  public long cycle() {
    return bytes.getLong(CYCLE);
  }

  /** The journal code and then the entry type, such as RUP. */
  public String kind() {
    return kind;
  }

  public Effect effect() {
    return effect;
  }

  /** Whether its image is one that a rollback takes away, and so was never committed. */
  public boolean undoes() {
    return kind().equals("RBR") || kind().equals("RDR");
  }

  /** Puts the bytes of the entry type, the user profile and the job's name. */
  public void putNames(ByteBuffer into) {
    int start = bytes.arrayOffset();
    into.put(bytes.array(), start + KIND + 1, TYPE_BYTES)
        .put(bytes.array(), start + USER, NAME_BYTES)
        .put(bytes.array(), start + JOB, NAME_BYTES);
  }

  public String file() {
    return text(FILE, NAME_BYTES).strip();
  }

  public String library() {
    return text(LIBRARY, NAME_BYTES).strip();
  }

  /** Whether {@link #image} can give the row. */
  public boolean hasWholeImage() {
    return (bytes.get(FLAGS) & (MINIMISED | INCOMPLETE)) == 0;
  }

  /** The whole row, or no bytes where the entry has none. */
  public ByteBuffer image() {
    int flags = bytes.get(FLAGS);
    if ((flags & MINIMISED) != 0) {
      throw ZferryException.data(
          "it holds only the bytes that changed. To journal whole rows, run CHGJRN JRNRCV(*GEN) MINENTDTA(*NONE).");
    }
    if ((flags & INCOMPLETE) != 0) {
      throw ZferryException.data("the system marks its data as incomplete.");
    }
    int at = bytes.getInt(TO_DATA);
    if (at == 0) {
      return bytes.slice(0, 0);
    }
    ByteBuffer digits = part(at, LENGTH_DIGITS);
    int length = 0;
    while (digits.hasRemaining()) {
      int digit = Byte.toUnsignedInt(digits.get()) - EBCDIC_ZERO;
      if (digit < 0 || digit > 9) {
        throw ZferryException.data("the length of its data is not a number.");
      }
      length = 10 * length + digit;
    }
    return part(at + DATA_PREFIX, length);
  }

  /** A character for each column, or none where no column can be null. */
  public ByteBuffer nullIndicators() {
    int at = bytes.getInt(TO_INDICATORS);
    return at == 0 ? bytes.slice(0, 0) : part(at + Integer.BYTES, part(at, Integer.BYTES).getInt());
  }

  private ByteBuffer part(int at, int length) {
    if (at < HEADER || length < 0 || length > bytes.limit() - at) {
      throw ZferryException.data("a part of it lies past its end.");
    }
    return bytes.slice(at, length);
  }

  private String text(int at, int length) {
    return new String(bytes.array(), bytes.arrayOffset() + at, length, charset);
  }

  /** Overwrites all that is specific to the entry, so that it has no row that could be read. */
  public void eraseData() {
    int at = bytes.getInt(TO_DATA);
    if (at >= HEADER && at < length()) {
      Arrays.fill(
          bytes.array(), bytes.arrayOffset() + at, bytes.arrayOffset() + length(), (byte) 0);
    }
  }
}
