package io.zferry.bqsh.flags;

import io.zferry.error.ZferryException;
import org.apache.orc.OrcProto.Stream.Kind;

/** A failure for which BQSH returns 1. It returns 20 for a bug, and 100 for any other. */
public final class UsageException extends ZferryException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(Kind.SETUP, message);
  }

  public UsageException(ZferryException cause) {
    super(cause.failure(), cause);
  }
}
