package io.zferry.framing;

import io.zferry.codec.PageTable;
import io.zferry.layout.CodePage;
import io.zferry.layout.DelimitedFormat;
import java.io.IOException;

/** Lines of delimited values. A line end between quotes is text, and an empty line is no record. */
final class DelimitedLineFramer extends LineFramer {
  private static final byte SHIFT_OUT = 0x0E;
  private static final byte SHIFT_IN = 0x0F;

  private enum State {
    BEFORE_VALUE,
    PLAIN,
    QUOTED,
    AFTER_QUOTE
  }

  private final byte[] quote;
  private final byte separatorEnd;
  private final byte space;
  private final boolean shifts;
  private final boolean skipsEmptyLines;

  DelimitedLineFramer(Window in, CodePage page, DelimitedFormat format) {
    super(in, page);
    quote = format.quote().getBytes(page.charset());
    byte[] separator = format.separator().getBytes(page.charset());
    separatorEnd = separator[separator.length - 1];
    space = page.space()[0];
    shifts = PageTable.of(page).isMixed();
    // In a table of one column, an empty line is a NULL.
    skipsEmptyLines = format.columns().size() > 1;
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
    State state = State.BEFORE_VALUE;
    boolean doubleByte = false;
    int at = prefix;
    int end = lineEnd(0);
    while (quote.length == 1) {
      for (; at < end; at++) {
        byte next = in.data[in.position + at];
        doubleByte = shifts && (next == SHIFT_OUT || doubleByte && next != SHIFT_IN);
        state = doubleByte ? state : after(state, next);
      }
      if (state != State.QUOTED || end == in.available() || !in.has(end + 2)) {
        break;
      }
      end = lineEnd(end + 1);
    }
    return end;
  }

  private State after(State state, byte next) {
    if (next == quote[0] && state != State.PLAIN) {
      return state == State.QUOTED ? State.AFTER_QUOTE : State.QUOTED;
    } else if (state == State.QUOTED || state == State.BEFORE_VALUE && next == space) {
      return state;
    }
    return next == separatorEnd ? State.BEFORE_VALUE : State.PLAIN;
  }
}
