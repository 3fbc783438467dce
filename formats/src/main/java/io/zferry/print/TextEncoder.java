package io.zferry.print;

import io.zferry.codec.PageTable;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;

/**
 * Text into a code page. No character is replaced by one that looks like it. Threads may share it.
 */
public final class TextEncoder {
  /** A character that the page lacks. */
  public static final class Unmappable extends Exception {
    private static final long serialVersionUID = 1L;

    private final int index;

    private Unmappable(CodePage page, String text, int index) {
      super(
          String.format(
              Locale.ROOT, "%s has no character U+%04X", page.name(), text.codePointAt(index)));
      this.index = index;
    }

    /** Where it stands in the text. */
    public int index() {
      return index;
    }
  }

  private final CodePage page;
  private final Charset charset;
  private final boolean singleByte;
  private final boolean ebcdic;
  private final short[] singles = new short[Character.MAX_VALUE + 1];

  public TextEncoder(CodePage page) {
    this.page = page;
    charset = page.charset();
    if (!charset.canEncode() || "  ".getBytes(charset).length != 2 * " ".getBytes(charset).length) {
      throw ZferryException.setup(
          "text cannot be written in "
              + page.name()
              + ". For UTF-16, name the byte order: UTF-16BE or UTF-16LE.");
    }
    singleByte = charset.newEncoder().maxBytesPerChar() == 1;
    ebcdic = page.isEbcdic();
    Arrays.fill(singles, (short) -1);
    PageTable table = PageTable.of(page);
    for (short value = 255; value >= 0; value--) {
      singles[table.single((byte) value)] = value;
    }
    singles[PageTable.UNMAPPED] = -1;
  }

  public byte[] encode(String text) throws Unmappable {
    return singleByte ? singleBytes(text) : multipleBytes(text);
  }

  private byte[] singleBytes(String text) throws Unmappable {
    byte[] bytes = new byte[text.length()];
    for (int i = 0; i < bytes.length; i++) {
      short value = singles[text.charAt(i)];
      if (value < 0) {
        throw new Unmappable(page, text, i);
      }
      bytes[i] = (byte) value;
    }
    return bytes;
  }

  // The JDK folds the two EBCDIC line ends into one, so they come from the page's table.
  private byte[] multipleBytes(String text) throws Unmappable {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
    int start = 0;
    for (int i = 0; ebcdic && i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '\n' || next == '\u0085') {
        bytes.writeBytes(run(text, start, i));
        bytes.write(singles[next]);
        start = i + 1;
      }
    }
    bytes.writeBytes(run(text, start, text.length()));
    return bytes.toByteArray();
  }

  // Reading the bytes back finds both a question mark and a look-alike.
  private byte[] run(String text, int start, int end) throws Unmappable {
    String run = text.substring(start, end);
    byte[] bytes = run.getBytes(charset);
    String back = new String(bytes, charset);
    if (!back.equals(run)) {
      int index = Arrays.mismatch(run.toCharArray(), back.toCharArray());
      throw new Unmappable(page, text, start + Math.min(index, run.length() - 1));
    }
    return bytes;
  }
}
