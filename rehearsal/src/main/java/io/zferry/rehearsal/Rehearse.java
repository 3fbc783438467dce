package io.zferry.rehearsal;

import static java.util.Objects.requireNonNullElse;

import io.zferry.testkit.ApiError;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.project.PracticeProject;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code rehearsal/run}. */
@Command(
    name = "rehearsal/run",
    description =
        "Runs the z/OS step against stand-ins for Google Cloud, and exits with its return code.",
    mixinStandardHelpOptions = true,
    exitCodeOnInvalidInput = 2,
    sortOptions = false)
public final class Rehearse implements Callable<Integer> {
  private static final Pattern TABLE = Pattern.compile("(?:(.+)[.:])?(\\w+)\\.[^.]+");
  private static final Path EXAMPLES = Path.of(System.getProperty("zferry.examples", "examples"));

  @Option(names = "--data", paramLabel = "FILE", description = "INFILE. Default: the example.")
  Path data = EXAMPLES.resolve("orders.dat");

  @Option(names = "--copybook", paramLabel = "FILE", description = "Its folder is SYSLIB.")
  Path copybook = EXAMPLES.resolve("orders.cpy");

  @Option(names = "--recfm", description = "Default: FB. Variable records each follow an RDW.")
  String recfm = "FB";

  @Option(names = "--lrecl", paramLabel = "BYTES", description = "Default: the example's 110.")
  int lrecl = 110;

  @Option(names = "--ebcdic", description = "Give the step's JVM the default charset IBM-1047.")
  boolean ebcdic;

  @Option(
      names = "--template-jar",
      paramLabel = "FILE",
      description = "Run the job from this shaded jar, in a process of its own.")
  @Nullable Path templateJar;

  @Option(
      names = "--query",
      paramLabel = "SQL",
      description = "Run on BigQuery afterwards. The table is `" + Cloud.TABLE + "`.")
  List<String> queries = new ArrayList<>();

  @Option(
      names = "--shell",
      description =
          "Run no step. Start a shell in which zferry's commands reach stand-ins for Cloud Storage and BigQuery.")
  boolean shell;

  @Parameters(paramLabel = "STATEMENT", description = "SYSIN, such as MAX-REJECTS=10.")
  List<String> statements = new ArrayList<>();

  private final PrintStream out;

  Rehearse(PrintStream out) {
    this.out = out;
  }

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Rehearse(System.out)).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (shell) {
      return runShell();
    }
    List<String> sysin = new ArrayList<>(statements);
    if (values("TABLE|OUTPUT").isEmpty()) {
      sysin.add("TABLE=" + Cloud.TABLE);
    }
    Path folder = Files.createTempDirectory("zferry-rehearsal");
    try (Cloud cloud = new Cloud("DirectRunner")) {
      provide(cloud);
      if (templateJar != null) {
        cloud.deploy(templateJar, folder);
      }
      Map<String, String> variables =
          new JobStep(data, copybook, recfm, lrecl, sysin)
              .allocate(folder, cloud.server.rootUrl(), cloud.tokens.keyJson(Cloud.PROJECT));
      Process step = JobStep.process(variables, ebcdic).start();
      step.getInputStream().transferTo(out);
      int returnCode = step.waitFor();
      printTables(cloud.bigQuery);
      return returnCode;
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private int runShell() throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("zferry-rehearsal");
    try (PracticeProject project = new PracticeProject()) {
      ProcessBuilder process =
          new ProcessBuilder(requireNonNullElse(System.getenv("SHELL"), "sh")).inheritIO();
      process.environment().putAll(project.variables(folder));
      out.printf(
          "In this shell, zferry reaches the project %s on loopback, with the bucket %s and the dataset %s.%nOther programs, such as bq and gcloud, do not. Leave with: exit%n",
          PracticeProject.PROJECT, PracticeProject.BUCKET, PracticeProject.DATASET);
      return process.start().waitFor();
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  /** The datasets and the bucket that a site's own statements name are taken to exist. */
  private void provide(Cloud cloud) {
    for (String table : values("TABLE|STATS[-_]?TABLE")) {
      Matcher name = TABLE.matcher(table);
      if (name.matches()) {
        cloud.bigQuery.addDataset(
            requireNonNullElse(name.group(1), Cloud.PROJECT), name.group(2), Cloud.REGION);
      }
    }
    values("OUTPUT|STAGING")
        .forEach(uri -> cloud.storage.addBucket(uri.replaceFirst("gs://([^/]+).*", "$1")));
  }

  private List<String> values(String keywords) {
    Pattern form = Pattern.compile("(?i)\\s*(?:" + keywords + ")[\\s=]+'?([^']*)'?");
    return statements.stream()
        .map(form::matcher)
        .filter(Matcher::matches)
        .map(found -> found.group(1).strip())
        .toList();
  }

  private void printTables(BigQueryService bigQuery) {
    for (String table : bigQuery.tables()) {
      String rows =
          bigQuery.sql("SELECT COUNT(*) n FROM `" + table + "`").get(0).get("n").getAsString();
      out.println("BigQuery has " + rows + " rows in " + table + ".");
    }
    for (String query : queries) {
      try {
        bigQuery.sql(query).forEach(out::println);
      } catch (ApiError refused) {
        out.println(query + ": " + refused.getMessage());
      }
    }
  }
}
