package io.zferry.framing;

import io.zferry.codec.PageTable;
import io.zferry.layout.CodePage;
import io.zferry.layout.DelimitedFormat;
import java.io.IOException;

/** Lines of delimited values. A line end between quotes is text, and an empty line is no record. */
final class DelimitedLineFramer extends LineFramer {
  private static final byte SHIFT_OUT = 0x0E;
  private static final byte SHIFT_IN = 0x0F;

  private final QuoteTracker quotes;
  private final boolean shifts;
  private final boolean skipsEmptyLines;

  DelimitedLineFramer(Window in, CodePage page, DelimitedFormat format) {
    super(in, page);
    quotes =
        new QuoteTracker(
            format,
            text -> {
              byte[] bytes = text.getBytes(page.charset());
              return bytes[bytes.length - 1];
            });
    shifts = PageTable.of(page).isMixed();
    skipsEmptyLines = format.skipsEmptyLines();
  }

  @Override
  public boolean next() throws IOException {
    boolean found = super.next();
    while (found && length == 0 && skipsEmptyLines) {
      found = super.next();
    }
    return found;
  }

  @Override
  int recordEnd(int prefix) throws IOException {
    quotes.reset();
    boolean doubleByte = false;
    int at = prefix;
    int end = lineEnd(0);
    while (true) {
      for (; at < end; at++) {
        byte next = in.data[in.position + at];
        doubleByte = shifts && (next == SHIFT_OUT || doubleByte && next != SHIFT_IN);
        if (!doubleByte) {
          quotes.add(next);
        }
      }
      if (!quotes.isQuoted() || end == in.available() || !in.has(end + 2)) {
        break;
      }
      end = lineEnd(end + 1);
    }
    return end;
  }
}
