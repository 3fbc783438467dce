package io.zferry.decode;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.codec.Codecs;
import io.zferry.codec.NumberCodec;
import io.zferry.layout.Field;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Optional;

/** One field's value, read on its own. */
public final class FieldValue {
  private FieldValue() {}

  /** The value as a --when rule spells it: a number, text, or else the bytes. */
  public static String spell(Field field, byte[] data, int at) {
    if (field.type().isExactNumber()) {
      return number(field, data, at)
          .map(BigDecimal::toPlainString)
          .orElseGet(() -> Excerpt.hex(data, at, field.length()));
    }
    Column column = Codecs.of(field).decode(data, new int[] {at}, 0, 1, new BitSet());
    if (field.type().kind() == ColumnType.Kind.TEXT && !column.isNull(0)) {
      String text = ((BytesColumn) column).text(0);
      if (text.chars().allMatch(character -> Excerpt.prints((char) character))) {
        // In quotes, an asterisk or an equals sign is text too.
        return text.matches("|.*[*='\"].*| .*") ? "'" + text + "'" : text;
      }
    }
    return Excerpt.hex(data, at, field.length());
  }

  public static Optional<BigDecimal> number(Field field, byte[] data, int at) {
    return number(Codecs.number(field), field, data, at);
  }

  /** The same, with the field's codec at hand. */
  public static Optional<BigDecimal> number(NumberCodec codec, Field field, byte[] data, int at) {
    return codec.read(data, at).hasValue()
        ? Optional.of(new BigDecimal(codec.number().toBigInteger(), field.type().scale()))
        : Optional.empty();
  }
}
