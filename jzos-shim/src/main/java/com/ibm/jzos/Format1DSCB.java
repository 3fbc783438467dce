package com.ibm.jzos;

/** A dataset's entry in its volume's table of contents. */
public class Format1DSCB {
  private final Attributes attributes;

  Format1DSCB(Attributes attributes) {
    this.attributes = attributes;
  }

  public int getDS1RECFM() {
    return attributes.recfmBits();
  }

  public int getDS1LRECL() {
    return attributes.lrecl();
  }
}
