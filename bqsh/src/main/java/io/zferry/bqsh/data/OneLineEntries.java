package io.zferry.bqsh.data;

import java.util.regex.Pattern;

/**
 * The open-source connector reads a copybook line by line, so an entry may start in any column and
 * lack its period.
 */
public final class OneLineEntries {
  private static final Pattern ENTRY = Pattern.compile("\\d\\d? [-\\w]+( PIC \\S+( COMP(-3)?)?)?");
  private static final String MARGIN = " ".repeat(7);

  private OneLineEntries() {}

  /** Converts a text that has only such lines and comments to COBOL. Other text is unchanged. */
  public static String toCobol(String text) {
    StringBuilder cobol = new StringBuilder();
    for (String line : text.lines().map(String::strip).toList()) {
      String entry = line.replaceAll("\\s+", " ").replaceFirst(" ?\\.$", "");
      if (ENTRY.matcher(entry).matches()) {
        cobol.append(MARGIN).append(entry).append('.');
      } else if (!line.isEmpty() && !line.startsWith("*")) {
        return text;
      }
      cobol.append('\n');
    }
    return cobol.toString();
  }
}
