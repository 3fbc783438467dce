package com.ibm.jzos;

import java.io.IOException;

/** A failed open, read or close. */
public class ZFileException extends IOException {
  private static final long serialVersionUID = 1L;

  private final int errno;

  ZFileException(String name, String reason) {
    this(name, reason, 0);
  }

  ZFileException(String name, String reason, int errno) {
    super(name + ": " + reason);
    this.errno = errno;
  }

  /** The C library's error number, such as 67 for its message EDC5067I. */
  public int getErrno() {
    return errno;
  }
}
