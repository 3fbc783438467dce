package io.zferry.generator;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.layout.CodePage;
import io.zferry.schema.ColumnSpec;
import io.zferry.text.CellText;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import java.util.List;
import java.util.stream.IntStream;

/** The most that a column's values ask of a field. */
final class ValueBounds {
  final ColumnSpec spec;
  final List<ValueBounds> members;
  private final CharsetEncoder page;

  /** The most bytes of a text in the code page, or the most items of a list. */
  int length = 1;

  /** The most UTF-16 characters of a text. */
  int characters = 1;

  boolean unmappable;
  boolean hasNull;
  int wholeDigits;
  int places;

  ValueBounds(ColumnSpec spec, CodePage page) {
    this.spec = spec;
    this.page = page.charset().newEncoder();
    members = spec.type().fields().stream().map(field -> new ValueBounds(field, page)).toList();
  }

  void add(Column column) {
    hasNull |= column.nullCount() > 0;
    if (column instanceof StructColumn struct) {
      for (int i = 0; i < members.size(); i++) {
        members.get(i).add(struct.fields().get(i));
      }
    } else if (column instanceof ListColumn list) {
      IntStream.range(0, list.size()).forEach(row -> length = Math.max(length, list.length(row)));
      add(list.items());
    } else if (column instanceof BytesColumn || spec.type().isExactNumber()) {
      IntStream.range(0, column.size())
          .filter(row -> !column.isNull(row))
          .forEach(row -> addValue(CellText.of(spec.type(), column, row)));
    }
  }

  private void addValue(String text) {
    if (spec.type().isExactNumber()) {
      BigDecimal number = new BigDecimal(text).stripTrailingZeros();
      wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
      places = Math.max(places, number.scale());
      return;
    }
    characters = Math.max(characters, text.length());
    try {
      length = Math.max(length, page.encode(CharBuffer.wrap(text)).remaining());
    } catch (CharacterCodingException lacking) {
      unmappable = true;
    }
  }
}
