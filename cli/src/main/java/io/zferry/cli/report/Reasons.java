package io.zferry.cli.report;

import java.util.regex.Pattern;

/** Takes what belongs to one record out of the words of a reject. */
final class Reasons {
  private static final String ASIDE = " The bytes read as the text ";
  private static final String BYTES_OR_TEXT = "X'[0-9A-F.]*+'|\".*\"";

  /** A record type's value and a table's count stand in a reason with no quotes. */
  private static final Pattern DATA =
      Pattern.compile(
          "(?s)(?<=the value ).*(?= \\(X')|-?\\d++(?= occurrences, but)|" + BYTES_OR_TEXT);

  private static final Pattern PARTICULARS =
      Pattern.compile(
          "(?s)" + BYTES_OR_TEXT + "|(?<![\\w-])-?\\d[\\d:TE-]*+(?:\\.[\\dE-]++)?(?![\\w-])");

  private Reasons() {}

  /** The words without anything that the record held. */
  static String withoutData(String words) {
    return DATA.matcher(words).replaceAll("…");
  }

  /** What the rejects of one cause share: no bytes, no quoted value and no number. */
  static String general(String reason) {
    int aside = reason.indexOf(ASIDE);
    String general =
        PARTICULARS.matcher(aside < 0 ? reason : reason.substring(0, aside)).replaceAll("…");
    return general.startsWith("… ") ? "the value" + general.substring(1) : general;
  }
}
