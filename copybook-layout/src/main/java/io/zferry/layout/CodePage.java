package io.zferry.layout;

import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A character set of the JDK.
 *
 * @param name the JDK's canonical name
 */
public record CodePage(String name) implements Serializable {
  public static final CodePage IBM037 = new CodePage("IBM037");
  public static final CodePage UTF8 = new CodePage("UTF-8");
  public static final CodePage UTF16 = new CodePage("UTF-16BE");

  /** The default page of Google's open-source Mainframe Connector. */
  public static final CodePage BQSH = new CodePage(BqshCharset.NAME);

  private static final byte EBCDIC_SPACE = 0x40;

  /** Finds a page by its CCSID or any name, such as 37, 037, cp037, IBM-037 or ascii. */
  public static CodePage of(String spelling) {
    String name = spelling.strip();
    if (name.equalsIgnoreCase(BQSH.name)) {
      return BQSH;
    }
    Matcher number = Pattern.compile("(?i)(?:x-)?(?:cp|ibm|ccsid)?[-_ ]?0*(\\d+)").matcher(name);
    if (number.matches()) {
      String ccsid = number.group(1);
      name =
          switch (ccsid) {
            case "1208" -> UTF8.name;
            case "1200" -> UTF16.name;
            default -> "cp" + "0".repeat(Math.max(0, 3 - ccsid.length())) + ccsid;
          };
    }
    try {
      return new CodePage(Charset.forName(name).name());
    } catch (IllegalArgumentException unknown) {
      throw ZferryException.setup(
          "Java does not support the code page \"%s\". Examples: 037, 1047, 273, 930, ascii",
          spelling);
    }
  }

  public Charset charset() {
    return equals(BQSH) ? BqshCharset.INSTANCE : Charset.forName(name);
  }

  public boolean isEbcdic() {
    return new String(new byte[] {EBCDIC_SPACE}, charset()).equals(" ");
  }

  /** The bytes of one space. */
  public byte[] space() {
    return isEbcdic() ? new byte[] {EBCDIC_SPACE} : " ".getBytes(charset());
  }
}
