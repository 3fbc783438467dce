package io.zferry.benchmarks.inspection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.benchmarks.Timing;
import io.zferry.fit.FieldValues;
import io.zferry.inspect.Inspection;
import io.zferry.inspect.Inspector;
import io.zferry.inspect.Library;
import io.zferry.inspect.Suggestion;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.read.InputFiles;
import io.zferry.read.Opener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures how often the suggestions of inspect are right, and how long a large library takes. */
@Command(name = "benchmarks/inspect", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class InspectionRates implements Callable<Integer> {
  private static final String COPYBOOK = "copybook";
  private static final String ABSENT = "no copybook fits";
  private static final String DRAFT = "a draft's number";
  private static final String DRAFT_LENGTH = "lrecl, with no copybook";
  private static final String OWN = "own.cpy";
  private static final int DECOYS = 200;
  private static final int VERSIONS = 5;

  @Option(names = "--zferry", description = "The launcher. With none, nothing is timed.")
  @Nullable String zferry;

  @Option(names = "--folder", required = true, description = "A scratch folder.")
  Path folder;

  @Option(names = "--first-seed")
  long firstSeed = 1_000_000;

  @Option(names = "--datasets")
  int datasets = 200;

  @Option(names = "--library", description = "The copybooks in the library that is timed.")
  int library = 2000;

  @Option(
      names = "--lengths",
      split = ",",
      description = "Only write that library, with a third of it in these lengths.")
  List<Integer> lengths = new ArrayList<>();

  @Option(names = "--mistakes", description = "Print each wrong or missing suggestion.")
  boolean mistakes;

  private final Scores scores =
      new Scores(
          List.of(
              COPYBOOK,
              ABSENT,
              "framing",
              "lrecl",
              DRAFT_LENGTH,
              "encoding",
              "when",
              "header",
              "trailer",
              "control-count",
              "control-total",
              "date",
              "timestamp",
              "null-if",
              "key",
              "mask",
              DRAFT));

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new InspectionRates()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!lengths.isEmpty()) {
      writeDecoys(folder, library, lengths, new Random(firstSeed));
      return 0;
    }
    for (long seed = firstSeed; seed < firstSeed + datasets; seed++) {
      measure(seed);
    }
    System.out.print(scores.table());
    if (zferry != null) {
      time(zferry);
    }
    return 0;
  }

  /** A third of the decoys have a length that suits the data, so that only their fields tell. */
  private static void writeDecoys(Path into, int count, List<Integer> lengths, Random random)
      throws IOException {
    Files.createDirectories(into);
    for (int number = 0; number < count; number++) {
      String text =
          number % 3 == 0
              ? DrawnDataset.decoy(random, lengths.get(random.nextInt(lengths.size())))
              : new DrawnDataset(random.nextLong()).copybook();
      Files.writeString(into.resolve("member" + number + ".cpy"), text, UTF_8);
    }
  }

  private void measure(long seed) throws IOException {
    DrawnDataset drawn = new DrawnDataset(seed);
    Path members = folder.resolve("library");
    Path versions = Files.createDirectories(folder.resolve("versions"));
    Random random = new Random(seed);
    writeDecoys(members, DECOYS - VERSIONS, List.of(drawn.length()), random);
    for (int number = 0; number < VERSIONS; number++) {
      Files.writeString(
          versions.resolve("older" + number + ".cpy"), drawn.otherVersion(random), UTF_8);
    }
    Path own = Files.writeString(versions.resolve(OWN), drawn.copybook(), UTF_8);
    Path data = Files.write(folder.resolve("data"), drawn.bytes());
    ReadOptions others = ReadOptions.DEFAULTS.with(ReadOption.COPY_PATH, members.toString());

    Inspection ranked = inspect(data, null, others.with(ReadOption.COPY_PATH, versions.toString()));
    Inspection.Description chosen = ranked.description();
    scores.expect(COPYBOOK);
    if (chosen != null && !chosen.draft()) {
      String first = ranked.ranking().get(0).name();
      boolean right =
          ranked.ranking().stream()
              .anyMatch(
                  entry ->
                      entry.name().endsWith(OWN)
                          && (entry.name().equals(first) || entry.sameAs().equals(first)));
      score(seed, COPYBOOK, chosen.sure(), right, first);
    } else if (mistakes) {
      System.out.println(seed + " missing copybook");
    }
    options(seed, drawn, inspect(data, own.toString(), ReadOptions.DEFAULTS));

    Inspection.Description without = inspect(data, null, others).description();
    scores.expect(ABSENT);
    score(
        seed,
        ABSENT,
        without == null || without.draft() || without.sure(),
        without == null || without.draft(),
        "");
    draft(seed, drawn, inspect(data, null, ReadOptions.DEFAULTS));
  }

  static Inspection inspect(Path data, @Nullable String copybook, ReadOptions options)
      throws IOException {
    return Inspector.inspect(
        InputFiles.datasets(List.of(data.toString())).get(0),
        Opener.FILES,
        options,
        Library.of(copybook, options));
  }

  private void score(long seed, String kind, boolean sure, boolean right, String what) {
    scores.add(kind, sure, right);
    if (mistakes && !right) {
      System.out.println(seed + (sure ? " WRONG " : " doubtful ") + kind + " " + what);
    }
  }

  private void options(long seed, DrawnDataset drawn, Inspection found) {
    Set<String> missing = new TreeSet<>(drawn.truths());
    missing.forEach(truth -> scores.expect(truth.substring(0, truth.indexOf(' '))));
    for (Suggestion each : found.suggestions()) {
      String kind = each.option().name();
      if (each.option() != ReadOption.FIRST_YEAR) {
        score(
            seed,
            kind,
            each.sure(),
            missing.remove(claim(each)),
            each.value() + ": " + each.evidence());
      }
    }
    if (mistakes) {
      missing.forEach(truth -> System.out.println(seed + " missing " + truth));
    }
  }

  /** A suggestion in the form of a truth. */
  static String claim(Suggestion each) {
    String value = each.value();
    if (each.option() == ReadOption.WHEN) {
      value = value.substring(value.indexOf('=') + 1);
    } else if (each.option() == ReadOption.MASK) {
      value = value.substring(0, value.indexOf('='));
    }
    return each.option().name() + " " + value;
  }

  /** A draft's number is right if a field of the same storage has just its bytes. */
  private void draft(long seed, DrawnDataset drawn, Inspection found) {
    if (drawn.truths().contains("framing fixed")) {
      scores.expect(DRAFT_LENGTH);
      found.suggestions().stream()
          .filter(each -> each.option() == ReadOption.LRECL)
          .forEach(
              each ->
                  score(
                      seed,
                      DRAFT_LENGTH,
                      each.sure(),
                      drawn.truths().contains("lrecl " + each.value()),
                      each.value() + " for " + drawn.length()));
    }
    Set<String> numbers = new HashSet<>();
    int offset = 0;
    for (DrawnColumn column : drawn.plainColumns()) {
      if (column.form() != DrawnColumn.Form.TEXT) {
        scores.expect(DRAFT);
        numbers.add(column.form() + "-AT-" + (offset + 1) + " " + column.length());
      }
      offset += column.length();
    }
    Inspection.Description draft = found.description();
    if (draft != null && offset > 0) {
      FieldValues.fields(draft.copybook().layout(ReadOptions.DEFAULTS).tables().get(0).walk())
          .filter(field -> field.type().isExactNumber())
          .forEach(
              field ->
                  scores.add(
                      DRAFT, false, numbers.contains(field.name().cobol() + " " + field.length())));
    }
  }

  private void time(String launcher) throws IOException, InterruptedException {
    DrawnDataset drawn = new DrawnDataset(firstSeed);
    Path members = folder.resolve("timed");
    writeDecoys(members, library - 1, List.of(drawn.length()), new Random(firstSeed));
    Files.writeString(members.resolve(OWN), drawn.copybook(), UTF_8);
    Path data = Files.write(folder.resolve("data"), drawn.bytes());
    Path log = folder.resolve("log");
    Timing timing =
        Timing.of(
            List.of(launcher, "inspect", data.toString(), "--copy-path", members.toString()), log);
    System.out.printf(
        Locale.ROOT,
        "%n%,d copybooks: %.1f seconds, %.1f processor seconds. %s%n",
        library,
        timing.seconds(),
        timing.processorSeconds(),
        Files.readAllLines(log, UTF_8).stream()
            .filter(line -> line.startsWith("Copybook"))
            .findFirst()
            .orElse("None fits."));
  }
}
