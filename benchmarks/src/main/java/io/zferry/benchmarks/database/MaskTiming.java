package io.zferry.benchmarks.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.benchmarks.Timing;
import io.zferry.benchmarks.readback.OrcTotals;
import io.zferry.benchmarks.workload.Dataset;
import io.zferry.benchmarks.workload.Totals;
import io.zferry.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times the conversion of the ledger to ORC with no mask, and with each mask in turn. */
@Command(name = "benchmarks/masking", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class MaskTiming implements Callable<Integer> {
  private static final String NONE = "none";

  @Option(names = "--zferry", required = true, description = "The launcher.")
  String zferry;

  @Option(names = "--folder", required = true, description = "A scratch folder.")
  Path folder;

  @Option(names = "--megabytes")
  int megabytes = 1000;

  @Option(names = "--masks", split = ",", description = "Each is one value of --mask.")
  List<String> masks =
      List.of("CARD-NO=redact", "CARD-NO=last4", "ACCOUNT-NO=last4", "CARD-NO=token");

  @Option(names = "--rounds", description = "The round of median processor time is shown.")
  int rounds = 3;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new MaskTiming()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Dataset ledger = Dataset.in(folder, Workload.LEDGER, megabytes);
    ledger.warm();
    Files.writeString(folder.resolve("key"), "0123456789ABCDEF".repeat(4), UTF_8);
    Map<String, List<Timing>> timings = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (String mask : Stream.concat(Stream.of(NONE), masks.stream()).toList()) {
        timings.computeIfAbsent(mask, first -> new ArrayList<>()).add(convert(ledger, mask));
        if (round == 0 && !mask.equals(NONE)) {
          check(ledger, mask.replaceFirst("=.*", "").replace('-', '_'));
        }
      }
    }
    long records = ledger.contents().sound().records();
    double plain = median(timings.values().iterator().next()).processorSeconds();
    System.out.println(
        "| Mask | Seconds | Processor seconds | To none | Values a processor second |\n|"
            + "---|".repeat(5));
    timings.forEach(
        (mask, all) -> {
          Timing timing = median(all);
          double processor = timing.processorSeconds();
          System.out.printf(
              Locale.ROOT,
              "| %s | %.2f | %.2f | %.2f | %s |%n",
              mask,
              timing.seconds(),
              processor,
              processor / plain,
              mask.endsWith("=token")
                  ? String.format(Locale.ROOT, "%,.0f", records / (processor - plain))
                  : "");
        });
    return 0;
  }

  private static Timing median(List<Timing> timings) {
    return timings.stream()
        .sorted(Comparator.comparingDouble(Timing::processorSeconds))
        .toList()
        .get(timings.size() / 2);
  }

  private Timing convert(Dataset ledger, String mask) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                zferry,
                "convert",
                ledger.glob(),
                "--output=" + folder.resolve("orc"),
                "--format=orc",
                "--replace"));
    command.addAll(ledger.readingArguments());
    if (!mask.equals(NONE)) {
      Collections.addAll(command, "--mask=" + mask, "--mask-key=file:" + folder.resolve("key"));
    }
    return Timing.of(command, folder.resolve("convert.log"));
  }

  /** Every column but the masked one must have the generator's total. */
  private void check(Dataset ledger, String column) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("orc"))) {
      Totals found = OrcTotals.of(files.filter(file -> file.toString().endsWith(".orc")).toList());
      Optional<String> difference =
          without(found, column).differenceFrom(without(ledger.contents().sound(), column));
      if (difference.isPresent()) {
        throw new IOException("the ORC files are wrong: " + difference.get());
      }
    }
  }

  private static Totals without(Totals totals, String column) {
    Map<String, Long> others = new TreeMap<>(totals.columns());
    others.remove(column);
    return new Totals(totals.records(), others);
  }
}
