package io.zferry.benchmarks.database;

import io.zferry.benchmarks.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times a sync from PostgreSQL into DuckDB beside a bare JDBC loop. */
@Command(name = "benchmarks/sync", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class SyncComparison implements Callable<Integer> {
  static final String URL = System.getenv("ZFERRY_TEST_POSTGRES");
  private static final String CHANGE =
      "UPDATE t SET changed = '2026-06-01' WHERE id % 100 = 1; DELETE FROM t WHERE id % 1000 = 2";

  @Option(names = "--zferry", required = true, description = "The launcher.")
  String zferry;

  @Option(names = "--folder", required = true, description = "An empty scratch folder.")
  Path folder;

  @Option(
      names = "--shapes",
      split = ",",
      defaultValue = "postings",
      description = "Of ${COMPLETION-CANDIDATES}.")
  List<Shape> shapes;

  @Parameters(index = "0", arity = "0..1")
  int rounds = 3;

  @Parameters(index = "1..*", paramLabel = "ROWS", defaultValue = "5000000")
  List<Integer> sizes;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new SyncComparison())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    System.out.println(
        "| Table | Rows | Program |"
            + Figures.HEADINGS
            + " To the bare loop |\n|"
            + "---|".repeat(8));
    for (Shape shape : shapes) {
      for (int size : sizes) {
        int rows = size / shape.fewer;
        Map<String, List<Timing>> timings = measure(shape, rows);
        double bare = Figures.median(timings.values().iterator().next()).seconds();
        timings.forEach(
            (program, all) ->
                System.out.printf(
                    Locale.ROOT,
                    "| %s | %d | %s |%s %.2f |%n",
                    shape.name().toLowerCase(Locale.ROOT),
                    rows,
                    program,
                    Figures.cells(all),
                    Figures.median(all).seconds() / bare));
      }
    }
    return 0;
  }

  private Map<String, List<Timing>> measure(Shape shape, int rows)
      throws IOException, InterruptedException, SQLException {
    Path full = folder.resolve("full.duckdb");
    Path merged = folder.resolve("merged.duckdb");
    Map<String, List<Timing>> timings = new LinkedHashMap<>();
    String expected = change(shape, shape.fill(rows));
    for (int round = 0; round < rounds; round++) {
      Files.deleteIfExists(full);
      time(timings, "Bare loop", bareLoop());
      time(timings, "Full sync", sync(zferry, full, "--source=t"));
      Figures.require(full, shape.totals(), expected);
    }
    Files.delete(full);
    time(
        timings,
        "First of incremental syncs",
        sync(zferry, full, "--source=t", "--version-column=changed"));
    expected = change(shape, CHANGE);
    for (int round = 0; round < rounds; round++) {
      Files.copy(full, merged, StandardCopyOption.REPLACE_EXISTING);
      time(
          timings,
          "Sync of 1% changes",
          sync(zferry, merged, "--source=t", "--version-column=changed"));
      Figures.require(merged, shape.totals(), expected);
    }
    return timings;
  }

  private void time(Map<String, List<Timing>> timings, String name, List<String> command)
      throws IOException, InterruptedException {
    timings
        .computeIfAbsent(name, unused -> new ArrayList<>())
        .add(Timing.of(command, folder.resolve("sync.log")));
  }

  private static List<String> bareLoop() {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(
        java,
        "-XX:+UseParallelGC",
        "-cp",
        System.getProperty("java.class.path"),
        BareJdbcLoop.class.getName(),
        URL,
        "t");
  }

  static List<String> sync(String zferry, Path warehouse, String... more) {
    return Stream.concat(
            Stream.of(
                zferry,
                "sync",
                "--jdbc=" + URL,
                "--user=zferry",
                "--password=env:" + BareJdbcLoop.PASSWORD,
                "--warehouse=" + warehouse),
            Stream.of(more))
        .toList();
  }

  /** Returns the table's totals afterwards. */
  private static String change(Shape shape, String sql) throws SQLException {
    try (Connection connection = BareJdbcLoop.connect(URL);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
      statement.execute("VACUUM ANALYZE t");
      return Figures.totals(connection, shape.totals());
    }
  }
}
