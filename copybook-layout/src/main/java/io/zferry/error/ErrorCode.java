package io.zferry.error;

/**
 * Identifies a cause that some code acts on, so that no code has to read a message. The names are
 * stored, so they must not change.
 */
public enum ErrorCode {
  /** Goes with {@code Kind.INTERNAL}, and stands for it in stored JSON. */
  BUG,
  /** The table already has this very input, and is unchanged. */
  ALREADY_LOADED,
  /** A table that was to be created has rows. */
  TABLE_HAS_ROWS,
  /** BigQuery found a load job too large or too slow. Smaller jobs may succeed. */
  LOAD_TOO_LARGE,
  /** BigQuery cannot copy into a table that had a column dropped or renamed. */
  PHYSICAL_SCHEMAS_DIFFER,
  OUT_OF_MEMORY
}
