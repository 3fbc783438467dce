package io.zferry.zos.host;

import io.zferry.error.ZferryException;

/** A step's return code, from the least to the most severe. */
public enum ReturnCode {
  DONE(0, "done"),
  REJECTS(4, "done, with rejects within the limit"),
  DATA(8, "bad data"),
  SETUP(12, "bad set-up"),
  SERVICE(16, "not finished. It is safe to submit the step again"),
  INTERNAL(20, "zferry has a bug. Submitting the step again will not help");

  private final int number;
  private final String meaning;

  ReturnCode(int number, String meaning) {
    this.number = number;
    this.meaning = meaning;
  }

  public static ReturnCode of(ZferryException.Kind kind) {
    return switch (kind) {
      case DATA -> DATA;
      case SETUP -> SETUP;
      case SERVICE -> SERVICE;
      case INTERNAL -> INTERNAL;
    };
  }

  public int number() {
    return number;
  }

  @Override
  public String toString() {
    return "Return code " + number + ": " + meaning + ".";
  }
}
