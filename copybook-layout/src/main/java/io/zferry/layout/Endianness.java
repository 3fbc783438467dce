package io.zferry.layout;

/** The byte order of the machine that wrote native binary numbers. */
public enum Endianness {
  BIG,
  LITTLE
}
