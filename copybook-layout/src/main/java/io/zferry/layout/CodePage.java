package io.zferry.layout;

import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.UnsupportedCharsetException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A character set of the JDK, or of ICU where that is on the class path.
 *
 * @param name the JDK's canonical name, or IBM- and the CCSID for an EBCDIC page that it lacks
 */
public record CodePage(String name) implements Serializable {
  public static final CodePage IBM037 = new CodePage("IBM037");
  public static final CodePage UTF8 = new CodePage("UTF-8");
  public static final CodePage UTF16 = new CodePage("UTF-16BE");

  /** The default page of Google's open-source Mainframe Connector. */
  public static final CodePage BQSH = new CodePage(BqshCharset.NAME);

  private static final byte EBCDIC_SPACE = 0x40;

  /** ICU's EBCDIC pages. The JCL step has no ICU, but passes their names on. */
  private static final Pattern FROM_ICU =
      Pattern.compile(
          "IBM-(803|113[027]|115[3-8]|116[04]|1371|1388|139[09]|4517|4899|4971|5123|8482|9067|12712|16804)");

  /** Finds a page by its CCSID or any name, such as 37, 037, cp037, IBM-037 or ascii. */
  public static CodePage of(String spelling) {
    String name = spelling.strip();
    if (name.equalsIgnoreCase(BQSH.name)) {
      return BQSH;
    }
    Matcher number = Pattern.compile("(?i)(?:x-)?(?:cp|ibm|ccsid)?[-_ ]?0*(\\d+)").matcher(name);
    if (number.matches()) {
      String ccsid = number.group(1);
      if (FROM_ICU.matcher("IBM-" + ccsid).matches()) {
        return new CodePage("IBM-" + ccsid);
      }
      name =
          switch (ccsid) {
            case "1208" -> UTF8.name;
            case "1200", "13488" -> UTF16.name;
            // These have the same codes as the larger pages.
            case "5026" -> "cp930";
            case "5035" -> "cp939";
            case "9030" -> "cp838";
            default -> "cp" + "0".repeat(Math.max(0, 3 - ccsid.length())) + ccsid;
          };
    }
    try {
      return new CodePage(Charset.forName(name).name());
    } catch (IllegalArgumentException unknown) {
      throw ZferryException.setup(
          "there is no code page \"%s\". Examples: 037, 1047, 273, 930, ascii", spelling);
    }
  }

  public Charset charset() {
    try {
      return equals(BQSH) ? BqshCharset.INSTANCE : Charset.forName(name);
    } catch (UnsupportedCharsetException missing) {
      throw ZferryException.setup(
          "This Java has no code page %s, so its text cannot be read or written here. The zferry command and the Dataflow template have it. In a rule, write the value as bytes, such as X'C1'.",
          name);
    }
  }

  public boolean isEbcdic() {
    return name.startsWith("IBM-") && FROM_ICU.matcher(name).matches()
        || new String(new byte[] {EBCDIC_SPACE}, charset()).equals(" ");
  }

  /** The bytes of one space. */
  public byte[] space() {
    return isEbcdic() ? new byte[] {EBCDIC_SPACE} : " ".getBytes(charset());
  }
}
