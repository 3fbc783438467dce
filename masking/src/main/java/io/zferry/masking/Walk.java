package io.zferry.masking;

import io.zferry.error.Reason;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One record on its way through its layout. It notes where the private fields lie and changes
 * nothing, so that a record that cannot be placed stays whole.
 */
final class Walk {
  /** What is done with a stretch of bytes. Any other action is the index of a masker. */
  static final int BLANK = -1;

  /** The decoder reads these bytes, so they are not blanked. */
  static final int KEEP = -2;

  byte[] data = new byte[0];
  int start;
  int end;

  /** Where the record should end, by its own counts and overlays. */
  int layoutEnd;

  /** Triples of an action, a start and an end. */
  int[] spots = new int[0];

  int spotsEnd;

  /** Why a private field cannot be placed. */
  @Nullable Reason problem;

  /** Whether the walk ended early, with every private field placed. */
  boolean stopped;

  int numbers;
  int invalidNumbers;

  /** The same counts as they were before the last private field. */
  int earlierNumbers;

  int earlierInvalidNumbers;

  private final byte space;
  private int keptSpots;
  private byte[] padded = new byte[0];

  /** Triples of the offsets from and to which a base holds, and that base. The last wins. */
  private int[] anchors = new int[0];

  int anchorsEnd;

  Walk(CodePage page) {
    space = page.space()[0];
  }

  void begin(byte[] bytes, int at, int length) {
    data = bytes;
    start = at;
    end = at + length;
    keptSpots = 0;
    restart();
  }

  /** Makes the spots so far, which are the record type's, outlast {@link #restart}. */
  void keepSpots() {
    keptSpots = spotsEnd;
  }

  /** Goes back to the start of the same record. */
  void restart() {
    layoutEnd = start;
    spotsEnd = keptSpots;
    anchorsEnd = 0;
    numbers = 0;
    invalidNumbers = 0;
    earlierNumbers = 0;
    earlierInvalidNumbers = 0;
    problem = null;
    stopped = false;
  }

  void note(int action, int from, int to) {
    if (from < Math.min(to, end)) {
      spots = put(spots, spotsEnd, action, from, Math.min(to, end));
      spotsEnd += 3;
    }
  }

  void anchor(int from, int to, int base) {
    anchors = put(anchors, anchorsEnd, from, to, base);
    anchorsEnd += 3;
  }

  private static int[] put(int[] triples, int at, int first, int second, int third) {
    int[] room = at == triples.length ? Arrays.copyOf(triples, 2 * at + 3) : triples;
    room[at] = first;
    room[at + 1] = second;
    room[at + 2] = third;
    return room;
  }

  /** Where a counter, selector or indicator lies. The decoder needs it, so it is kept. */
  int find(Field field) {
    int at = anchorsEnd - 3;
    while (at >= 0 && (field.offset() < anchors[at] || field.offset() >= anchors[at + 1])) {
      at -= 3;
    }
    int position = (at < 0 ? start : anchors[at + 2]) + field.offset();
    note(KEEP, position, position + field.length());
    return position;
  }

  /** A copy of bytes that go past the record's end, with spaces for those. */
  byte[] padded(int at, int length) {
    padded = padded.length < length ? new byte[length] : padded;
    Arrays.fill(padded, space);
    System.arraycopy(data, Math.min(at, end), padded, 0, Math.max(0, end - at));
    return padded;
  }

  /** Whether the record has only spaces and LOW-VALUES from here on. */
  boolean isBlankFrom(int from) {
    int at = from;
    while (at < end && (data[at] == space || data[at] == 0)) {
      at++;
    }
    return at >= end;
  }

  /** Ends the walk. Without a problem, no private field lies ahead. */
  void stop(@Nullable Reason why) {
    problem = stopped ? problem : why;
    stopped = true;
  }
}
