package io.zferry.codec;

import io.zferry.batch.BytesBuilder;
import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.layout.Storage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.BitSet;
import java.util.Locale;
import java.util.regex.Pattern;

/** An external floating-point number, such as {@code +12.34E+02}. */
final class FloatTextCodec implements Codec {
  private final Storage.FloatText storage;
  private final Pattern shape;
  private final Codec text;
  private final DoubleColumn column = new DoubleColumn();

  FloatTextCodec(Storage.FloatText storage, int length) {
    this.storage = storage;
    String point = storage.decimalComma() ? "," : "\\.";
    shape =
        storage.mask().isEmpty()
            ? ExternalText.FLOAT
            : Pattern.compile("[ +-](\\d+" + point + "?\\d*|" + point + "\\d+)E[ +-]\\d\\d");
    text = new TextCodec(Transcoder.of(new Storage.Text(storage.page())), length);
  }

  @Override
  public Column decode(byte[] data, int[] starts, int offset, int count, BitSet bad) {
    BytesColumn texts = (BytesColumn) text.decode(data, starts, offset, count, bad);
    column.reset(count);
    for (int row = 0; row < count; row++) {
      String number = storage.mask().isEmpty() ? texts.text(row).strip() : texts.text(row);
      if (shape.matcher(number).matches()
          && (!storage.mask().isEmpty() || Double.isFinite(Double.parseDouble(number)))) {
        BigDecimal value = new BigDecimal(number.replace(' ', '+').replace(',', '.'));
        column.values()[row] = value.scaleByPowerOfTen(-storage.scale()).doubleValue();
      } else {
        column.setNull(row);
        if (!number.isEmpty()) {
          bad.set(row);
        }
      }
    }
    return column;
  }

  @Override
  public String explain(byte[] data, int at) {
    return "is not an external floating-point number";
  }

  @Override
  public void encode(
      Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors) {
    BytesBuilder texts = new BytesBuilder();
    for (int row = 0; row < values.size(); row++) {
      double value = ((DoubleColumn) values).values()[row];
      String printed = values.isNull(row) || !Double.isFinite(value) ? "" : print(value);
      if (printed.isEmpty() && !values.isNull(row) && starts[row] >= 0) {
        errors.handle(row, EncodeError.OUT_OF_RANGE);
      }
      texts.add(printed);
    }
    text.encode(texts.build(), data, starts, offset, errors);
  }

  /** The nearest number with no leading zero, or nothing where the exponent needs three digits. */
  private String print(double value) {
    String mask = storage.mask();
    if (mask.isEmpty()) {
      return Double.toString(value);
    }
    int exponentAt = mask.indexOf('E');
    int point = mask.indexOf('.');
    int places = point < 0 ? storage.scale() : exponentAt - point - 1;
    int count = exponentAt - (point < 0 ? 1 : 2);
    BigDecimal size = BigDecimal.valueOf(Math.abs(value)).round(new MathContext(count));
    size = size.setScale(size.scale() + count - size.precision());
    int exponent = value == 0 ? 0 : places - size.scale();
    if (Math.abs(exponent) > 99) {
      return "";
    }
    StringBuilder number =
        new StringBuilder(value == 0 ? "0".repeat(count) : size.unscaledValue().toString());
    if (point >= 0) {
      number.insert(point - 1, storage.decimalComma() ? ',' : '.');
    }
    return String.format(
        Locale.ROOT,
        "%c%sE%c%02d",
        sign(mask.charAt(0), value < 0),
        number,
        sign(mask.charAt(exponentAt + 1), exponent < 0),
        Math.abs(exponent));
  }

  private static char sign(char symbol, boolean minus) {
    return minus ? '-' : symbol == '+' ? '+' : ' ';
  }
}
