package io.zferry.benchmarks.database;

import io.zferry.benchmarks.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times a sync of a schema of many small tables beside a sync of one of them. */
@Command(name = "benchmarks/schema", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class SchemaComparison implements Callable<Integer> {
  private static final String TABLE =
      """
    CREATE TABLE %1$s (id int PRIMARY KEY, name varchar(30), amount numeric(11,2), opened date, changed bigint);
    INSERT INTO %1$s SELECT n, 'Holder ' || n, n * %2$d / 100.0, date '2020-01-01' + n, n FROM generate_series(1, %3$d) n""";
  private static final String CHANGE =
      "UPDATE %1$s SET amount = -amount, changed = 1000000 WHERE id %% 100 = 1; DELETE FROM %1$s WHERE id = 2";

  @Option(names = "--zferry", required = true, description = "The launcher.")
  String zferry;

  @Option(names = "--folder", required = true, description = "An empty scratch folder.")
  Path folder;

  @Option(names = "--tables")
  int tables = 200;

  @Option(names = "--rows", description = "Of each table.")
  int rows = 100;

  @Option(names = "--rounds")
  int rounds = 3;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new SchemaComparison()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    List<String> names = IntStream.rangeClosed(1, tables).mapToObj(n -> "t" + n).toList();
    System.out.println(
        "| Night | Tables |" + Figures.HEADINGS + " To one table |\n|" + "---|".repeat(7));
    try (Connection source = BareJdbcLoop.connect(SyncComparison.URL);
        Statement statement = source.createStatement()) {
      for (int i = 0; i < tables; i++) {
        statement.execute(String.format(Locale.ROOT, TABLE, names.get(i), i + 1, rows));
      }
      compare(source, names, "First", null);
      for (String name : names) {
        statement.execute(String.format(Locale.ROOT, CHANGE, name));
      }
      compare(source, names, "Next", "First");
    }
    return 0;
  }

  /** {@code earlier} is the night whose warehouses this one starts from. */
  private void compare(
      Connection source, List<String> names, String night, @Nullable String earlier)
      throws IOException, InterruptedException, SQLException {
    List<Timing> one =
        measure(source, names.subList(0, 1), "--source=" + names.get(0), night, earlier);
    List<Timing> all = measure(source, names, "--schema=public", night, earlier);
    String row = "| %s | %d |%s %.1f |%n";
    System.out.printf(Locale.ROOT, row, night, 1, Figures.cells(one), 1.0);
    System.out.printf(
        Locale.ROOT,
        row,
        night,
        tables,
        Figures.cells(all),
        Figures.median(all).seconds() / Figures.median(one).seconds());
  }

  private List<Timing> measure(
      Connection source, List<String> names, String what, String night, @Nullable String earlier)
      throws IOException, InterruptedException, SQLException {
    String totals =
        names.stream()
            .map(name -> "SELECT amount FROM " + name)
            .collect(
                Collectors.joining(
                    " UNION ALL ", "SELECT count(*) || ' ' || sum(amount) FROM (", ") amounts"));
    Path warehouse = folder.resolve(night + names.size() + ".duckdb");
    List<Timing> timings = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      Files.deleteIfExists(warehouse);
      if (earlier != null) {
        Files.copy(folder.resolve(earlier + names.size() + ".duckdb"), warehouse);
      }
      timings.add(
          Timing.of(
              SyncComparison.sync(zferry, warehouse, what, "--version-column=changed"),
              folder.resolve("sync.log")));
      Figures.require(warehouse, totals, Figures.totals(source, totals));
    }
    return timings;
  }
}
