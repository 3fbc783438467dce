package io.zferry.options;

import java.util.Locale;

/** What a transfer left between the records. */
public enum Framing {
  /** Records of one length, back to back. */
  FIXED,
  /** A record descriptor word before each record or segment. */
  RDW,
  /** The same, with a length that does not count the descriptor's own four bytes. */
  RDW_EXCLUSIVE,
  /** A block descriptor word before each block of such records. */
  BDW,
  /** A big-endian four-byte length before each record. */
  ZOWE,
  /** Two zero bytes and a little-endian two-byte length before each record. */
  XCOM,
  /** A line end after each record. */
  LINES,
  /** Variable records with nothing between them: each length follows from the layout. */
  NONE,
  /** The rejects file of an earlier run. */
  REJECTS;

  /** The value of the option that names it. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether four bytes before each record state its length. */
  public boolean hasDescriptors() {
    return this != FIXED && this != LINES && this != NONE && this != REJECTS;
  }
}
