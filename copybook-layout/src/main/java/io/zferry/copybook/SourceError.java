package io.zferry.copybook;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;

/** A mistake at one place in a copybook. */
final class SourceError extends ZferryException {
  private static final long serialVersionUID = 1L;

  private final int line;

  SourceError(SourcePosition place, Message problem) {
    super(
        Kind.SETUP,
        Message.of(
            "%s, line %d, column %d: %s", place.source(), place.line(), place.column(), problem),
        null);
    line = place.line();
  }

  int line() {
    return line;
  }
}
