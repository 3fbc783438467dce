package io.zferry.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.batch.WideColumn;
import io.zferry.error.Message;
import io.zferry.layout.DatePattern;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnType;
import java.util.BitSet;

/** A date or timestamp that text or a number spells. Blanks and all zeros are NULL. */
final class TemporalCodec implements Codec {
  private final Codec spelling;
  private final DatePattern pattern;
  private final DateParser parser;

  /** Takes the years 2 to 99 as they are, unless a window is given. */
  private final DateParser literal;

  private final DatePrinter printer;
  private final BytesColumn texts = new BytesColumn();
  private final WideColumn numbers = new WideColumn();
  private final boolean date;
  private final byte[] digits;
  private final LongColumn column = new LongColumn();

  TemporalCodec(Codec spelling, DatePattern pattern, ColumnType type) {
    this.spelling = spelling;
    this.pattern = pattern;
    parser = new DateParser(pattern, pattern.firstYear());
    literal = new DateParser(pattern, Math.max(1, pattern.firstYear()));
    printer = new DatePrinter(pattern);
    date = type.kind() == ColumnType.Kind.DATE;
    digits = new byte[pattern.width()];
  }

  @Override
  public Column decode(byte[] data, int[] starts, int offset, int count, BitSet bad) {
    Column spelt = spelling.decode(data, starts, offset, count, bad);
    column.reset(count);
    for (int row = 0; row < count; row++) {
      long micros = spelt.isNull(row) ? DateParser.NONE : micros(parser, spelt, row);
      if (micros == DateParser.NONE || micros == DateParser.INVALID) {
        column.setNull(row);
        if (micros == DateParser.INVALID) {
          bad.set(row);
        }
      } else {
        column.values()[row] = date ? Math.floorDiv(micros, DateParser.DAY_MICROS) : micros;
      }
    }
    return column;
  }

  private long micros(DateParser parser, Column spelt, int row) {
    if (spelt instanceof BytesColumn text) {
      return parser.micros(text.data(), text.starts()[row], text.lengths()[row]);
    }
    if (spelt instanceof WideColumn wide) {
      String number = wide.unscaled(row).toString();
      byte[] padded =
          ("0".repeat(Math.max(0, digits.length - number.length())) + number).getBytes(UTF_8);
      return parser.micros(padded, 0, padded.length);
    }
    long rest = ((LongColumn) spelt).values()[row];
    if (rest < 0) {
      return DateParser.INVALID;
    }
    for (int i = digits.length - 1; i >= 0; i--) {
      digits[i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    return rest == 0 ? parser.micros(digits, 0, digits.length) : DateParser.INVALID;
  }

  @Override
  public String explain(byte[] data, int at) {
    return "is not a " + (date ? "date" : "timestamp") + " of the form " + pattern.text();
  }

  @Override
  public Message advise(byte[] data, int at) {
    Column spelt = spelling.decode(data, new int[] {at}, 0, 1, new BitSet());
    if (spelt.isNull(0)) {
      return spelling.advise(data, at);
    }
    return micros(literal, spelt, 0) == DateParser.INVALID
        ? Message.EMPTY
        : Message.of(
            " Its year has only two digits. Set %s to read 50 as 1950 and 49 as 2049.",
            ReadOption.FIRST_YEAR.with("1950"));
  }

  /** NULL is zero in a number and spaces in text, as programs write "no date". */
  @Override
  public void encode(
      Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    long[] times = ((LongColumn) values).values();
    int count = values.size();
    int width = digits.length;
    texts.reset(count);
    byte[] text = texts.reserve(count * width);
    for (int row = 0; row < count; row++) {
      texts.starts()[row] = row * width;
      texts.lengths()[row] = 0;
      if (starts[row] >= 0 && !values.isNull(row)) {
        long days = date ? times[row] : Math.floorDiv(times[row], DateParser.DAY_MICROS);
        long time = date ? 0 : Math.floorMod(times[row], DateParser.DAY_MICROS);
        if (printer.print(days, time, text, row * width)
            && literal.micros(text, row * width, width) == days * DateParser.DAY_MICROS + time) {
          texts.lengths()[row] = width;
        } else {
          errors.handle(row, EncodeError.NOT_IN_PATTERN);
        }
      }
    }
    spelling.encode(
        spelling instanceof NumberCodec ? numbers() : texts, data, starts, offset, errors);
  }

  private Column numbers() {
    numbers.reset(texts.size());
    Int128 number = new Int128();
    for (int row = 0; row < texts.size(); row++) {
      number.set(0, 0);
      for (int i = 0; i < texts.lengths()[row]; i++) {
        number.append(10, texts.data()[texts.starts()[row] + i] - '0');
      }
      numbers.high()[row] = number.high();
      numbers.low()[row] = number.low();
    }
    return numbers;
  }
}
