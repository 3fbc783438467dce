package io.zferry.run.finish;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;

/** A run failed while it was publishing, so its target may or may not have changed. */
public final class OutcomeUnknownException extends ZferryException {
  private static final long serialVersionUID = 1L;

  public OutcomeUnknownException(Failure failure) {
    super(failure, null);
  }
}
