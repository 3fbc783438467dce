package io.zferry.options;

/** What a load compares between the decoded rows and the staged ones. */
public enum Reconciliation {
  /** The row count, and the exact total of every integer and decimal column. */
  TOTALS,
  COUNT
}
