package io.zferry.copybook;

/** A position in a copybook, counted from 1. */
record SourcePosition(String source, int line, int column) {
  SourceError error(String problem) {
    return new SourceError(this, problem);
  }
}
