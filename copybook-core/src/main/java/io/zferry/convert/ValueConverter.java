package io.zferry.convert;

import static io.zferry.error.OptionRef.option;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.WideColumn;
import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.options.DecimalMark;
import io.zferry.options.ReadOption;
import io.zferry.options.WriteOptions;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.ColumnType.Kind;
import io.zferry.text.ByteSink;
import io.zferry.text.CellText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Base64;

/** Converts a column of single values. Nothing is lost unless the options ask for rounding. */
final class ValueConverter implements Converter {
  private static final double LARGEST_EXACT_DOUBLE = 0x1p53;
  private static final long DAY_MICROS = 86_400_000_000L;

  private final ColumnType source;
  private final ColumnType type;
  private final String path;
  private final String picture;
  private final WriteOptions options;
  private final ColumnBuilder converted;
  private final PlainText plain;
  private final DecimalMark mark;
  private final ByteSink spelt = new ByteSink();

  /** The power of ten between two exact types' scales, or 0 where that is no long. */
  private final long factor;

  ValueConverter(ColumnType source, ColumnSpec target, String path, WriteOptions options) {
    this.source = source;
    this.path = path;
    this.options = options;
    type = target.type();
    picture = target.description().substring(target.description().indexOf(' ') + 1);
    converted = new ColumnBuilder(type);
    mark = source.equals(ColumnType.TEXT) ? options.decimalMark() : DecimalMark.POINT;
    plain = new PlainText(converted, mark);
    int places = Math.abs(type.scale() - source.scale());
    boolean exact =
        (source.isExactNumber() || source.kind() == Kind.BOOLEAN) && type.isExactNumber();
    factor = exact && places <= ColumnType.LONG_DIGITS ? BigInteger.TEN.pow(places).longValue() : 0;
  }

  @Override
  public Column convert(Column column, ConversionErrors errors) {
    boolean sameWidth = (source.kind() == Kind.WIDE_DECIMAL) == (type.kind() == Kind.WIDE_DECIMAL);
    if (type.isExactNumber() ? factor == 1 && sameWidth : source.kind() == type.kind()) {
      return column;
    }
    int count = column.size();
    boolean[] nulls = column.nulls();
    for (int row = 0; row < count; ) {
      int first = row;
      while (row < count && nulls[row]) {
        row++;
      }
      if (row > first) {
        converted.addNulls(row - first);
      }
      for (; row < count && !nulls[row]; row++) {
        if (!(factor != 0 && addRescaled(column, row)) && !addPlain(column, row)) {
          addOther(column, row, errors);
        }
      }
    }
    return converted.build();
  }

  private boolean addPlain(Column column, int row) {
    if (column instanceof BytesColumn texts) {
      return plain.add(texts.data(), texts.starts()[row], texts.lengths()[row]);
    }
    spelt.resize(0);
    CellText.write(source, column, row, spelt);
    return plain.add(spelt.bytes(), 0, spelt.size());
  }

  private void addOther(Column column, int row, ConversionErrors errors) {
    String text = CellText.of(source, column, row);
    try {
      add(column, row, text);
    } catch (NotConvertible fault) {
      errors.refuse(
          row, path, picture, Reason.ofValue(ConversionErrors.quoted(text), fault.problem()));
      if (converted.size() == row) {
        converted.addNull();
      }
    }
  }

  /** Adds a number that needs only 64 bits and no rounding. */
  private boolean addRescaled(Column column, int row) {
    long value =
        column instanceof WideColumn wide ? wide.low()[row] : ((LongColumn) column).values()[row];
    if (column instanceof WideColumn wide && wide.high()[row] != value >> 63) {
      return false;
    }
    boolean up = type.scale() > source.scale();
    boolean exact =
        up ? Math.multiplyHigh(value, factor) == value * factor >> 63 : value % factor == 0;
    if (exact) {
      converted.addLong(up ? value * factor : value / factor);
    }
    return exact;
  }

  private void add(Column column, int row, String text) throws NotConvertible {
    if (text.isBlank()) {
      converted.addNull();
    } else if (type.kind() == Kind.BYTES) {
      converted.addBytes(base64(text));
    } else if (type.kind() == Kind.TIMESTAMP) {
      converted.addLong(TimeText.micros(text));
    } else if (type.kind() == Kind.DATE) {
      long micros = TimeText.micros(text);
      if (micros % DAY_MICROS != 0) {
        throw new NotConvertible("has a time of day, but the field is a date");
      }
      converted.addLong(micros / DAY_MICROS);
    } else if (type.kind() == Kind.DOUBLE) {
      converted.addDouble(number(text).doubleValue());
    } else if (column instanceof DoubleColumn doubles
        && Math.abs(doubles.values()[row]) >= LARGEST_EXACT_DOUBLE) {
      throw new NotConvertible("is a floating-point number whose last digits are lost");
    } else if (text.contains("E+") && number(text).scale() < 0) {
      throw new NotConvertible(
          "is a long number that a spreadsheet has shortened. Format the column to show every digit");
    } else {
      addExact(number(text));
    }
  }

  private BigDecimal number(String text) throws NotConvertible {
    if (source.kind() == Kind.DATE || source.kind() == Kind.TIMESTAMP) {
      throw new NotConvertible(
          Message.of(
              "is not a number. Set the field's pattern with %s or %s",
              ReadOption.DATE, ReadOption.TIMESTAMP));
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Boolean.parseBoolean(text) ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return NumberText.parse(text, mark);
  }

  private void addExact(BigDecimal value) throws NotConvertible {
    if (options.rounding() == RoundingMode.UNNECESSARY
        && value.stripTrailingZeros().scale() > type.scale()) {
      throw new NotConvertible(
          Message.of(
              "has more than %s decimal places. Use %s to round it",
              type.scale(), option("round")));
    }
    if (!converted.addUnscaled(value.setScale(type.scale(), options.rounding()).unscaledValue())) {
      throw new NotConvertible("is too large for the field");
    }
  }

  private static byte[] base64(String text) throws NotConvertible {
    try {
      return Base64.getDecoder().decode(text.strip());
    } catch (IllegalArgumentException wrong) {
      throw new NotConvertible("is not base64");
    }
  }
}
