package io.zferry.cli.report;

import io.zferry.codec.PageTable;
import io.zferry.error.ControlCharacters;
import io.zferry.print.Wording;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record's bytes around its fault.
 *
 * @param extent which bytes are shown, where that is not all
 */
record MarkedBytes(List<Line> lines, String extent) {
  private static final int LINE_BYTES = 16;
  private static final int MOST_BYTES = 12 * LINE_BYTES;

  record Line(int offset, List<Cell> cells) {}

  /** One byte, or the place of one that a short record lacks. */
  record Cell(String hex, String character, boolean bad) {}

  /**
   * Marks {@code length} bytes from {@code start}, or none if that is in a parent record.
   *
   * @param characters null where the code page is not known
   */
  static @Nullable MarkedBytes of(
      String hex, int start, int length, @Nullable PageTable characters) {
    if (hex.isEmpty() || !hex.chars().allMatch(HexFormat::isHexDigit)) {
      return null;
    }
    int size = hex.length() / 2;
    long badEnd = start < 0 ? 0 : (long) start + length;
    int end = (int) Math.max(size, Math.min(badEnd, size + LINE_BYTES));
    int from =
        Math.max(0, Math.min(start - MOST_BYTES / 3, end - MOST_BYTES + LINE_BYTES - 1))
            / LINE_BYTES
            * LINE_BYTES;
    int to = Math.min(end, from + MOST_BYTES);
    List<Line> lines = new ArrayList<>();
    for (int offset = from; offset < to; offset += LINE_BYTES) {
      List<Cell> cells = new ArrayList<>();
      for (int at = offset; at < Math.min(to, offset + LINE_BYTES); at++) {
        boolean bad = at >= start && at < badEnd;
        String digits = at < size ? hex.substring(2 * at, 2 * at + 2) : "--";
        cells.add(
            new Cell(
                digits, at < size && characters != null ? character(digits, characters) : "", bad));
      }
      lines.add(new Line(offset, cells));
    }
    String extent =
        from == 0 && to >= size
            ? ""
            : "Bytes "
                + Wording.number(from)
                + " to "
                + Wording.number(Math.min(to, size) - 1)
                + " of "
                + Wording.number(size)
                + ".";
    return new MarkedBytes(lines, extent);
  }

  private static String character(String digits, PageTable characters) {
    char character = characters.single((byte) HexFormat.fromHexDigits(digits));
    return ControlCharacters.isGlyph(character) ? String.valueOf(character) : "·";
  }
}
