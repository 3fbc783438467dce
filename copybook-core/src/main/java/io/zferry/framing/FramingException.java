package io.zferry.framing;

import io.zferry.error.Message;
import io.zferry.error.Reason;
import java.io.IOException;

/** Bytes that cannot be cut into records. The reader adds the file and the record's number. */
public final class FramingException extends IOException {
  private static final long serialVersionUID = 1L;

  private final Message problem;
  private final Message withoutData;
  private final long offset;
  private final boolean cutShort;

  public FramingException(long offset, String problem) {
    this(offset, Message.plain(problem));
  }

  public FramingException(long offset, Message problem) {
    this(offset, problem, problem);
  }

  /** A fault whose message quotes the file's bytes, with another that does not. */
  public FramingException(long offset, Message problem, Message withoutData) {
    this(offset, problem, withoutData, false);
  }

  private FramingException(long offset, Message problem, Message withoutData, boolean cutShort) {
    super(problem.text());
    this.problem = problem;
    this.withoutData = withoutData;
    this.offset = offset;
    this.cutShort = cutShort;
  }

  static FramingException cutShort(long offset, String what, long declared, long present) {
    return cutShort(offset, what + " of " + declared + " bytes, of which it has " + present);
  }

  static FramingException cutShort(long offset, String what) {
    Message problem = Message.of("the file ends inside %s.", what);
    return new FramingException(offset, problem, problem, true);
  }

  public long offset() {
    return offset;
  }

  /** Whether the bytes were sound as far as they went. */
  public boolean isCutShort() {
    return cutShort;
  }

  public Reason reason() {
    return new Reason(problem, "the bytes cannot be split into records.");
  }

  public Reason reasonWithoutData() {
    return new Reason(withoutData, reason().problem());
  }
}
