package io.zferry.cli;

import io.zferry.database.jdbc.BitData;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What the columns that have no code page hold. */
final class BitDataFlags {
  @Option(
      names = "--bit-data",
      paramLabel = "[COLUMN=]PAGE|bytes",
      split = ",",
      description =
          "The code page of the text in columns that are FOR BIT DATA or have CCSID 65535.")
  List<String> values = new ArrayList<>();

  BitData read() {
    return BitData.of(values);
  }
}
