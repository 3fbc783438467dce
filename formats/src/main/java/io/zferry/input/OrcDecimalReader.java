package io.zferry.input;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.batch.WideColumn;
import io.zferry.batch.Words;
import io.zferry.codec.Int128;
import io.zferry.schema.ColumnType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.reader.StripePlanner;
import org.jspecify.annotations.Nullable;

/** Decimals: each unscaled value is a signed varint, and a second stream has its own scale. */
final class OrcDecimalReader extends OrcReader {
  private static final long CONTINUATIONS = 0x8080808080808080L;
  private static final int BUFFER_BYTES = 4096;

  /** The words of the longest varint. */
  private static final int AHEAD = 3 * Long.BYTES;

  private final ColumnType type;
  private final Column column;
  private final Int128 number = new Int128();
  private final byte[] buffer = new byte[BUFFER_BYTES + AHEAD];
  private InputStream data = InputStream.nullInputStream();
  private @Nullable IntegerReader scales;
  private int at;
  private int limit;

  OrcDecimalReader(TypeDescription orc) {
    super(orc);
    type = ColumnType.decimal(orc.getPrecision(), orc.getScale());
    column = type.kind() == ColumnType.Kind.WIDE_DECIMAL ? new WideColumn() : new LongColumn();
  }

  @Override
  ColumnType type() {
    return type;
  }

  @Override
  void start(StripePlanner stripe) throws IOException {
    super.start(stripe);
    data = stream(stripe, OrcProto.Stream.Kind.DATA);
    scales = integers(stripe, OrcProto.Stream.Kind.SECONDARY, true);
    at = 0;
    limit = 0;
  }

  @Override
  Column read(int count) throws IOException {
    readNulls(count);
    column.reset(count);
    if (column instanceof WideColumn wide) {
      readWide(wide, requireNonNull(scales));
    } else {
      readNarrow((LongColumn) column, requireNonNull(scales));
    }
    requireInStream();
    return column;
  }

  private void readNarrow(LongColumn narrow, IntegerReader stated) throws IOException {
    long[] values = narrow.values();
    boolean[] nulls = nulls();
    int scale = type.scale();
    for (int row = 0; row < narrow.size(); row++) {
      if (nulls[row]) {
        narrow.setNull(row);
        continue;
      }
      long own = stated.next();
      long word = Words.little(buffer, at);
      long ends = ~word & CONTINUATIONS;
      if (ends != 0 && own == scale && limit - at >= Long.BYTES) {
        at += (Long.numberOfTrailingZeros(ends) >>> 3) + 1;
        long zigzag = gather(word & (ends ^ ends - 1));
        values[row] = zigzag >>> 1 ^ -(zigzag & 1);
      } else {
        next(own);
        if (!number.fitsLong()) {
          throw misfit();
        }
        values[row] = number.low();
      }
    }
  }

  private void readWide(WideColumn wide, IntegerReader stated) throws IOException {
    boolean[] nulls = nulls();
    for (int row = 0; row < wide.size(); row++) {
      if (nulls[row]) {
        wide.setNull(row);
      } else {
        next(stated.next());
        wide.high()[row] = number.high();
        wide.low()[row] = number.low();
      }
    }
  }

  /** Reads any value, and brings it to the column's scale. Other writers drop trailing zeros. */
  private void next(long scale) throws IOException {
    if (limit - at < AHEAD) {
      fill();
    }
    long low = 0;
    long high = 0;
    long ends = 0;
    for (int words = 0; ends == 0; words++) {
      long word = Words.little(buffer, at);
      ends = ~word & CONTINUATIONS;
      at += Math.min(Long.BYTES, (Long.numberOfTrailingZeros(ends) >>> 3) + 1);
      long bits = gather(word & (ends ^ ends - 1));
      if (words == 0) {
        low = bits;
      } else if (words == 1) {
        low |= bits << 56;
        high = bits >>> 8;
      } else if (ends == 0 || bits >>> 16 != 0) {
        throw misfit();
      } else {
        high |= bits << 48;
      }
    }
    long sign = -(low & 1);
    number.set(high >>> 1 ^ sign, (high << 63 | low >>> 1) ^ sign);
    if (scale > type.scale() || scale < -ColumnType.MAX_PRECISION) {
      throw misfit();
    }
    for (long missing = type.scale() - scale; missing > 0; missing--) {
      if ((number.high() ^ sign) >= Long.MAX_VALUE / 10) {
        throw misfit();
      }
      number.append(10, 0);
    }
  }

  /** Joins the low seven bits of each byte. */
  private static long gather(long word) {
    long pairs = word & 0x007F007F007F007FL | word >>> 1 & 0x3F803F803F803F80L;
    long fours = pairs & 0x00003FFF00003FFFL | pairs >>> 2 & 0x0FFFC0000FFFC000L;
    return fours & 0x0FFFFFFFL | fours >>> 4 & 0x00FFFFFFF0000000L;
  }

  private void fill() throws IOException {
    requireInStream();
    System.arraycopy(buffer, at, buffer, 0, limit - at);
    limit -= at;
    at = 0;
    limit += data.readNBytes(buffer, limit, BUFFER_BYTES - limit);
  }

  private void requireInStream() throws EOFException {
    if (at > limit) {
      throw new EOFException("a column of decimals ends too soon");
    }
  }

  private IOException misfit() {
    return new IOException("it has a value that does not fit its type, " + type.label());
  }
}
