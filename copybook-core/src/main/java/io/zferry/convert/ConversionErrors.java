package io.zferry.convert;

import io.zferry.error.Reason;

/** Hears of each value that its field cannot take. */
public interface ConversionErrors {
  /**
   * Notes a value's fault.
   *
   * @param field the path of the item at fault, or empty where it is the whole record
   */
  void refuse(int row, String field, String picture, Reason reason);

  /** A value as a message shows it. */
  static String quoted(String value) {
    int most = 80;
    boolean isLong = value.codePointCount(0, value.length()) > most;
    String shown = isLong ? value.substring(0, value.offsetByCodePoints(0, most)) + "..." : value;
    return '"' + shown.replaceAll("\\p{Cc}", "\uFFFD") + '"';
  }
}
