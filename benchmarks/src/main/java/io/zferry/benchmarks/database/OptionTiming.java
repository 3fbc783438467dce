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

/** Times the conversion of the ledger to ORC as it is, and with each mask and shaping option. */
@Command(name = "benchmarks/options", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class OptionTiming implements Callable<Integer> {
  private static final String NONE = "--format=orc";
  private static final String MASK = "--mask=";
  private static final String WHERE = "--where=";

  @Option(names = "--zferry", required = true, description = "The launcher.")
  String zferry;

  @Option(names = "--folder", required = true, description = "A scratch folder.")
  Path folder;

  @Option(names = "--megabytes")
  int megabytes = 1000;

  @Option(names = "--try", description = "An option to time. May be repeated.")
  List<String> tried =
      List.of(
          MASK + "CARD-NO=redact",
          MASK + "CARD-NO=last4",
          MASK + "ACCOUNT-NO=last4",
          MASK + "CARD-NO=token",
          WHERE + "CATEGORY != 7 && CURRENCY_CD != 'none'",
          WHERE + "AMOUNT > 0",
          "--labels");

  @Option(names = "--rounds", description = "The round of median time is shown.")
  int rounds = 3;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new OptionTiming()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Dataset ledger = Dataset.in(folder, Workload.LEDGER, megabytes);
    Files.writeString(folder.resolve("key"), "0123456789ABCDEF".repeat(4), UTF_8);
    Files.writeString(copybook(), withConditions(Workload.LEDGER.copybook()), UTF_8);
    Map<String, List<Timing>> timings = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (String option : Stream.concat(Stream.of(NONE), tried.stream()).toList()) {
        timings.computeIfAbsent(option, first -> new ArrayList<>()).add(convert(ledger, option));
        if (round == 0) {
          check(ledger, option);
        }
      }
    }
    long records = ledger.contents().sound().records();
    Timing plain = Figures.median(timings.values().iterator().next());
    System.out.println(
        "| Option |"
            + Figures.HEADINGS
            + " Times the first | Values a processor second |\n|"
            + "---|".repeat(7));
    timings.forEach(
        (option, all) -> {
          Timing timing = Figures.median(all);
          System.out.printf(
              Locale.ROOT,
              "| `%s` |%s %.2f | %s |%n",
              option,
              Figures.cells(all),
              timing.seconds() / plain.seconds(),
              option.endsWith("=token")
                  ? String.format(
                      Locale.ROOT,
                      "%,.0f",
                      records / (timing.processorSeconds() - plain.processorSeconds()))
                  : "");
        });
    return 0;
  }

  private Path copybook() {
    return folder.resolve("ledger.cpy");
  }

  /** Gives a number and a text field 88 levels, which matter only to labels. */
  private static String withConditions(String copybook) {
    String margin = "\n" + " ".repeat(15) + "88 ";
    return copybook
        .replace(
            "CATEGORY PIC 9(4).",
            String.join(
                margin,
                "CATEGORY PIC 9(4).",
                "RETAIL VALUE 0 THRU 99.",
                "TRAVEL VALUE 100 THRU 199.",
                "FEES VALUE 250, 260."))
        .replace(
            "STATUS-CD PIC X(1).",
            String.join(
                margin,
                "STATUS-CD PIC X(1).",
                "PENDING VALUE 'A' THRU 'L'.",
                "SETTLED VALUE 'M' THRU 'Z'."));
  }

  private Timing convert(Dataset ledger, String option) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                zferry,
                "convert",
                ledger.glob(),
                "--copybook=" + copybook(),
                "--output=" + folder.resolve("orc"),
                "--replace",
                option));
    if (option.startsWith(MASK)) {
      command.add("--mask-key=file:" + folder.resolve("key"));
    }
    new ProcessBuilder("sync").start().waitFor();
    ledger.warm();
    return Timing.of(command, folder.resolve("convert.log"));
  }

  /** A condition's rows and its opposite's must add up. Masked and added columns do not count. */
  private void check(Dataset ledger, String option) throws IOException, InterruptedException {
    Totals found = written();
    if (option.startsWith(WHERE)) {
      convert(ledger, WHERE + "!(" + option.substring(WHERE.length()) + ")");
      found = found.plus(written());
    }
    Optional<String> difference =
        unchanged(found, option).differenceFrom(unchanged(ledger.contents().sound(), option));
    if (difference.isPresent()) {
      throw new IOException("the ORC files of " + option + " are wrong: " + difference.get());
    }
  }

  private Totals written() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("orc"))) {
      return OrcTotals.of(files.filter(file -> file.toString().endsWith(".orc")).toList());
    }
  }

  private static Totals unchanged(Totals totals, String option) {
    Map<String, Long> others = new TreeMap<>(totals.columns());
    others
        .keySet()
        .removeIf(
            column ->
                column.endsWith("_label")
                    || option.startsWith(MASK + column.replace('_', '-') + "="));
    return new Totals(totals.records(), others);
  }
}
