package io.zferry.layout;

/** What a COMP field that holds only spaces is. */
public enum BlankBinary {
  REJECT,
  NULL,
  /** The number that the bytes spell, such as 16448. */
  VALUE
}
