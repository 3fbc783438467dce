package io.zferry.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.WideColumn;
import io.zferry.codec.DecimalText;
import io.zferry.schema.ColumnType;
import java.time.LocalDate;
import java.util.Base64;

/** Values as plain text, spelt the same in CSV, in JSON and on a terminal. */
public final class CellText {
  private static final long SECOND_MICROS = 1_000_000;
  private static final long DAY_MICROS = 86_400 * SECOND_MICROS;

  private CellText() {}

  /**
   * Spells a value that is not NULL: exact numbers with no exponent, dates and timestamps as ISO
   * 8601, bytes as base64, and structs and lists as JSON.
   */
  public static String of(ColumnType type, Column column, int row) {
    if (type.kind() == ColumnType.Kind.TEXT) {
      return ((BytesColumn) column).text(row);
    }
    ByteSink text = new ByteSink();
    if (type.isNested()) {
      new JsonValue(type).write(column, row, text);
    } else {
      write(type, column, row, text);
    }
    return new String(text.bytes(), 0, text.size(), UTF_8);
  }

  /** The same as ASCII, for a value that is neither text nor nested. */
  public static void write(ColumnType type, Column column, int row, ByteSink out) {
    ColumnType.Kind kind = type.kind();
    if (kind == ColumnType.Kind.INTEGER || kind == ColumnType.Kind.DECIMAL) {
      byte[] bytes = out.reserve(DecimalText.ROOM);
      out.resize(DecimalText.print(number(column, row), type.scale(), bytes, out.size()));
    } else {
      writeOther(type, column, row, out);
    }
  }

  private static void writeOther(ColumnType type, Column column, int row, ByteSink out) {
    switch (type.kind()) {
      case WIDE_DECIMAL -> {
        WideColumn wide = (WideColumn) column;
        byte[] bytes = out.reserve(DecimalText.ROOM);
        out.resize(
            DecimalText.print(wide.high()[row], wide.low()[row], type.scale(), bytes, out.size()));
      }
      case BOOLEAN -> ascii(Boolean.toString(number(column, row) != 0), out);
      // Before Java 19, Double.toString gives some numbers a digit too many.
      case DOUBLE -> ascii(NumberOutput.toString(((DoubleColumn) column).values()[row], true), out);
      case BYTES ->
          ascii(Base64.getEncoder().encodeToString(((BytesColumn) column).bytes(row)), out);
      case DATE -> date(number(column, row), out);
      case TIMESTAMP -> timestamp(number(column, row), out);
      default -> throw new IllegalArgumentException(type.kind() + " is not spelt in ASCII");
    }
  }

  private static long number(Column column, int row) {
    return ((LongColumn) column).values()[row];
  }

  private static void ascii(String text, ByteSink out) {
    out.write(text.getBytes(UTF_8), 0, text.length());
  }

  private static void date(long day, ByteSink out) {
    LocalDate date = LocalDate.ofEpochDay(day);
    if (date.getYear() < 0 || date.getYear() > 9999) {
      ascii(date.toString(), out);
      return;
    }
    byte[] bytes = out.reserve(DecimalText.ROOM);
    out.resize(DecimalText.digits(date.getYear(), 4, bytes, out.size()));
    part('-', date.getMonthValue(), 2, out);
    part('-', date.getDayOfMonth(), 2, out);
  }

  private static void timestamp(long micros, ByteSink out) {
    date(Math.floorDiv(micros, DAY_MICROS), out);
    long seconds = Math.floorMod(micros, DAY_MICROS) / SECOND_MICROS;
    part('T', seconds / 3600, 2, out);
    part(':', seconds / 60 % 60, 2, out);
    part(':', seconds % 60, 2, out);
    long fraction = Math.floorMod(micros, SECOND_MICROS);
    if (fraction != 0) {
      part('.', fraction, 6, out);
      while (out.bytes()[out.size() - 1] == '0') {
        out.resize(out.size() - 1);
      }
    }
  }

  private static void part(char separator, long value, int digits, ByteSink out) {
    byte[] bytes = out.reserve(DecimalText.ROOM);
    bytes[out.size()] = (byte) separator;
    out.resize(DecimalText.digits(value, digits, bytes, out.size() + 1));
  }
}
