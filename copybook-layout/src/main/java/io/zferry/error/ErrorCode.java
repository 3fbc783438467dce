package io.zferry.error;

/**
 * Identifies a cause that some code acts on, so that no code has to read a message. The names are
 * stored, so they must not change.
 */
public enum ErrorCode {
  /** Goes with {@code Kind.INTERNAL}, and stands for it in stored JSON. */
  BUG,
  OUT_OF_MEMORY
}
