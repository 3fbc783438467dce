package io.zferry.framing;

import io.zferry.layout.DelimitedFormat;
import java.util.function.ToIntFunction;

/** Follows a delimited record's code units, and knows whether they end between quotes. */
final class QuoteTracker {
  private enum State {
    BEFORE_VALUE,
    PLAIN,
    QUOTED,
    AFTER_QUOTE
  }

  private final int quote;
  private final int separator;
  private final int space;
  private State state = State.BEFORE_VALUE;

  /** {@code unit} gives the last code unit of a text. */
  QuoteTracker(DelimitedFormat format, ToIntFunction<String> unit) {
    quote = format.quote().isEmpty() ? Integer.MIN_VALUE : unit.applyAsInt(format.quote());
    separator = unit.applyAsInt(format.separator());
    space = unit.applyAsInt(" ");
  }

  void reset() {
    state = State.BEFORE_VALUE;
  }

  boolean isQuoted() {
    return state == State.QUOTED;
  }

  void add(int next) {
    if (next == quote && state != State.PLAIN) {
      state = state == State.QUOTED ? State.AFTER_QUOTE : State.QUOTED;
    } else if (state != State.QUOTED && !(state == State.BEFORE_VALUE && next == space)) {
      state = next == separator ? State.BEFORE_VALUE : State.PLAIN;
    }
  }
}
