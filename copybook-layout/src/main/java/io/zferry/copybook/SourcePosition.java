package io.zferry.copybook;

import io.zferry.error.Message;

/** A position in a copybook, counted from 1. */
record SourcePosition(String source, int line, int column) {
  SourceError error(String problem) {
    return error(Message.plain(problem));
  }

  SourceError error(Message problem) {
    return new SourceError(this, problem);
  }
}
