package io.zferry.framing;

import io.zferry.batch.Words;
import io.zferry.error.Message;
import io.zferry.layout.Limits;
import io.zferry.options.ReadOption;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;

/** Records with a length in front. Segments of spanned records are joined. */
class DescriptorFramer extends Framer {
  /** Descriptors that must hold past a range's start before a guess is taken. */
  private static final int CHAIN = 8;

  /** A guess takes no longer record for real, so that it never reads far ahead. */
  private static final int PLAUSIBLE = 1 << 17;

  private static final int FIRST = Descriptor.CONTINUES;

  private final Descriptor descriptor;
  private byte[] joined = new byte[0];

  DescriptorFramer(Window in, Descriptor descriptor) {
    super(in);
    this.descriptor = descriptor;
  }

  @Override
  public final boolean next() throws IOException {
    if (!hasSegment()) {
      return false;
    }
    int segment = takeSegment();
    if (segment == FIRST) {
      join();
    } else if (segment != 0) {
      throw new FramingException(
          offset,
          "this segment of "
              + (length + Descriptor.BYTES)
              + " bytes continues a spanned record, but no such record has started.");
    }
    return true;
  }

  /** Moves to the next descriptor, if the file has one. */
  boolean hasSegment() throws IOException {
    return in.has(1);
  }

  /** Checks that a segment of {@code bytes}, its descriptor included, may lie here. */
  void checkRoom(int bytes) throws FramingException {}

  private int takeSegment() throws IOException {
    int word = descriptorWord(descriptor.title());
    int payload = descriptor.payload(word);
    if (payload < 0) {
      throw notA(descriptor.title(), word);
    }
    int bytes = Descriptor.BYTES + payload;
    checkRoom(bytes);
    if (!in.has(bytes)) {
      throw FramingException.cutShort(
          in.offset(), "a record with " + descriptor.title(), bytes, in.available());
    }
    take(Descriptor.BYTES, payload);
    return descriptor.segment(word);
  }

  final int descriptorWord(String title) throws IOException {
    if (!in.has(Descriptor.BYTES)) {
      throw FramingException.cutShort(in.offset(), title, Descriptor.BYTES, in.available());
    }
    return in.word(0);
  }

  final FramingException notA(String title, int word) {
    Message advice =
        in.offset() > 0
            ? Message.EMPTY
            : Message.of(
                " By default, a binary transfer drops the descriptors. Send the dataset again with them (FTP: QUOTE SITE RDW; Zowe: --record), or use %s if the copybook determines each record's length.",
                ReadOption.FRAMING.with("none"));
    return new FramingException(
        in.offset(),
        Message.of(
            "X'%s' is not %s.%s", HexFormat.of().withUpperCase().toHexDigits(word), title, advice),
        Message.of("what starts here is not %s.%s", title, advice));
  }

  private void join() throws IOException {
    long first = offset;
    int total = 0;
    int segment = FIRST;
    while (true) {
      if (total + length > Limits.RECORD_LENGTH) {
        throw new FramingException(
            first,
            "this spanned record is longer than the limit of " + Limits.RECORD_LENGTH + " bytes.");
      }
      if (total + length + Words.SLACK > joined.length) {
        joined = Arrays.copyOf(joined, 2 * (total + length + Words.SLACK));
      }
      System.arraycopy(data, start, joined, total, length);
      total += length;
      if ((segment & Descriptor.CONTINUES) == 0) {
        break;
      }
      if (!hasSegment()) {
        throw FramingException.cutShort(first, "a spanned record, after " + total + " bytes of it");
      }
      segment = takeSegment();
      if ((segment & Descriptor.CONTINUED) == 0) {
        throw new FramingException(
            offset,
            "this segment of "
                + (length + Descriptor.BYTES)
                + " bytes begins a record, but the spanned record at byte "
                + first
                + " has not ended.");
      }
    }
    data = joined;
    start = 0;
    length = total;
    offset = first;
  }

  @Override
  public final void seek(long from, long to) throws IOException {
    int distance = (int) (from - in.offset());
    BitSet walked = new BitSet();
    Chain best = Chain.BROKEN;
    for (int ahead = 0; ahead < distance; ahead++) {
      Chain chain = follow(ahead, distance, walked);
      best = chain.runUp() > best.runUp() ? chain : best;
    }
    in.skipTo(in.offset() + Math.max(distance, best.landing()));
    while (best.landing() < 0 && in.offset() < to && in.has(1)) {
      best = follow(0, 0, walked);
      in.position += best.landing() < 0 ? 1 : 0;
    }
    if (best.landing() >= 0) {
      skipContinuations();
    }
  }

  /**
   * A chain of descriptors that holds.
   *
   * @param runUp its links before the range
   * @param landing how far ahead its first link in the range lies
   */
  private record Chain(int runUp, int landing) {
    static final Chain BROKEN = new Chain(-1, -1);
  }

  private void skipContinuations() throws IOException {
    while (isContinuation() && hasSegment()) {
      takeSegment();
    }
  }

  /** Whether the next segment belongs to a record that began earlier. */
  boolean isContinuation() throws IOException {
    return isContinuation(0);
  }

  final boolean isContinuation(int ahead) throws IOException {
    return in.has(ahead + Descriptor.BYTES)
        && (descriptor.segment(in.word(ahead)) & Descriptor.CONTINUED) != 0;
  }

  /**
   * Follows the chain that would begin {@code first} bytes ahead. Data can look like a descriptor,
   * but a false chain soon breaks, runs into the true one or leaps into the range. So the search
   * begins well before the range, and takes the chain with the longest run-up.
   *
   * @param walked the links of the run-up that other chains have been through
   */
  private Chain follow(int first, int distance, BitSet walked) throws IOException {
    int runUp = 0;
    int landing = -1;
    for (int ahead = first, links = 0; links < chain(); ) {
      if (ahead >= distance) {
        landing = landing < 0 ? ahead : landing;
        links++;
      } else if (walked.get(ahead)) {
        return Chain.BROKEN;
      } else {
        walked.set(ahead);
        runUp++;
      }
      if (!in.has(ahead + Descriptor.BYTES)) {
        return in.available() == ahead && landing >= 0 ? new Chain(runUp, landing) : Chain.BROKEN;
      }
      int bytes = unitLength(ahead);
      if (bytes < 0) {
        return Chain.BROKEN;
      }
      ahead += bytes;
    }
    return new Chain(runUp, landing);
  }

  @Override
  public final boolean isAtUnit() throws IOException {
    return in.has(Descriptor.BYTES) && unitLength(0) > 0;
  }

  int chain() {
    return CHAIN;
  }

  /** The length of the record or block that seems to lie {@code ahead}, or -1. */
  int unitLength(int ahead) throws IOException {
    int payload = descriptor.payload(in.word(ahead));
    return payload < 0 || payload > PLAUSIBLE ? -1 : Descriptor.BYTES + payload;
  }
}
