package io.zferry.pipelines.ingest;

import io.zferry.options.Constant;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Staging;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.LoadedInput;
import io.zferry.run.table.Matching;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tells one input from another, so that a table gets none twice. */
final class InputIdentity {
  /** They say how records are found, which the checksums and counts already tell. */
  private static final Set<String> OF_FRAMING =
      Set.of(ReadOption.FRAMING.name(), ReadOption.LRECL.name());

  private InputIdentity() {}

  /**
   * Neither the files' names and order nor the copybook's text count. The totals make it less
   * likely still that two inputs of one length pass for the same.
   *
   * @param controls how many of the inputs' records are headers or trailers
   */
  static LoadedInput of(
      List<RunStats.Input> inputs,
      ReadOptions options,
      List<TableStats> tables,
      long controls,
      long rejects) {
    List<String> facts = new ArrayList<>();
    facts.add(options.get(ReadOption.RUN_ID).orElse(""));
    inputs.stream()
        .filter(input -> input.records() > 0)
        .map(input -> input.crc32c() + " " + input.bytes())
        .sorted()
        .forEach(facts::add);
    facts.addAll(
        Manifest.rowFacts(
            new ReadOptions(
                options.settings().stream()
                    .filter(setting -> !OF_FRAMING.contains(setting.name()))
                    .filter(setting -> !Matching.isOption(setting.name()))
                    .toList())));
    for (TableStats table : tables) {
      facts.add(Long.toString(table.rowsWritten()));
      table.columns().stream()
          .map(TableStats.ColumnStats::total)
          .filter(Objects::nonNull)
          .forEach(total -> facts.add(total.stripTrailingZeros().toPlainString()));
    }
    return new LoadedInput(Staging.digest(facts), files(inputs, options, controls), rejects);
  }

  /** A file is the same however it is read, unless a constant says that it is another day's. */
  private static SortedMap<String, String> files(
      List<RunStats.Input> inputs, ReadOptions options, long controls) {
    String run = options.get(ReadOption.RUN_ID).orElse("");
    String constants =
        options.all(ReadOption.CONSTANT).stream()
            .map(Constant::text)
            .sorted()
            .collect(Collectors.joining("\n"));
    SortedMap<String, String> files = new TreeMap<>();
    for (RunStats.Input input : inputs) {
      if (input.records() > controls / inputs.size()) {
        files.put(
            Staging.digest(List.of(run, constants, input.crc32c(), Long.toString(input.bytes()))),
            input.name());
      }
    }
    return files;
  }
}
