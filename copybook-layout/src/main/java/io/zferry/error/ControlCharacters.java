package io.zferry.error;

import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Data must not be able to move the cursor, recolour a terminal, reverse a line or hide in it. */
public final class ControlCharacters {
  private static final char UNMAPPED = '\uFFFD';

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

  /** The same for a text of several lines, which keeps its line feeds and indents. */
  public static String ofLines(String text) {
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      if (character > '~' || character < ' ' && character != '\n') {
        return Stream.of(text.split("\r?\n", -1))
            .map(line -> of(line.startsWith("\t") ? "  " + line.substring(1) : line))
            .collect(Collectors.joining("\n"));
      }
    }
    return text;
  }

  /** Whether a byte's character can stand under it in a dump. */
  public static boolean isGlyph(char character) {
    return character != UNMAPPED && shows(character);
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
