package io.zferry.codec;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.batch.WideColumn;
import io.zferry.schema.ColumnType;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * An exact number. {@link #parse} knows every form of a storage. A subclass may add a loop for the
 * common form, which hands each other row to {@link #decodeRow}.
 */
public abstract class NumberCodec implements Codec {
  /** Sign nibbles as bit sets: A to F are signs, and B and D are minus. */
  static final int SIGNS = 0xFC00;

  static final int MINUS_SIGNS = 1 << 0xB | 1 << 0xD;

  final int length;

  /** The largest value of a 64-bit column. */
  final long most;

  private final long least;
  private final int trailingZeros;
  private final boolean wide;
  private final Int128 number = new Int128();
  private final LongColumn longs = new LongColumn();
  private final WideColumn wides = new WideColumn();

  NumberCodec(int length, int scale, ColumnType type) {
    this.length = length;
    trailingZeros = Math.max(0, -scale);
    wide = type.kind() == ColumnType.Kind.WIDE_DECIMAL;
    boolean decimal = type.kind() == ColumnType.Kind.DECIMAL;
    most = decimal ? Digits.nines(type.precision()) : Long.MAX_VALUE;
    least = decimal ? -most : Long.MIN_VALUE;
  }

  /** Reads the stored digits and sign into {@code into}, which starts at zero. */
  abstract NumberStatus parse(byte[] data, int at, Int128 into);

  /** Fills a 64-bit column that needs no scaling. */
  void decodeLongs(byte[] data, int[] starts, int offset, LongColumn column, BitSet bad) {
    decodeRows(data, starts, offset, column, bad);
  }

  /** Reads one field. Where it has a value, {@link #number} then holds it, unscaled. */
  public final NumberStatus read(byte[] data, int at) {
    number.set(0, 0);
    NumberStatus reading = parse(data, at, number);
    if (!reading.hasValue()) {
      return reading;
    }
    for (int i = 0; i < trailingZeros; i++) {
      number.append(10, 0);
    }
    boolean fits = wide || number.fitsLong() && number.low() >= least && number.low() <= most;
    return fits ? reading : NumberStatus.TOO_LARGE;
  }

  public final Int128 number() {
    return number;
  }

  @Override
  public final Column decode(byte[] data, int[] starts, int offset, int count, BitSet bad) {
    Column column = wide ? wides : longs;
    column.reset(count);
    if (wide || trailingZeros > 0) {
      decodeRows(data, starts, offset, column, bad);
    } else {
      decodeLongs(data, starts, offset, longs, bad);
    }
    return column;
  }

  @Override
  public final String explain(byte[] data, int at) {
    return read(data, at).fault();
  }

  private void decodeRows(byte[] data, int[] starts, int offset, Column column, BitSet bad) {
    for (int row = 0; row < column.size(); row++) {
      decodeRow(data, starts[row] + offset, row, bad);
    }
  }

  final void decodeRow(byte[] data, int at, int row, BitSet bad) {
    Column column = wide ? wides : longs;
    NumberStatus reading = read(data, at);
    if (!reading.hasValue()) {
      column.setNull(row);
      if (reading != NumberStatus.EMPTY) {
        bad.set(row);
      }
      return;
    }
    if (wide) {
      wides.high()[row] = number.high();
      wides.low()[row] = number.low();
    } else {
      longs.values()[row] = number.low();
    }
    if (reading == NumberStatus.LEADING_SPACES) {
      column.setLeadingSpaces(row);
    }
  }

  /** Writes the stored digits and the sign, or says why not. It may use up {@code size}. */
  abstract @Nullable EncodeError format(Int128 size, boolean minus, byte[] data, int at);

  /** Writes bytes that read as NULL, if the storage has any. */
  abstract boolean formatNull(byte[] data, int at);

  /** Writes a 64-bit column that needs no scaling. */
  void encodeLongs(
      LongColumn column, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    encodeRows(column, data, starts, offset, errors);
  }

  @Override
  public final void encode(
      Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    if (values instanceof LongColumn column && trailingZeros == 0) {
      encodeLongs(column, data, starts, offset, errors);
    } else {
      encodeRows(values, data, starts, offset, errors);
    }
  }

  private void encodeRows(
      Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    for (int row = 0; row < values.size(); row++) {
      if (starts[row] >= 0) {
        encodeRow(values, row, data, starts[row] + offset, errors);
      }
    }
  }

  final void encodeRow(Column values, int row, byte[] data, int at, EncodeError.Handler errors) {
    if (values.isNull(row)) {
      if (!formatNull(data, at)) {
        errors.handle(row, EncodeError.NO_NULL);
      }
      return;
    }
    if (values instanceof WideColumn column) {
      number.set(column.high()[row], column.low()[row]);
    } else {
      long value = ((LongColumn) values).values()[row];
      number.set(value >> 63, value);
    }
    EncodeError why = write(data, at);
    if (why != null) {
      errors.handle(row, why);
    }
  }

  /** Writes one unscaled value, or says why it does not fit. */
  public final @Nullable EncodeError write(long value, byte[] data, int at) {
    number.set(value >> 63, value);
    return write(data, at);
  }

  /** Writes the unscaled value that {@link #number} holds, or says why it does not fit. */
  public final @Nullable EncodeError write(byte[] data, int at) {
    boolean minus = number.high() < 0;
    if (minus) {
      number.negate();
    }
    for (int i = 0; i < trailingZeros; i++) {
      if (number.divide(10) != 0) {
        return EncodeError.LOST_DIGITS;
      }
    }
    return format(number, minus, data, at);
  }
}
