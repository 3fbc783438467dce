package io.zferry.framing;

import io.zferry.layout.CodePage;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Limits;
import java.io.IOException;

/** Lines of delimited values in UTF-16, of either byte order. */
final class Utf16LineFramer extends Framer {
  private static final int UNIT = Character.BYTES;
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private final QuoteTracker quotes;
  private final boolean skipsEmptyLines;

  /** Which byte of a code unit is its high one. */
  private final int high;

  Utf16LineFramer(Window in, CodePage page, DelimitedFormat format) {
    super(in);
    quotes = new QuoteTracker(format, text -> text.charAt(text.length() - 1));
    skipsEmptyLines = format.skipsEmptyLines();
    high = page.space()[0] == 0 ? 0 : 1;
  }

  private int unitAt(int ahead) {
    int at = in.position + ahead;
    return (in.data[at + high] & 0xFF) << Byte.SIZE | in.data[at + 1 - high] & 0xFF;
  }

  @Override
  public boolean next() throws IOException {
    do {
      int prefix = in.offset() == 0 && in.has(UNIT) && unitAt(0) == BYTE_ORDER_MARK ? UNIT : 0;
      if (!in.has(prefix + 1)) {
        in.position = in.limit;
        return false;
      }
      int end = lineEnd(prefix);
      boolean ended = end < in.available();
      int suffix = ended && end > prefix && unitAt(end - UNIT) == '\r' ? UNIT : 0;
      take(prefix, end - prefix - suffix);
      in.position += suffix + (ended ? UNIT : 0);
    } while (length == 0 && skipsEmptyLines);
    return true;
  }

  /** How far ahead the first line end outside quotes, or the file's end, lies. */
  private int lineEnd(int from) throws IOException {
    quotes.reset();
    for (int at = from; in.has(at + UNIT); at += UNIT) {
      if (unitAt(at) == '\n' && !quotes.isQuoted()) {
        return at;
      } else if (at > Limits.RECORD_LENGTH) {
        throw LineFramer.tooLong(in, Limits.RECORD_LENGTH);
      }
      quotes.add(unitAt(at));
    }
    return in.available();
  }

  @Override
  public void seek(long from, long to) throws IOException {
    if (in.offset() < from) {
      in.skipTo(from + from % UNIT - UNIT);
      boolean ended = false;
      while (!ended && in.has(UNIT)) {
        ended = unitAt(0) == '\n';
        in.position += UNIT;
      }
    }
  }
}
