package io.zferry.cli;

import io.zferry.masking.ColumnMasks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The masks of a command that reads a database's columns. */
final class MaskFlags {
  @Option(
      names = "--mask",
      paramLabel = "[TABLE.]COLUMN=redact|last4|token",
      description =
          "Replace a column's value with NULL, its last four characters or a token. Repeatable.")
  List<String> rules = new ArrayList<>();

  @Option(
      names = "--mask-key",
      paramLabel = "REF",
      description =
          "Where the key of the tokens is: env:VARIABLE, file:PATH or projects/P/secrets/NAME.")
  @Nullable String key;

  private @Nullable ColumnMasks masks;

  /** Reads the key once, however many tables there are. */
  ColumnMasks read(CloudFlags cloud) {
    if (masks == null) {
      cloud.reach(Stream.empty());
      masks = ColumnMasks.of(rules, key);
    }
    return masks;
  }
}
