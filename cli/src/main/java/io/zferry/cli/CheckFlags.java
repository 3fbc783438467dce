package io.zferry.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The checks of a load, for a command that takes no reading options. */
final class CheckFlags {
  static final String ALLOW_EXPIRED =
      "For BigQuery: accept that the partition expiration deletes old rows at once.";

  @Option(
      names = "--reconcile",
      paramLabel = "totals|count",
      description = "What is compared before publishing. Default: the row count and all totals.")
  @Nullable String reconcile;

  @Option(names = "--allow-expired", description = ALLOW_EXPIRED)
  boolean allowExpired;
}
