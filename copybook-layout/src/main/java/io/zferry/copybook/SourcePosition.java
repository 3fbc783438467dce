package io.zferry.copybook;

import io.zferry.error.Message;

/** A position in a copybook, counted from 1, with the comments of its file. */
record SourcePosition(String source, int line, int column, Comments comments) {
  SourcePosition(String source, int line, int column) {
    this(source, line, column, new Comments());
  }

  SourceError error(String problem) {
    return error(Message.plain(problem));
  }

  SourceError error(Message problem) {
    return new SourceError(this, problem);
  }
}
