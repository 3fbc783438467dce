package io.zferry.print;

import io.zferry.codec.PageTable;
import java.util.HexFormat;

/** Data must not be able to move the cursor, recolour a terminal, reverse a line or hide in it. */
public final class ControlCharacters {
  private ControlCharacters() {}

  /** The text, with an escape for each character that acts in place of showing. */
  public static String of(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      at += Character.charCount(point);
      int common = "\n\r\t".indexOf(point);
      if (shows(point)) {
        shown.appendCodePoint(point);
      } else if (common >= 0) {
        shown.append('\\').append("nrt".charAt(common));
      } else {
        for (char unit : Character.toChars(point)) {
          shown.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      }
    }
    return shown.toString();
  }

  /** Whether a byte's character can stand under it in a dump. */
  public static boolean isGlyph(char character) {
    return character != PageTable.UNMAPPED && shows(character);
  }

  private static boolean shows(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }
}
