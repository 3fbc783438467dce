package io.zferry.framing;

import io.zferry.batch.Words;
import io.zferry.layout.CodePage;
import io.zferry.layout.DelimitedFormat;
import io.zferry.masking.Masked;
import io.zferry.options.Framing;
import io.zferry.overrides.LengthField;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into records. After {@link #next}, the record lies in {@link #data}. */
public abstract class Framer {
  final Window in;
  byte[] data = new byte[0];
  int start;
  int length;
  long offset;

  /** Gives the lengths of records that have no descriptors. */
  public interface Lengths {
    int longest();

    /** The length of the record at {@code start}. The array has room for the longest. */
    int of(byte[] data, int start, int available, long offset) throws FramingException;
  }

  Framer(Window in) {
    this.in = in;
  }

  /**
   * Makes the framer for a framing.
   *
   * @param lrecl the length of fixed records
   */
  public static Framer of(
      Framing framing, Window in, int lrecl, CodePage page, Supplier<Lengths> lengths) {
    return switch (framing) {
      case FIXED -> new FixedFramer(in, lrecl);
      case RDW -> new DescriptorFramer(in, Descriptor.RDW);
      case RDW_EXCLUSIVE -> new DescriptorFramer(in, Descriptor.RDW_EXCLUSIVE);
      case ZOWE -> new DescriptorFramer(in, Descriptor.ZOWE);
      case XCOM -> new DescriptorFramer(in, Descriptor.XCOM);
      case BDW -> new BlockFramer(in);
      case LINES -> new LineFramer(in, page);
      case NONE -> new LayoutLengthFramer(in, lengths.get());
      case REJECTS -> new RejectsFramer(in);
    };
  }

  /** Makes the framer for lines of delimited values. */
  public static Framer ofDelimitedLines(Window in, CodePage page, DelimitedFormat format) {
    return page.space().length > 1
        ? new Utf16LineFramer(in, page, format)
        : new DelimitedLineFramer(in, page, format);
  }

  /** Whether a reader can find its way into the middle of such a file. */
  public static boolean canSplit(Framing framing) {
    return framing != Framing.NONE && framing != Framing.REJECTS;
  }

  /** Makes the framer for records that state their own lengths, and have no descriptors. */
  public static Framer byLength(Window in, LengthField length) {
    return new LengthFieldFramer(in, length);
  }

  /** The same records, each with an RDW as its first four bytes. */
  public final Framer withRdws(boolean countThemselves) {
    return new RdwKeeper(this, countThemselves);
  }

  /**
   * The same lines of UTF-8, in another code page.
   *
   * @param suspectLength the length of a padded line, if positions may count bytes after all, or -1
   */
  public final Framer translatedTo(CodePage page, int suspectLength) {
    return new LineTranslator(this, page, suspectLength);
  }

  /** The same records, of which {@link #isLast} holds for the last {@code trailers}. */
  public final Framer withTrailers(int trailers) {
    return trailers > 1 ? new TrailerFramer(this, trailers) : this;
  }

  /** Moves to the next record, or returns false at the file's end. */
  public abstract boolean next() throws IOException;

  /**
   * Moves from anywhere before {@code from} to what looks like the first boundary whose unit starts
   * there or later. No framing has a sync marker, so this is a guess until it is proved. Where none
   * starts before {@code to}, it may stop anywhere from there on.
   */
  public void seek(long from, long to) throws IOException {
    throw new IllegalStateException("this framing is read from its start");
  }

  /** Whether the next bytes have the shape of one whole record or block, whatever it holds. */
  public boolean isAtUnit() throws IOException {
    return true;
  }

  /** Moves to a boundary that is known. */
  public void resume(Boundary boundary) throws IOException {
    in.skipTo(boundary.offset());
  }

  /** The boundary before the next record. */
  public Boundary boundary() {
    return Boundary.at(in.offset());
  }

  /** The unit of that boundary. */
  public long unit() {
    return in.offset();
  }

  /** Whether no record follows the current one or, with several trailers, it is one of them. */
  public boolean isLast() throws IOException {
    if (in.available() < 2) {
      // Looking ahead will slide the window from under the record.
      data = Arrays.copyOfRange(data, start, start + length + Words.SLACK);
      start = 0;
    }
    return atEnd();
  }

  /**
   * Whether the next record has the same bytes as the current one. Only fixed records are compared.
   */
  public boolean isRepeated() throws IOException {
    return false;
  }

  /** Whether the file has no more records. It looks at most two bytes ahead. */
  boolean atEnd() throws IOException {
    return !in.has(1);
  }

  /** Makes the next bytes the record, which starts after {@code prefix} bytes. */
  final void take(int prefix, int bytes) {
    offset = in.offset();
    data = in.data;
    start = in.position + prefix;
    length = bytes;
    in.position = start + bytes;
  }

  /** What has been done to the record's bytes, where each record says so itself. */
  public @Nullable Masked masked() {
    return null;
  }

  /** Whether the record has no byte above X'7F'. */
  public final boolean isAscii() {
    int bits = 0;
    for (int at = start; at < start + length; at++) {
      bits |= data[at];
    }
    return bits >= 0;
  }

  public final byte[] data() {
    return data;
  }

  public final int start() {
    return start;
  }

  public final int length() {
    return length;
  }

  /** Where the record, or its first descriptor, starts in the file. */
  public final long offset() {
    return offset;
  }
}
