package io.zferry.codec;

import io.zferry.batch.Words;
import io.zferry.schema.ColumnType;
import java.util.regex.Pattern;

/** Reads a number as people and Db2 write it, with no object made. For one thread. */
public final class ExternalText {
  /** A floating-point number. */
  public static final Pattern FLOAT =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,4})?");

  private static final int MOST_CHARACTERS = 2 * ColumnType.MAX_PRECISION + 2;

  private final byte[] plain = new byte[MOST_CHARACTERS + Words.SLACK];
  private final char point;

  public ExternalText(boolean decimalComma) {
    point = decimalComma ? ',' : '.';
  }

  /**
   * Reads ASCII blanks, a sign, digits and a point, as an unscaled value.
   *
   * @param impliesPoint whether a number with no point has {@code scale} decimals
   * @return false for other text, and for a number that would lose a digit
   */
  public boolean parse(
      byte[] text, int start, int end, int digits, int scale, boolean impliesPoint, Int128 into) {
    int at = start;
    int last = end;
    while (at < last && text[at] == ' ') {
      at++;
    }
    while (at < last && text[last - 1] == ' ') {
      last--;
    }
    int length = 0;
    if (at < last && (text[at] == '-' || text[at] == '+') && text[at++] == '-') {
      plain[length++] = '-';
    }
    int sign = length;
    while (at + 1 < last && text[at] == '0' && (text[at + 1] != point || at + 2 < last)) {
      at++;
    }
    if (last - at >= MOST_CHARACTERS) {
      return false;
    }
    int whole = -1;
    for (; at < last; at++) {
      boolean isPoint = text[at] == point;
      if (!isPoint && (text[at] < '0' || text[at] > '9')) {
        return false;
      }
      whole = isPoint && whole < 0 ? length - sign : whole;
      plain[length++] = isPoint ? (byte) '.' : text[at];
    }
    int places = whole < 0 && impliesPoint ? 0 : scale;
    int before = plain[sign] == '0' ? 0 : whole < 0 ? length - sign : whole;
    return before + places <= digits && DecimalText.parse(plain, 0, length, places, into) >= 0;
  }
}
