package io.zferry.benchmarks.inspection;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A field of a drawn layout.
 *
 * @param value gives the text, or the unscaled digits, that it has in a row
 * @param truths the options that are right for it, each as its name, a space and its value
 */
record DrawnColumn(
    String name,
    Form form,
    int size,
    int scale,
    boolean signed,
    IntFunction<String> value,
    List<String> truths) {
  /** How a value is stored. A number's size is its digits. */
  enum Form {
    TEXT,
    ZONED,
    PACKED,
    BINARY
  }

  DrawnColumn(String name, Form form, int size, IntFunction<String> value, String... truths) {
    this(name, form, size, 0, false, value, List.of(truths));
  }

  static DrawnColumn filler(int length) {
    return new DrawnColumn("FILLER", Form.TEXT, length, row -> "");
  }

  static int length(List<DrawnColumn> columns) {
    return columns.stream().mapToInt(DrawnColumn::length).sum();
  }

  int length() {
    return switch (form) {
      case TEXT, ZONED -> size;
      case PACKED -> size / 2 + 1;
      case BINARY -> size <= 4 ? 2 : size <= 9 ? 4 : 8;
    };
  }

  String entry(String level) {
    String digits =
        (signed ? "S" : "") + "9(" + (size - scale) + ")" + (scale > 0 ? "V9(" + scale + ")" : "");
    String picture =
        switch (form) {
          case TEXT -> "X(" + size + ")";
          case ZONED -> digits;
          case PACKED -> digits + " COMP-3";
          case BINARY -> digits + " COMP";
        };
    return level + " " + name + " PIC " + picture + ".\n";
  }

  byte[] bytes(String text, Charset page) {
    if (form == Form.TEXT) {
      return (text + " ".repeat(size)).substring(0, size).getBytes(page);
    }
    long number = Long.parseLong(text);
    String digits = "0".repeat(2 * size) + Math.abs(number);
    int sign = !signed ? 0xF : number < 0 ? 0xD : 0xC;
    if (form == Form.PACKED) {
      return HexFormat.of()
          .parseHex(
              digits.substring(digits.length() - 2 * length() + 1) + Integer.toHexString(sign));
    } else if (form == Form.BINARY) {
      return Arrays.copyOfRange(
          ByteBuffer.allocate(Long.BYTES).putLong(number).array(),
          Long.BYTES - length(),
          Long.BYTES);
    }
    byte[] zoned = digits.substring(digits.length() - size).getBytes(page);
    boolean ebcdic = zoned[0] < 0;
    zoned[size - 1] = (byte) ((ebcdic ? sign : number < 0 ? 7 : 3) << 4 | zoned[size - 1] & 0xF);
    return zoned;
  }
}
