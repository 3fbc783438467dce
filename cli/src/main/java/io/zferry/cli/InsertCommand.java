package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.database.insert.Insert;
import io.zferry.database.insert.InsertJob;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.warehouse.CsvTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Insert the rows of queries into a database. Db2 for z/OS uses LOAD, and other databases use one transaction.")
final class InsertCommand implements Subcommand {
  private static final int MOST_SQL_BYTES = 1 << 20;

  private final Terminal terminal;

  @ArgGroup(exclusive = false, multiplicity = "1..*")
  List<Table> tables = new ArrayList<>();

  @Option(
      names = "--value",
      paramLabel = "NAME=SQL",
      description =
          "A value to read from the database first. A query refers to it as NAME(), or in BigQuery as @NAME.")
  List<String> values = new ArrayList<>();

  @Option(
      names = "--before",
      paramLabel = "SQL",
      description =
          "A statement for the database to run first, in the same transaction. Repeatable.")
  List<String> before = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "load|insert",
      description = "Default: load on Db2 for z/OS, else insert.")
  InsertJob.@Nullable Method method;

  @Option(
      names = "--work-prefix",
      paramLabel = "QUALIFIERS",
      description = "The high-level qualifiers of LOAD's work datasets. Default: the user ID.")
  @Nullable String workPrefix;

  @Option(
      names = "--dry-run",
      description = "Check every row, show any LOAD statement, and change nothing.")
  boolean dryRun;

  @Mixin DatabaseFlags database;
  @Mixin BitDataFlags bitData;
  @Mixin CsvFlags csv;
  @Mixin WarehouseFlags warehouse;
  @Mixin RestrictionFlags restrictions;
  @Mixin CloudFlags cloud;

  static final class Table {
    @Option(
        names = "--table",
        required = true,
        paramLabel = "TABLE",
        description = "A table of the database. Repeat it, each with its query.")
    String name;

    @Option(
        names = "--query",
        paramLabel = "SQL",
        description = "The warehouse query that supplies the table's rows.")
    @Nullable String query;

    @Option(
        names = "--query-file",
        paramLabel = "FILE",
        description = "A file that contains the query.")
    @Nullable String queryFile;

    InsertJob.Table read() throws IOException {
      if (query != null && queryFile == null) {
        return new InsertJob.Table(name, query);
      }
      if (query != null || queryFile == null) {
        throw ZferryException.setup(
            "--table " + name + " needs either --query or --query-file after it.");
      }
      byte[] bytes =
          FileStores.read(queryFile, MOST_SQL_BYTES)
              .orElseThrow(() -> ZferryException.setup("there is no query file " + queryFile));
      try {
        return new InsertJob.Table(
            name,
            UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes))
                .toString()
                .replaceFirst("^\uFEFF", ""));
      } catch (CharacterCodingException other) {
        throw ZferryException.setup(queryFile + " is not UTF-8 text.");
      }
    }
  }

  InsertCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    List<CsvTable> files = csv.tables();
    cloud.reach(
        Stream.of(
                files.stream().map(CsvTable::path),
                database.driverJars.stream(),
                tables.stream().flatMap(table -> Stream.ofNullable(table.queryFile)))
            .flatMap(Function.identity()));
    List<InsertJob.Table> queries = new ArrayList<>();
    for (Table table : tables) {
      queries.add(table.read());
    }
    csv.checkHeaders(
        queries.stream().map(InsertJob.Table::sql).collect(Collectors.joining("\n")),
        terminal.err()::println);
    Insert.run(
        new InsertJob(
            database.open(cloud),
            warehouse.open(cloud).allowingRestricted(restrictions.allowed),
            files,
            queries,
            Pairs.of("--value", values),
            before,
            method,
            workPrefix,
            bitData.read(),
            dryRun),
        terminal.err()::println);
  }
}
