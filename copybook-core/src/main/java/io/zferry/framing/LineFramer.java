package io.zferry.framing;

import io.zferry.layout.CodePage;
import io.zferry.layout.Limits;
import java.io.IOException;

/** Records that end in LF or CR LF or, in EBCDIC, NL too. The last one may have no line end. */
class LineFramer extends Framer {
  private static final byte CARRIAGE_RETURN = 0x0D;
  private static final byte DOS_END_OF_FILE = 0x1A;
  private static final int BYTE_ORDER_MARK = 0xEFBBBF;

  private final boolean ebcdic;
  private final byte lineFeed;
  private final byte newLine;
  private final int longest;

  LineFramer(Window in, CodePage page) {
    this(in, page, Limits.RECORD_LENGTH);
  }

  LineFramer(Window in, CodePage page, int longest) {
    super(in);
    ebcdic = page.isEbcdic();
    lineFeed = (byte) (ebcdic ? 0x25 : '\n');
    newLine = ebcdic ? 0x15 : lineFeed;
    this.longest = longest;
  }

  @Override
  public boolean next() throws IOException {
    if (atEnd()) {
      in.position = in.limit;
      return false;
    }
    int prefix =
        !ebcdic && in.offset() == 0 && in.has(4) && in.word(0) >>> 8 == BYTE_ORDER_MARK ? 3 : 0;
    int end = recordEnd(prefix);
    boolean ended = end < in.available();
    byte last = end > prefix ? in.data[in.position + end - 1] : 0;
    int suffix = last == (ended ? CARRIAGE_RETURN : DOS_END_OF_FILE) && (ended || !ebcdic) ? 1 : 0;
    take(prefix, end - prefix - suffix);
    in.position += suffix + (ended ? 1 : 0);
    return true;
  }

  /** How far ahead the record ends, which starts after {@code prefix} bytes. */
  int recordEnd(int prefix) throws IOException {
    return lineEnd(0);
  }

  /** How far ahead the first line end from some byte on, or the file's end, lies. */
  final int lineEnd(int from) throws IOException {
    int ahead = from;
    do {
      byte[] bytes = in.data;
      for (int i = in.position + ahead; i < in.limit; i++) {
        if (bytes[i] == lineFeed || bytes[i] == newLine) {
          return i - in.position;
        }
      }
      ahead = in.available();
      if (ahead > longest) {
        throw tooLong(in, longest);
      }
    } while (in.has(ahead + 1));
    return ahead;
  }

  static FramingException tooLong(Window in, int longest) {
    return new FramingException(
        in.offset(), "there is no line end within the limit of " + longest + " bytes.");
  }

  @Override
  public void seek(long from, long to) throws IOException {
    // A stream that starts at the range starts at a part, and so at a line.
    if (in.offset() < from) {
      in.skipTo(from - 1);
      int end = lineEnd(0);
      in.position += Math.min(end + 1, in.available());
    }
  }

  @Override
  boolean atEnd() throws IOException {
    return !in.has(2)
        && (in.available() == 0 || !ebcdic && in.data[in.position] == DOS_END_OF_FILE);
  }
}
