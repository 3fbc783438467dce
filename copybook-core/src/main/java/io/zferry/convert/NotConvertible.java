package io.zferry.convert;

import io.zferry.error.Message;

/** A value that its type cannot hold exactly. The message is words that follow the value. */
public final class NotConvertible extends Exception {
  private static final long serialVersionUID = 1L;

  private final Message problem;

  NotConvertible(String problem) {
    this(Message.plain(problem));
  }

  NotConvertible(Message problem) {
    super(problem.text(), null, false, false);
    this.problem = problem;
  }

  public Message problem() {
    return problem;
  }
}
