package io.zferry.fit;

import static java.util.Objects.requireNonNull;

import io.zferry.codec.Codec;
import io.zferry.codec.Codecs;
import io.zferry.codec.Int128;
import io.zferry.codec.NumberCodec;
import io.zferry.codec.NumberStatus;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Mask;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How surprising some bytes are as the value of one field, in bits. It is for one thread. */
public final class FieldCost {
  /** What an invalid value costs on top of its bytes. Some dirt must not outweigh all else. */
  static final double INVALID_BITS = 24;

  private static final double EMPTY_BITS = 7;
  private static final double RARE_BITS = 10;
  private static final double DIGIT_BITS = 3.32;
  private static final Pattern NINES = Pattern.compile("9(?:\\((\\d{1,4})\\))?");

  private final Field field;
  private final Storage storage;
  private final TextCost text;
  private final @Nullable NumberCodec number;
  private final @Nullable Codec other;
  private final int digits;

  /** The bits that say how many of a number's places are used. */
  private final double widthBits;

  private boolean invalid;

  public FieldCost(Field field, CodePage page) {
    this.field = field;
    storage = field.storage();
    boolean plain = storage instanceof Storage.Text own && own.page().space().length == 1;
    text = TextCost.of(plain ? ((Storage.Text) storage).page() : page);
    Codec codec = plain || isFiller(field) ? null : Codecs.of(field);
    number = codec instanceof NumberCodec exact ? exact : null;
    other = number == null ? codec : null;
    digits = number == null ? 0 : digits(field);
    widthBits =
        storage instanceof Storage.Binary
            ? TextCost.log2(Byte.SIZE * field.length())
            : TextCost.log2(Math.max(1, digits)) + 0.75;
  }

  static boolean isFiller(Field field) {
    return field.name().column() == null && field.mask() == Mask.NONE;
  }

  private static int digits(Field field) {
    if (field.storage() instanceof Storage.Zoned zoned) {
      return zoned.digits();
    } else if (field.storage() instanceof Storage.Packed packed) {
      return packed.digits();
    } else if (field.storage() instanceof Storage.Binary binary) {
      // Its column has room for the whole width, so only the picture says what was meant.
      int nines =
          NINES
              .matcher(field.picture())
              .results()
              .mapToInt(run -> run.group(1) == null ? 1 : Integer.parseInt(run.group(1)))
              .sum();
      return binary.usage() == Storage.BinaryUsage.COMP && nines > 0
          ? nines
          : ColumnType.MAX_PRECISION;
    }
    return field.type().precision();
  }

  /** Whether most bytes would be no value of the field. */
  boolean isChecked() {
    return number != null && !(storage instanceof Storage.Binary);
  }

  /** Whether the value that was looked at last would be a reject. */
  public boolean wasInvalid() {
    return invalid;
  }

  /** The bits of the field where it starts {@code at}. It may reach past the record's end. */
  public double bits(SampledRecord record, int at) {
    byte[] bytes = record.bytes();
    int end = Math.min(at + field.length(), record.length());
    invalid = false;
    if (number == null && other == null) {
      return isFiller(field) ? text.unusedBits(bytes, at, end) : text.bits(bytes, at, end);
    }
    double bits;
    if (storage instanceof Storage.Varying varying) {
      bits = varyingBits(varying, record, at);
    } else if (end < at + field.length()) {
      bits = Double.NaN;
    } else {
      bits = number != null ? numberBits(number, bytes, at) : otherBits(bytes, at);
    }
    invalid = Double.isNaN(bits);
    return invalid ? INVALID_BITS + text.bits(bytes, at, end) : bits;
  }

  /** The bytes that the field takes up in this record. */
  int length(SampledRecord record, int at) {
    return field.slides() && storage instanceof Storage.Varying varying
        ? Math.min(field.length(), Short.BYTES + statedBytes(varying, record, at))
        : field.length();
  }

  private static int statedBytes(Storage.Varying varying, SampledRecord record, int at) {
    return at + Short.BYTES > record.length()
        ? 0
        : varying.width() * ByteBuffer.wrap(record.bytes()).getChar(at);
  }

  private double varyingBits(Storage.Varying varying, SampledRecord record, int at) {
    int end = at + Short.BYTES + statedBytes(varying, record, at);
    return end > Math.min(at + field.length(), record.length())
        ? Double.NaN
        : 4 + text.bits(record.bytes(), at + Short.BYTES, end);
  }

  private double numberBits(NumberCodec codec, byte[] bytes, int at) {
    NumberStatus status = codec.read(bytes, at);
    if (!status.hasValue()) {
      return status == NumberStatus.EMPTY ? EMPTY_BITS : Double.NaN;
    }
    Int128 value = codec.number();
    long size = value.fitsLong() ? Math.abs(value.low()) : Long.MAX_VALUE;
    int used =
        size == Long.MAX_VALUE ? digits : size == 0 ? 0 : 1 + (int) Math.log10((double) size);
    double minus = value.high() < 0 ? 2 : 0;
    if (storage instanceof Storage.Binary) {
      int width = Long.SIZE - Long.numberOfLeadingZeros(size);
      return widthBits + Math.max(0, width - 1) + minus + (used > digits ? RARE_BITS : 0);
    }
    return (used >= digits ? 1.3 : widthBits)
        + DIGIT_BITS * Math.min(used, digits)
        + minus
        + signBits(bytes[at + field.length() - 1])
        + (status == NumberStatus.LEADING_SPACES ? RARE_BITS : 0);
  }

  /** Programs write C or D in a signed field and F in an unsigned one, though others are valid. */
  private double signBits(byte last) {
    int sign;
    boolean signed;
    if (storage instanceof Storage.Packed packed) {
      sign = last & 0xF;
      signed = packed.signed();
    } else if (storage instanceof Storage.Zoned zoned
        && (zoned.sign() == Storage.Sign.NONE || zoned.sign() == Storage.Sign.TRAILING)
        && last < 0) {
      sign = last >> 4 & 0xF;
      signed = zoned.sign() == Storage.Sign.TRAILING;
    } else {
      return 0;
    }
    return switch (sign) {
      case 0xF -> signed ? 2 : 0;
      case 0xC, 0xD -> signed ? 0 : 3;
      default -> RARE_BITS;
    };
  }

  private double otherBits(byte[] bytes, int at) {
    BitSet bad = new BitSet();
    requireNonNull(other).decode(bytes, new int[] {at}, 0, 1, bad);
    if (!bad.isEmpty()) {
      return Double.NaN;
    } else if (text.isBlank(bytes, at, at + field.length())) {
      return EMPTY_BITS;
    } else if (storage instanceof Storage.Floating) {
      // Hexadecimal and IEEE floats of everyday sizes both start near X'41'.
      boolean everyday = Math.abs((bytes[at] & 0x7F) - 0x42) <= 6;
      return Byte.SIZE * field.length() + (everyday ? -4 : RARE_BITS);
    }
    double bits = 0;
    for (int index = at; index < at + field.length(); index++) {
      bits += text.isBlank(bytes, index, index + 1) ? 0.2 : Byte.SIZE;
    }
    // A date is checked digit by digit, and bytes are any bytes.
    return storage instanceof Storage.Raw ? bits : bits * 0.6;
  }
}
