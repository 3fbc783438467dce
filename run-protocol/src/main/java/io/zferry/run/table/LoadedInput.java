package io.zferry.run.table;

import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Staging;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The records that a load comes from.
 *
 * @param id equal for two loads of the same records, with the same options and run id. It has 32
 *     hexadecimal digits
 * @param rejects how many of the records gave no row
 */
public record LoadedInput(String id, long rejects) {
  /** They say how records are found, which the checksums and counts already tell. */
  private static final Set<String> OF_FRAMING =
      Set.of(ReadOption.FRAMING.name(), ReadOption.LRECL.name());

  /**
   * Neither the files' names and order nor the copybook's text count. The totals make it less
   * likely still that two inputs of one length pass for the same.
   */
  public static LoadedInput of(
      List<RunStats.Input> inputs, ReadOptions options, List<TableStats> tables, long rejects) {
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
    return new LoadedInput(Staging.digest(facts), rejects);
  }
}
