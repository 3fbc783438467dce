package io.zferry.fit;

import io.zferry.codec.PageTable;
import io.zferry.layout.CodePage;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How surprising some bytes are as one text field, in bits. Text starts at the field's left, keeps
 * to one kind of character for a while, and stays blank once its padding has begun.
 */
public final class TextCost {
  /** The state before a field's first byte. */
  public static final int START = 0;

  private enum Kind {
    UPPER(4.4),
    LOWER(4.3),
    DIGIT(3.32),
    MARK(3.5),
    SPACE(0),
    LOW_VALUE(0),
    HIGH_VALUE(0),
    FOREIGN(6.5),
    CONTROL(6);

    /** The bits that tell one byte of this kind from the others. */
    private final double bits;

    Kind(double bits) {
      this.bits = bits;
    }
  }

  /** What came before, and how often each {@link Kind} follows it, in percent. */
  private enum State {
    START(50, 3, 25, 2, 15, 3, .5, .5, .2),
    BLANK(.1, .02, .3, .05, 99.5, .02, .01, .01, .01),
    UPPER(66, 12, 4, 3, 14, .1, .01, .5, .05),
    LOWER(.5, 80, .5, 3, 15, .1, .01, .7, .05),
    DIGIT(3, .5, 80, 8, 8, .1, .01, .05, .05),
    MARK(15, 12, 45, 5, 22, .1, .01, .2, .1),
    SPACE(30, 10, 8, 2, 50, .1, .01, .3, .05),
    PADDING(.1, .02, .05, .02, 99.8, .02, .01, .01, .01),
    LOW_VALUE(.2, .1, .2, .1, .3, 98.4, .1, .1, .5),
    HIGH_VALUE(.2, .1, .2, .1, .3, .1, 98.4, .1, .5),
    FOREIGN(25, 25, 3, 3, 12, 1, .2, 28, 3),
    CONTROL(8, 8, 8, 8, 8, 10, 2, 20, 28);

    @SuppressWarnings("ImmutableEnumChecker") // Never changed.
    private final double[] percents;

    State(double... percents) {
      this.percents = percents;
    }

    State after(Kind kind) {
      if (kind != Kind.SPACE) {
        return valueOf(kind.name());
      }
      return switch (this) {
        case START, BLANK -> BLANK;
        case SPACE, PADDING -> PADDING;
        default -> SPACE;
      };
    }
  }

  private static final Map<CodePage, TextCost> BY_PAGE = new ConcurrentHashMap<>();

  private final Kind[] kinds = new Kind[256];
  private final float[] costs = new float[State.values().length << 8];
  private final byte[] states = new byte[costs.length];

  @SuppressWarnings("EnumOrdinal") // The tables never leave this class.
  private TextCost(CodePage page) {
    PageTable characters = PageTable.of(page);
    Arrays.setAll(kinds, value -> kind(value, characters.single((byte) value), page));
    for (State state : State.values()) {
      for (int value = 0; value < kinds.length; value++) {
        Kind kind = kinds[value];
        int step = state.ordinal() << 8 | value;
        costs[step] = (float) (kind.bits + log2(100 / state.percents[kind.ordinal()]));
        states[step] = (byte) state.after(kind).ordinal();
      }
    }
  }

  public static TextCost of(CodePage page) {
    return BY_PAGE.computeIfAbsent(page, TextCost::new);
  }

  static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }

  private static Kind kind(int value, char character, CodePage page) {
    if (value == 0 || value == 0xFF) {
      return value == 0 ? Kind.LOW_VALUE : Kind.HIGH_VALUE;
    } else if (character == ' ') {
      return Kind.SPACE;
    } else if (value < (page.isEbcdic() ? 0x40 : ' ')) {
      return Kind.CONTROL;
    } else if (character > '~') {
      return Kind.FOREIGN;
    } else if (Character.isLetter(character)) {
      return Character.isUpperCase(character) ? Kind.UPPER : Kind.LOWER;
    }
    return Character.isDigit(character) ? Kind.DIGIT : Kind.MARK;
  }

  public double bits(byte[] bytes, int from, int to) {
    double bits = 0;
    int state = START;
    for (int at = from; at < to; at++) {
      bits += step(state, bytes[at]);
      state = next(state, bytes[at]);
    }
    return bits;
  }

  /** The bits of one more byte. */
  public float step(int state, byte value) {
    return costs[state << 8 | value & 0xFF];
  }

  public int next(int state, byte value) {
    return states[state << 8 | value & 0xFF];
  }

  /** Whether the bytes are all spaces or X'00'. */
  public boolean isBlank(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] != 0 && kinds[bytes[at] & 0xFF] != Kind.SPACE) {
        return false;
      }
    }
    return true;
  }

  /** Whether a byte is a control code other than X'00'. */
  public boolean isControl(byte value) {
    return kinds[value & 0xFF] == Kind.CONTROL;
  }

  /** The bits of bytes that should be unused, as FILLER is. */
  double unusedBits(byte[] bytes, int from, int to) {
    return from >= to ? 0 : isBlank(bytes, from, to) ? 1 : bits(bytes, from, to) + 8;
  }
}
