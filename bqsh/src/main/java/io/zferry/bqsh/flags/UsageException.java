package io.zferry.bqsh.flags;

import io.zferry.error.ZferryException;

/** A failure for which BQSH returns 1. For any other it returns 100. */
public final class UsageException extends ZferryException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(Kind.SETUP, message);
  }

  public UsageException(ZferryException cause) {
    super(cause.kind(), cause.getMessage(), cause);
  }
}
