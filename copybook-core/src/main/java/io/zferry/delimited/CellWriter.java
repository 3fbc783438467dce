package io.zferry.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.zferry.batch.Words;
import io.zferry.codec.Codecs;
import io.zferry.codec.ExternalText;
import io.zferry.codec.NumberCodec;
import io.zferry.error.Message;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Field;
import io.zferry.schema.ColumnType;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts one column's delimited values into records, in the storage of its field. For one thread. */
final class CellWriter {
  static final int UNFIT = -1;

  /** Db2's form of a timestamp, which also supplies any decimals that a value leaves out. */
  private static final byte[] TIMESTAMP = "0000-00-00-00.00.00.000000".getBytes(ISO_8859_1);

  private static final int TO_THE_SECOND = 19;

  private enum Form {
    EXACT,
    FLOAT,
    VARYING,
    FIXED,
    DECIMAL_FLOAT,
    DATE,
    TIMESTAMP
  }

  private final Field field;
  private final int characters;
  private final Form form;
  private final boolean decimalComma;
  private final @Nullable NumberCodec number;
  private final ExternalText reader;
  private final Matcher shape;

  CellWriter(DelimitedFormat.Column column, boolean decimalComma) {
    field = column.field();
    characters = column.characters() == 0 ? Integer.MAX_VALUE : column.characters();
    this.decimalComma = decimalComma;
    form =
        switch (field.type().kind()) {
          case DOUBLE -> Form.FLOAT;
          case DATE -> Form.DATE;
          case TIMESTAMP -> Form.TIMESTAMP;
          case TEXT ->
              column.isDecimalFloat()
                  ? Form.DECIMAL_FLOAT
                  : field.slides() ? Form.VARYING : Form.FIXED;
          default -> Form.EXACT;
        };
    number = form == Form.EXACT ? Codecs.number(field) : null;
    reader = new ExternalText(decimalComma);
    shape =
        Pattern.compile(
                " *+("
                    + ExternalText.FLOAT
                    + (column.isDecimalFloat() ? "|[+-]?(?i:Inf|Infinity|s?NaN))" : ")"))
            .matcher("");
  }

  /** Whether blanks are a value. */
  boolean isText() {
    return form == Form.VARYING || form == Form.FIXED;
  }

  boolean keepsBlanks() {
    return form == Form.VARYING;
  }

  /** Writes the place of a NULL, and returns its end. */
  int writeNull(byte[] out, int at) {
    int end = at + (form == Form.VARYING ? Short.BYTES : field.length());
    Arrays.fill(out, at, end, (byte) 0);
    return end;
  }

  /** Writes a value and returns its end, or UNFIT. */
  int write(byte[] text, int start, int end, byte[] out, int at) {
    if (number != null) {
      int scale = field.type().scale();
      boolean fits =
          reader.parse(text, start, end, ColumnType.MAX_PRECISION, scale, false, number.number())
              && number.write(out, at) == null;
      return fits ? at + field.length() : UNFIT;
    }
    if (end - start > characters && count(text, start, end) > characters) {
      return UNFIT;
    }
    return switch (form) {
      case FLOAT -> floating(text, start, end, out, at);
      case DECIMAL_FLOAT -> decimalFloat(text, start, end, out, at);
      case VARYING -> varying(text, start, end - start, out, at);
      default -> fixed(text, start, end, out, at);
    };
  }

  /** The characters of UTF-8 text. */
  private static int count(byte[] text, int start, int end) {
    int count = 0;
    for (int at = start; at < end; at++) {
      count += (text[at] & 0xC0) == 0x80 ? 0 : 1;
    }
    return count;
  }

  /**
   * Whether the text has the shape of a number, once any decimal comma in it has become a point.
   */
  private boolean isNumber(byte[] text, int start, int end) {
    for (int at = start; decimalComma && at < end; at++) {
      text[at] = text[at] == ',' ? (byte) '.' : text[at] == '.' ? (byte) ',' : text[at];
    }
    return shape.reset(new String(text, start, end - start, ISO_8859_1)).matches();
  }

  private int decimalFloat(byte[] text, int start, int end, byte[] out, int at) {
    return isNumber(text, start, end) ? fixed(text, start, end, out, at) : UNFIT;
  }

  private int floating(byte[] text, int start, int end, byte[] out, int at) {
    double value = isNumber(text, start, end) ? Double.parseDouble(shape.group()) : Double.NaN;
    Words.putBig(out, at, Double.BYTES, Double.doubleToLongBits(value));
    return Double.isFinite(value) ? at + Double.BYTES : UNFIT;
  }

  private int varying(byte[] text, int start, int length, byte[] out, int at) {
    if (length > field.length() - Short.BYTES) {
      return UNFIT;
    }
    Words.putBig(out, at, Short.BYTES, length);
    System.arraycopy(text, start, out, at + Short.BYTES, length);
    return at + Short.BYTES + length;
  }

  private int fixed(byte[] text, int from, int end, byte[] out, int at) {
    int start = from;
    while (form != Form.FIXED && start < end && text[start] == ' ') {
      start++;
    }
    int length = end - start;
    if (length > field.length()) {
      return UNFIT;
    }
    System.arraycopy(text, start, out, at, length);
    Arrays.fill(out, at + length, at + field.length(), (byte) ' ');
    if (form == Form.TIMESTAMP && length >= TO_THE_SECOND && out[at + 4] == '-') {
      // IBM i can write SQL's form, with a blank and colons.
      if ((out[at + 10] == ' ' || out[at + 10] == 'T')
          && out[at + 13] == ':'
          && out[at + 16] == ':') {
        out[at + 10] = '-';
        out[at + 13] = '.';
        out[at + 16] = '.';
      }
      System.arraycopy(TIMESTAMP, length, out, at + length, field.length() - length);
    }
    return at + field.length();
  }

  /** What is wrong with a value that does not fit. */
  Message problem() {
    return Message.plain(
        switch (form) {
          case EXACT -> "is not a number that its column can hold exactly";
          case FLOAT, DECIMAL_FLOAT -> "is not a floating-point number";
          default -> "is too long for its column";
        });
  }
}
