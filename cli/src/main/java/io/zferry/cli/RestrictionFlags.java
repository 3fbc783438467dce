package io.zferry.cli;

import picocli.CommandLine.Option;

/** For the commands that copy a warehouse's rows somewhere else. */
final class RestrictionFlags {
  @Option(
      names = "--allow-restricted",
      description = "For BigQuery: accept rows that row access policies or data masking apply to.")
  boolean allowed;
}
