package io.zferry.pipelines.journal;

import static io.zferry.journal.FakeIbmI.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.gson.JsonParser;
import io.zferry.cloud.GoogleAccess;
import io.zferry.database.jdbc.BitData;
import io.zferry.database.reject.RowLimits;
import io.zferry.error.ZferryException;
import io.zferry.journal.BusyIbmI;
import io.zferry.journal.FakeIbmI;
import io.zferry.journal.apply.ApplyOptions;
import io.zferry.journal.collect.CollectionScope;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.TableLayout;
import io.zferry.masking.ColumnMasks;
import io.zferry.pipelines.runner.Runners;
import io.zferry.run.finish.RunResult;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Holders;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.warehouse.BigQueryWarehouse;
import io.zferry.warehouse.DuckDbWarehouse;
import io.zferry.warehouse.QueryPrinter;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The collector and the Beam pipeline together, into the real warehouses. */
class JournalPipelineTest {
  @TempDir Path folder;

  private final FakeIbmI system = new FakeIbmI();
  private final FakeIbmI.Table accounts =
      system.create(
          "ACCOUNTS",
          List.of("ID"),
          column("ID", "INTEGER", 4, 0),
          column("AMOUNT", "DECIMAL", 5, 2));
  private Warehouse warehouse;
  private Landing landing;
  private ApplyOptions options =
      new ApplyOptions("", false, BitData.UNSTATED, RowLimits.of(null, "100%"), false);
  private final List<String> notes = new ArrayList<>();

  @BeforeEach
  void open() {
    warehouse = new DuckDbWarehouse(folder.resolve("w.duckdb").toString());
    landing = new Landing(folder + "/landing/");
  }

  private Optional<RunStats> run(FakeIbmI from, String... resnapshot) throws IOException {
    CollectionScope scope = new CollectionScope("bank", List.of(), List.of(), List.of(resnapshot));
    from.collect(landing, scope, 4096, note -> {});
    return new JournalPipeline(landing, warehouse, options)
        .run(() -> Runners.options(List.of(), null, null), notes::add)
        .map(RunResult.Done::stats);
  }

  /** Each row's values, joined by commas. */
  private List<String> query(String sql) {
    StringWriter text = new StringWriter();
    QueryPrinter printer = new QueryPrinter(QueryPrinter.Format.JSONL, text);
    warehouse.query(sql, printer);
    printer.finish();
    return text.toString()
        .lines()
        .map(
            line ->
                JsonParser.parseString(line).getAsJsonObject().asMap().values().stream()
                    .map(value -> value.isJsonNull() ? "" : value.getAsString())
                    .collect(Collectors.joining(",")))
        .toList();
  }

  private void followRandomWork(long seed, int runs) throws IOException {
    BusyIbmI busy = new BusyIbmI(new Random(seed));
    for (int run = 0; run < runs; run++) {
      busy.work(40);
      run(busy);
      busy.mayRestructure = true;
      for (String table : List.of("KEYED", "PLAIN")) {
        assertThat(query("SELECT ID, NAME, CAST(AMOUNT * 100 AS BIGINT) AS CENTS FROM " + table))
            .containsExactlyInAnyOrderElementsOf(
                busy.committedAt(busy.entries.size(), table).stream()
                    .map(
                        row ->
                            row.get(0)
                                + ","
                                + row.get(1)
                                + ","
                                + (row.get(2) == null
                                    ? ""
                                    : new BigDecimal(row.get(2)).unscaledValue()))
                    .toList());
      }
    }
  }

  @Test
  void duckDbHoldsTheCommittedRowsOfARandomJournal() throws IOException {
    followRandomWork(11, 6);
  }

  @Test
  void maskedColumnsNeverReachTheLandingAlsoAfterTheTableIsAltered(@TempDir Path keys)
      throws IOException {
    FileColumn taxId = column("TAX_ID", "DECIMAL", 11, 0);
    FileColumn card = column("CARD", "CHAR", 16, 0);
    FileColumn name = column("NAME", "VARCHAR", 20, 0);
    FakeIbmI.Table holders = system.create("HOLDERS", List.of("TAX_ID"), taxId, card, name);
    String key =
        "file:" + Files.writeString(keys.resolve("key"), Holders.KEY, StandardCharsets.UTF_8);
    List<String> rules = List.of("HOLDERS.TAX_ID=token", "CARD=last4", "NAME=redact");
    system.insert(holders, Holders.TAX_ID, Holders.CARD, Holders.NAME);
    system.masks = ColumnMasks.of(List.of("CRAD=last4"), null);
    assertThatThrownBy(() -> run(system)).hasMessageContaining("no column matches CRAD");

    system.masks = ColumnMasks.of(rules, key);
    run(system);
    system.insert(holders, "1" + Holders.TAX_ID.substring(1), Holders.CARD, Holders.NAME);
    system.deposit("DCG", holders.file, 0);
    holders.layout =
        new TableLayout(
            List.of(column("NOTE", "CHAR", 9, 0), taxId, card, name), List.of("TAX_ID"));
    holders.rows.replaceAll(
        (number, row) -> Stream.concat(Stream.of("old"), row.stream()).toList());
    system.insert(holders, "new", "2" + Holders.TAX_ID.substring(1), Holders.CARD, Holders.NAME);
    run(system);

    assertThat(
            query("SELECT count(DISTINCT TAX_ID), max(CARD), min(CARD), count(NAME) FROM HOLDERS"))
        .containsExactly("3,************4421,************4421,0");
    for (String changes : List.of("HOLDERS_changes_v1", "HOLDERS_changes_v2")) {
      assertThat(query("SELECT c.CARD, c.NAME FROM HOLDERS JOIN " + changes + " c USING (TAX_ID)"))
          .containsExactly("************4421,");
    }
    assertThat(Holders.MARKERS.areIn(query("FROM HOLDERS").toString())).isFalse();
    system.masks = ColumnMasks.NONE;
    assertThatThrownBy(() -> run(system)).hasMessageContaining("this run has no masks");
    assertThat(Holders.MARKERS.filesUnder(folder)).isEmpty();
  }

  @Test
  void manyTablesShareABuffer() throws IOException {
    List<FakeIbmI.Table> tables =
        IntStream.range(0, 11)
            .mapToObj(i -> system.create("T" + i, List.of("ID"), column("ID", "INTEGER", 4, 0)))
            .toList();
    run(system);
    IntStream.range(0, 22).forEach(id -> system.insert(tables.get(id % 11), Integer.toString(id)));
    run(system);

    for (int i = 0; i < 11; i++) {
      assertThat(
              query("SELECT ID FROM T" + i + " JOIN T" + i + "_changes_v1 USING (ID) ORDER BY 1"))
          .containsExactly("" + i, "" + (i + 11));
    }
  }

  @Test
  void soDoesBigQuery() throws IOException {
    try (BigQueryService bigQuery = bigQuery();
        GoogleStandIn google = new GoogleStandIn().attach(BigQueryService.PATH, bigQuery)) {
      useBigQuery(google);
      followRandomWork(12, 3);
    }
  }

  @Test
  void aChangeThatBigQueryWouldExpireStopsTheRunUnlessAllowed() throws IOException {
    system.tables.clear();
    FakeIbmI.Table days =
        system.create(
            "DAYS",
            List.of("ID"),
            column("ID", "INTEGER", 4, 0),
            new FileColumn("DAY", "DATE", 4, 0, 37, "ISO"));
    try (BigQueryService bigQuery = bigQuery();
        GoogleStandIn google = new GoogleStandIn().attach(BigQueryService.PATH, bigQuery)) {
      useBigQuery(google);
      bigQuery.addTable(
          "bank-1.night.DAYS",
          "{schema: {fields: [{name: ID, type: INT64}, {name: DAY, type: DATE}]}, timePartitioning: {field: DAY, type: DAY, expirationMs: '200000000'}}");
      run(system);
      system.insert(days, "1", "1999-12-31");

      assertThatThrownBy(() -> run(system)).hasMessageContaining("would delete 1 of the");

      options = new ApplyOptions("", false, BitData.UNSTATED, RowLimits.DEFAULT, true);
      assertThat(run(system)).isPresent();
      assertThat(query("SELECT ID FROM DAYS")).isEmpty();
    }
  }

  private static BigQueryService bigQuery() {
    return new BigQueryService(JournalPipelineTest::bytes).addDataset("bank-1", "night", "EU");
  }

  private void useBigQuery(GoogleStandIn google) {
    GoogleAccess access =
        GoogleAccess.at(google.rootUrl())
            .withCredentials(
                GoogleCredentials.create(new AccessToken("token", null)), new NetHttpTransport())
            .withFirstPause(Duration.ofMillis(1));
    warehouse = new Bucketed(new BigQueryWarehouse(access, "bank-1", "night", null)).warehouse();
  }

  @Test
  void everyTypeDecodesAlikeFromTheSnapshotAndFromAnEntry() throws IOException {
    system.tables.clear();
    FakeIbmI.Table table =
        system.create(
            "KINDS",
            List.of(),
            column("A", "SMALLINT", 2, 2),
            column("B", "BIGINT", 8, 0),
            column("C", "FLOAT", 8, 0),
            column("D", "DECIMAL", 31, 4),
            column("E", "NUMERIC", 5, 1),
            new FileColumn("F", "CHAR", 5, 0, 273, ""),
            new FileColumn("G", "VARG", 3, 0, 13_488, ""),
            new FileColumn("H", "DATE", 4, 0, 37, "DMY."),
            new FileColumn("I", "DATE", 4, 0, 37, "JUL/"),
            column("J", "TIME", 3, 0),
            column("JOURNAL_RRN", "TIMESTMP", 6, 0));
    String[] row = {
      "-327.68",
      "9223372036854775807",
      "0.1",
      "-123456789012345678901234567.8901",
      "-12.3",
      "Größe",
      "日本",
      "31.12.39",
      "40/060",
      "23.59.01",
      "2026-02-28-23.59.58.123456"
    };
    system.insert(table, row);
    run(system);
    system.insert(table, row);
    system.insert(table, new String[row.length]);
    assertThat(run(system).orElseThrow().tables())
        .extracting(TableStats::name)
        .containsExactly("KINDS_changes_v1", "KINDS");
    String values =
        "-327.68,9223372036854775807,0.1,-123456789012345678901234567.8901,-12.3,Größe,日本,2039-12-31,1940-02-29,23.59.01,2026-02-28 23:59:58.123456";
    assertThat(query("FROM KINDS ORDER BY journal_rrn"))
        .map(line -> line.replace("T", " ").replace("Z", ""))
        .containsExactly(values + ",1", values + ",2", ",,,,,,,,,,,3");
    assertThat(
            query(
                "SELECT journal_entry, journal_sequence, CAST(journal_time AS VARCHAR), journal_user, journal_job, journal_committed FROM KINDS_changes_v1 ORDER BY journal_order LIMIT 1"))
        .singleElement()
        .asString()
        .matches("PT,3,2026-03-01 12:00:03.000001.*,TELLER,NIGHTJOB,true");
    assertThat(run(system)).isEmpty();
  }

  private void widenAmount(int digits) {
    accounts.layout =
        new TableLayout(
            List.of(column("ID", "INTEGER", 4, 0), column("AMOUNT", "DECIMAL", digits, 2)),
            List.of("ID"));
    system.deposit("DCG", accounts.file, 0);
  }

  @Test
  void entriesAreReadByTheLayoutThatTheyWereWrittenUnder() throws IOException {
    run(system);
    system.insert(accounts, "1", "1.25");
    widenAmount(7);
    widenAmount(9);
    system.insert(accounts, "2", "1234567.89");
    run(system);
    assertThat(query("FROM ACCOUNTS ORDER BY ID")).containsExactly("1,1.25", "2,1234567.89");
    assertThat(query("SELECT AMOUNT FROM ACCOUNTS_changes_v1")).containsExactly("1.25");
    assertThat(query("SELECT AMOUNT FROM ACCOUNTS_changes_v2")).containsExactly("1234567.89");

    widenAmount(11);
    system.insert(accounts, "3", "3.00");
    widenAmount(13);
    assertThatThrownBy(() -> run(system))
        .hasMessageContainingAll("columns are unknown", "--resnapshot ACCOUNTS");
    run(system, "accounts");
    assertThat(query("SELECT COUNT(*) FROM ACCOUNTS")).containsExactly("3");
  }

  @Test
  void anEntryThatCannotBeDecodedStopsEveryRunUntilItIsGivenUp() throws IOException {
    system.insert(accounts, "1", "1.00");
    run(system);
    Map<String, Runnable> faults = new LinkedHashMap<>();
    faults.put("is not packed decimal", () -> deposit(0, "00000009C1C2C3", "F0F0"));
    faults.put("its row has 6 bytes", () -> deposit(0, "00000009001C", "F0F0"));
    faults.put("MINENTDTA(*NONE)", () -> deposit(0x08, "0000000900001C", "F0F0"));
    faults.put("incomplete", () -> deposit(0x20, "0000000900001C", "F0F0"));
    faults.put("no null indicator for AMOUNT", () -> deposit(0, "0000000900001C", "F0F9"));
    for (Map.Entry<String, Runnable> fault : faults.entrySet()) {
      int rows = accounts.rows.size();
      system.insert(accounts, "" + (rows + 1), "2.00");
      String entry = "ACCOUNTS, record 9 in journal entry " + system.nextSequence();
      fault.getValue().run();
      for (int again = 0; again < 2; again++) {
        assertThatThrownBy(() -> run(system))
            .isInstanceOf(ZferryException.class)
            .hasMessageContainingAll(
                entry,
                fault.getKey(),
                fault.getKey().contains("packed") ? "--max-rejects" : "--resnapshot");
      }
      assertThat(query("FROM ACCOUNTS")).hasSize(rows);
      run(system, CollectionScope.ALL);
    }
    assertThat(query("FROM ACCOUNTS")).hasSize(6);
  }

  private void deposit(int flags, String image, String indicators) {
    system.deposit(
        "RPT",
        accounts.file,
        9,
        0,
        flags,
        HexFormat.of().parseHex(image),
        HexFormat.of().parseHex(indicators));
  }

  @Test
  void aRejectedChangeTakesItsOldRowAwayUntilItIsCorrected() throws IOException {
    options = new ApplyOptions("", false, BitData.UNSTATED, RowLimits.of("1", null), false);
    system.insert(accounts, "1", "1.00");
    system.insert(accounts, "2", "2.00");
    run(system);
    byte[] bad = HexFormat.of().parseHex("00000002C1C2C3");
    byte[] present = HexFormat.of().parseHex("F0F0");
    system.deposit("RUB", accounts, 2, 0, List.of("2", "2.00"));
    system.deposit("RUP", accounts.file, 2, 0, 0, bad, present);
    system.insert(accounts, "3", "3.00");

    RunStats stats = run(system).orElseThrow();
    assertThat(stats.recordsRejected()).isOne();
    assertThat(stats.tables().get(1).changes()).isEqualTo(new RowChanges(1, 0, 0, 1));
    assertThat(Files.readAllLines(Path.of(stats.rejectsFile())))
        .singleElement()
        .asString()
        .contains("\"file\":\"ACCOUNTS\"", "00000002C1C2C3", "not packed decimal");
    assertThat(query("SELECT ID FROM ACCOUNTS ORDER BY 1")).containsExactly("1", "3");

    system.deposit("RUB", accounts.file, 2, 0, 0, bad, present);
    system.deposit("RUP", accounts, 2, 0, List.of("2", "2.50"));
    assertThat(run(system).orElseThrow().recordsRejected()).isOne();
    assertThat(query("FROM ACCOUNTS WHERE ID = 2")).containsExactly("2,2.50");
  }

  @Test
  void aClearedMemberEmptiesItsTableOnlyWithinTheLimit() throws IOException {
    options = new ApplyOptions("", false);
    system.insert(accounts, "1", "1.00");
    run(system);
    system.deposit("FCR", accounts.file, 0);
    assertThatThrownBy(() -> run(system)).hasMessageContaining("--max-deletes 1");
    assertThat(query("FROM ACCOUNTS")).hasSize(1);
    options = new ApplyOptions("", false, BitData.UNSTATED, RowLimits.of(null, "1"), false);
    run(system);
    assertThat(query("FROM ACCOUNTS")).isEmpty();
  }

  @Test
  void untaggedTextIsReadInItsPageAndTheHighestTimestampIsKept() throws IOException {
    FakeIbmI.Table old =
        system.create(
            "OLD",
            List.of(),
            new FileColumn("CODE", "CHAR", 4, 0, 65_535, ""),
            column("ENDS", "TIMESTMP", 6, 0));
    run(system);
    assertThat(notes).singleElement().asString().contains("CODE", "--bit-data");
    options = new ApplyOptions("", false, BitData.of(List.of("037")), RowLimits.DEFAULT, false);
    assertThatThrownBy(() -> run(system)).hasMessageContaining("OLD was filled with no --bit-data");

    query("DROP TABLE OLD");
    system.deposit(
        "RPT",
        old.file,
        1,
        0,
        0,
        "ABCD9999-12-31-24.00.00.000000".getBytes("IBM037"),
        HexFormat.of().parseHex("F0F0"));
    run(system);
    assertThat(query("SELECT CODE, ENDS FROM OLD"))
        .singleElement()
        .asString()
        .startsWith("ABCD,9999-12-31T23:59:59.999999");
  }

  @Test
  void aDroppedTableIsRebuiltAndItsChangesAreNotDoubled() throws IOException {
    system.insert(accounts, "1", "1.00");
    run(system);
    system.insert(accounts, "2", "2.00");
    run(system);
    query("DROP TABLE ACCOUNTS");
    system.insert(accounts, "3", "3.00");
    run(system);
    assertThat(query("SELECT ID FROM ACCOUNTS ORDER BY ID")).containsExactly("1", "2", "3");
    assertThat(query("SELECT ID FROM ACCOUNTS_changes_v1 ORDER BY ID")).containsExactly("2", "3");

    query("DROP TABLE ACCOUNTS");
    Files.write(Path.of(landing.path(Landing.bufferName(1))), new byte[] {1, 2, 3});
    assertThatThrownBy(() -> run(system))
        .hasMessageContaining("0000000001.rjne0200.gz is missing or damaged");
  }

  @Test
  void aTableOfSomeoneElseIsLeftAlone() throws IOException {
    run(system);
    landing = new Landing(folder + "/other");
    assertThatThrownBy(() -> run(system)).hasMessageContaining("fed from another landing");
    warehouse = new DuckDbWarehouse(folder.resolve("own.duckdb").toString());
    new JournalPipeline(landing, warehouse, new ApplyOptions("X_", true))
        .run(() -> Runners.options(List.of(), null, null), note -> {});
    query("CREATE TABLE ACCOUNTS AS SELECT 7 AS MINE");
    assertThatThrownBy(() -> run(system)).hasMessageContaining("already has rows");
    assertThat(query("FROM ACCOUNTS")).containsExactly("7");
  }

  private static byte[] bytes(String uri) {
    try {
      return Files.readAllBytes(Path.of(uri.replace("gs://bucket", "")));
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
