package io.zferry.pipelines.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import io.zferry.cloud.GoogleAccess;
import io.zferry.database.jdbc.Database;
import io.zferry.database.source.SourceRequest;
import io.zferry.database.source.SourceSession;
import io.zferry.database.source.SourceSessions;
import io.zferry.database.sync.SyncRequest;
import io.zferry.files.FileStores;
import io.zferry.format.FileFormat;
import io.zferry.input.CsvForm;
import io.zferry.journal.FakeIbmI;
import io.zferry.journal.apply.ApplyOptions;
import io.zferry.journal.apply.JournalJob;
import io.zferry.journal.collect.CollectionScope;
import io.zferry.journal.landing.Landing;
import io.zferry.layout.CodePage;
import io.zferry.masking.ColumnMasks;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.WriteOptions;
import io.zferry.pipelines.export.ExportJob;
import io.zferry.pipelines.export.ExportTarget;
import io.zferry.pipelines.export.RowFiles;
import io.zferry.pipelines.ingest.Destination;
import io.zferry.pipelines.ingest.FolderDestination;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.Input;
import io.zferry.pipelines.ingest.TableDestination;
import io.zferry.pipelines.journal.JournalPipeline;
import io.zferry.pipelines.sync.SyncPipeline;
import io.zferry.read.InputFiles;
import io.zferry.run.table.TableTarget;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.storage.StorageService;
import io.zferry.warehouse.BigQueryWarehouse;
import io.zferry.warehouse.DuckDbWarehouse;
import io.zferry.warehouse.QueryPrinter;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.beam.sdk.extensions.gcp.options.GcpOptions;
import org.apache.beam.sdk.options.PipelineOptions;

/** One target of each kind, and jobs that give it numbered versions of two rows. */
final class ContractTargets implements AutoCloseable {
  enum Kind {
    SWAPPED_FOLDER,
    REWRITTEN_FOLDER,
    BUCKET_FOLDER,
    DUCKDB_TABLE,
    BIGQUERY_APPEND,
    LOCAL_DATASET,
    BUCKET_DATASET,
    SYNCED_TABLE,
    JOURNAL_TABLE;

    boolean hasRejects() {
      return this != SYNCED_TABLE && this != JOURNAL_TABLE;
    }
  }

  private static final ReadOptions OPTIONS =
      ReadOptions.DEFAULTS.with(ReadOption.MAX_REJECTS, "1").with(ReadOption.FRAMING, "fixed");
  private static final Charset EBCDIC = Charset.forName("IBM037");

  private final Kind kind;
  private final Path folder;
  private final String copybook;
  private final GoogleStandIn google = new GoogleStandIn();
  private final StorageService storage = new StorageService().addBucket("bank").attachTo(google);
  private final FakeIbmI system = new FakeIbmI();
  private final FakeIbmI.Table journaled =
      system.create("T", List.of("N"), FakeIbmI.column("N", "INTEGER", 4, 0));
  private final Warehouse warehouse;
  private BigQueryService bigQuery;

  ContractTargets(Kind kind, Path folder) throws IOException {
    this.kind = kind;
    this.folder = folder;
    copybook =
        Files.writeString(folder.resolve("t.cpy"), "       01 T.\n         05 N PIC 9(4).\n")
            .toString();
    GoogleCredentials credentials = GoogleCredentials.create(new AccessToken("token", null));
    PipelineOptions options = Runners.options(List.of(), "bank-1", google.rootUrl());
    options.as(GcpOptions.class).setGcpCredential(credentials);
    Runners.registerFileSystems(options);
    if (kind == Kind.BIGQUERY_APPEND) {
      bigQuery = new BigQueryService(storage::read).addDataset("bank-1", "night", "EU");
      google.attach(BigQueryService.PATH, bigQuery);
      GoogleAccess access =
          GoogleAccess.at(google.rootUrl())
              .withCredentials(credentials, new NetHttpTransport())
              .withFirstPause(Duration.ofMillis(1));
      warehouse = new BigQueryWarehouse(access, "bank-1", "night", null);
    } else {
      warehouse = new DuckDbWarehouse(folder.resolve("w.duckdb").toString());
    }
    if (kind == Kind.REWRITTEN_FOLDER) {
      Files.createDirectories(folder.resolve("out/.git"));
    }
  }

  Kind kind() {
    return kind;
  }

  private String output() {
    return kind == Kind.BUCKET_FOLDER || kind == Kind.BUCKET_DATASET || kind == Kind.BIGQUERY_APPEND
        ? "gs://bank/out"
        : folder + "/out";
  }

  private static List<Integer> rows(int version) {
    return List.of(version * 10, version * 10 + 1);
  }

  List<Integer> expected(int version) {
    int first = kind == Kind.BIGQUERY_APPEND || kind == Kind.JOURNAL_TABLE ? 1 : version;
    return IntStream.rangeClosed(first, version)
        .boxed()
        .flatMap(each -> rows(each).stream())
        .toList();
  }

  Job<?, ?, ?> job(int version) throws IOException, SQLException {
    return switch (kind) {
      case SWAPPED_FOLDER, REWRITTEN_FOLDER, BUCKET_FOLDER ->
          ingest(version, new FolderDestination(output(), FileFormat.JSONL, true));
      case DUCKDB_TABLE ->
          ingest(
              version, new TableDestination(warehouse, table(TableTarget.Mode.REPLACE), output()));
      case BIGQUERY_APPEND ->
          ingest(
              version, new TableDestination(warehouse, table(TableTarget.Mode.APPEND), output()));
      case LOCAL_DATASET, BUCKET_DATASET -> export(version);
      case SYNCED_TABLE -> sync(version);
      case JOURNAL_TABLE -> journal(version);
    };
  }

  private static TableTarget table(TableTarget.Mode mode) {
    return new TableTarget("T", mode, false, null, List.of());
  }

  private IngestJob ingest(int version, Destination destination) throws IOException {
    String records =
        "%04d%04dBAD%d".formatted(rows(version).get(0), rows(version).get(1), version % 10);
    List<String> data =
        List.of(Files.write(folder.resolve("t.dat"), records.getBytes(EBCDIC)).toString());
    return IngestJob.of(
            destination.newRun(), () -> Input.of(data, copybook, OPTIONS), destination, null)
        .checked();
  }

  private ExportJob export(int version) throws IOException {
    String rows =
        "N\n%d\n%d\nBAD%d\n".formatted(rows(version).get(0), rows(version).get(1), version % 10);
    List<String> files = List.of(Files.writeString(folder.resolve("t.csv"), rows).toString());
    ExportTarget dataset =
        ExportTarget.of(
            output(),
            true,
            InputFiles.copybook(copybook, OPTIONS),
            OPTIONS,
            WriteOptions.of(false, false),
            List.of());
    return new ExportJob(
        ExportTarget.newRun(output(), files),
        () -> RowFiles.of(files, new CsvForm(CodePage.UTF8, CsvForm.Header.FIRST, List.of()), 16),
        dataset);
  }

  private SyncPipeline sync(int version) throws SQLException {
    String url = "jdbc:h2:mem:contract;DB_CLOSE_DELAY=-1";
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement()) {
      sql.execute("DROP TABLE IF EXISTS T; CREATE TABLE T (N INT PRIMARY KEY)");
      sql.execute(
          "INSERT INTO T VALUES (%d), (%d)".formatted(rows(version).get(0), rows(version).get(1)));
    }
    Database database = new Database(url, null, null, List.of());
    SyncRequest request =
        new SyncRequest(
            new SourceRequest(database, "T", null, List.of(), List.of()),
            ColumnMasks.NONE,
            warehouse,
            table(TableTarget.Mode.REPLACE),
            null,
            1,
            output(),
            SyncRequest.Guards.DEFAULT);
    try (SourceSessions sessions = new SourceSessions(SourceSession.Sharing.NONE)) {
      return SyncPipeline.plan(request, sessions);
    }
  }

  private JournalPipeline.Apply journal(int version) throws IOException {
    Landing landing = new Landing(output());
    rows(version).forEach(row -> system.insert(journaled, row.toString()));
    system.collect(
        landing, new CollectionScope("bank", List.of(), List.of(), List.of()), 4096, note -> {});
    return new JournalPipeline.Apply(
        JournalJob.plan(
            JournalJob.newRun(landing), landing, warehouse, new ApplyOptions("", false)),
        warehouse);
  }

  /** The numbers that a reader finds in the target. */
  List<Integer> contents() throws IOException {
    StringWriter text = new StringWriter();
    switch (kind) {
      case SWAPPED_FOLDER, REWRITTEN_FOLDER, BUCKET_FOLDER -> {
        for (String file : FileStores.list(output())) {
          text.write(new String(FileStores.read(file, 1000).orElseThrow(), UTF_8));
        }
      }
      case LOCAL_DATASET, BUCKET_DATASET ->
          text.write(new String(FileStores.read(output(), 1000).orElseThrow(), EBCDIC));
      default -> {
        QueryPrinter printer = new QueryPrinter(QueryPrinter.Format.JSONL, text);
        warehouse.query(bigQuery == null ? "SELECT N FROM T" : "SELECT N FROM night.T", printer);
        printer.finish();
      }
    }
    return Pattern.compile("\\d{1,4}")
        .matcher(text.toString())
        .results()
        .map(found -> Integer.valueOf(found.group()))
        .sorted()
        .toList();
  }

  @Override
  public void close() {
    google.close();
    if (bigQuery != null) {
      bigQuery.close();
    }
  }
}
