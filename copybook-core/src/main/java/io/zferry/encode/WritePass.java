package io.zferry.encode;

/** What a writer does with its values. Overlays that share bytes need more than one pass. */
enum WritePass {
  WRITE,
  /** Writes only the values that the bytes do not yet hold. */
  REPAIR,
  /** Rejects the rows whose bytes do not hold their values. */
  CHECK
}
