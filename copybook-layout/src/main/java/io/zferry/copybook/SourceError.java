package io.zferry.copybook;

import io.zferry.error.ZferryException;

/** A mistake at one place in a copybook. */
final class SourceError extends ZferryException {
  private static final long serialVersionUID = 1L;

  private final int line;

  SourceError(SourcePosition place, String problem) {
    super(
        Kind.SETUP,
        place.source() + ", line " + place.line() + ", column " + place.column() + ": " + problem);
    line = place.line();
  }

  int line() {
    return line;
  }
}
