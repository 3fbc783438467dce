package io.zferry.copybook;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import java.nio.charset.Charset;
import java.util.StringJoiner;

/** Turns a copybook's file into text. */
final class SourceBytes {
  private static final byte EBCDIC_NEW_LINE = 0x15;
  private static final byte EBCDIC_LINE_FEED = 0x25;
  private static final byte EBCDIC_SPACE = 0x40;

  private SourceBytes() {}

  /** A byte that the page lacks becomes U+FFFD, which is harmless in comments and literals. */
  static String decode(String name, byte[] bytes, CodePage page) {
    SourceLine.checkSize(name, bytes.length);
    if (page.isEbcdic()) {
      if (count(bytes, (byte) ' ') > count(bytes, EBCDIC_SPACE)) {
        throw ZferryException.setup(
            "%s is not EBCDIC. Leave out %s", name, ReadOption.COPYBOOK_ENCODING);
      }
      int lineEnds = count(bytes, EBCDIC_NEW_LINE) + count(bytes, EBCDIC_LINE_FEED);
      if (lineEnds == 0 && bytes.length % SourceLine.CARD == 0) {
        return cards(bytes, page.charset());
      }
    }
    String text = new String(bytes, page.charset());
    if (page.equals(CodePage.UTF8)) {
      refuseOtherEncodings(name, bytes, text);
    }
    return text;
  }

  /** A card has 80 bytes, however many characters they spell. */
  private static String cards(byte[] bytes, Charset charset) {
    StringJoiner lines = new StringJoiner("\n");
    for (int at = 0; at < bytes.length; at += SourceLine.CARD) {
      lines.add(new String(bytes, at, SourceLine.CARD, charset));
    }
    return lines.toString();
  }

  private static void refuseOtherEncodings(String name, byte[] bytes, String text) {
    if (count(bytes, EBCDIC_SPACE) > count(bytes, (byte) ' ') && text.contains("\uFFFD")) {
      throw ZferryException.setup(
          "%s is not UTF-8. If it is a copybook in EBCDIC, add %s",
          name, ReadOption.COPYBOOK_ENCODING.with("037"));
    }
    boolean evenZeros = text.contains("\0 \0") && !text.contains("  ");
    if (evenZeros && count(bytes, (byte) 0) > bytes.length / 4) {
      String page = bytes[0] < 0 ? "UTF-16" : bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
      throw ZferryException.setup(
          "%s looks like UTF-16. Add %s, or save it as UTF-8",
          name, ReadOption.COPYBOOK_ENCODING.with(page));
    }
  }

  private static int count(byte[] bytes, byte wanted) {
    int count = 0;
    for (byte value : bytes) {
      count += value == wanted ? 1 : 0;
    }
    return count;
  }
}
