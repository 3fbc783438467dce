package io.zferry.warehouse;

import static io.zferry.run.table.TableTarget.Mode.APPEND;
import static io.zferry.run.table.TableTarget.Mode.CREATE;
import static io.zferry.run.table.TableTarget.Mode.REPLACE;
import static io.zferry.warehouse.Samples.AMOUNT;
import static io.zferry.warehouse.Samples.ID;
import static io.zferry.warehouse.Samples.LEDGER;
import static io.zferry.warehouse.Samples.NOTE;
import static io.zferry.warehouse.Samples.column;
import static io.zferry.warehouse.Samples.entries;
import static io.zferry.warehouse.Samples.list;
import static io.zferry.warehouse.Samples.row;
import static io.zferry.warehouse.Samples.schema;
import static io.zferry.warehouse.Samples.struct;
import static io.zferry.warehouse.Samples.target;
import static io.zferry.warehouse.WarehouseContract.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.zferry.cloud.bigquery.Operations;
import io.zferry.error.ZferryException.Kind;
import io.zferry.format.FileFormat;
import io.zferry.input.CsvForm;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.rows.RowSet;
import io.zferry.rows.RowSource;
import io.zferry.run.table.FirstRow;
import io.zferry.run.table.History;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.testkit.Permissions;
import io.zferry.testkit.Reply;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.bigquery.ReadService;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads and exports under the rules that BigQuery applies without an error, or too late. */
@Timeout(60)
class BigQueryRulesTest {
  private static final String T = BigQueryFixture.T;
  private static final TableSchema DATED = schema(ID, column("DAY", ColumnType.DATE));
  private static final String TODAY = LocalDate.now(ZoneOffset.UTC).toString();
  private static final String DATED_TABLE =
      "{schema: {fields: [{name: ID, type: INT64}, {name: DAY, type: DATE} %s]}, timePartitioning: {field: DAY, type: DAY %s}}";

  @RegisterExtension final BigQueryFixture cloud = new BigQueryFixture();
  private final BigQueryService bigQuery = cloud.bigQuery;

  private LoadRequest request(TableTarget table, TableSchema schema, List<List<Object>> rows) {
    String file = cloud.stored(Samples.file(FileFormat.ORC, schema, rows));
    return new LoadRequest(table, schema, List.of(file), Samples.stats(schema, rows));
  }

  private static LoadRequest with(LoadRequest load, ReadOption<?> option, String value) {
    return new LoadRequest(
        load.table(),
        load.schema(),
        load.files(),
        load.expected(),
        load.sizes(),
        ReadOptions.DEFAULTS.with(option, value));
  }

  private List<Long> load(String key, LoadRequest... loads) {
    return cloud.warehouse().load(key, List.of(loads));
  }

  private static TableTarget partitioned(Mode mode, String partitionBy) {
    return new TableTarget("t", mode, false, partitionBy, List.of());
  }

  @Test
  void aTotalThatDiffersByACentStopsTheLoadUnlessOnlyTheCountIsAskedFor() {
    TableSchema schema = schema(ID, struct("S", list("L", NOTE, list("M", AMOUNT))));
    Function<String, List<List<Object>>> rows =
        amount -> List.of(row(1, row(row(row("a", row(row("1.00"), row(amount)))))), row(2, null));
    LoadRequest wrong =
        WarehouseContract.expecting(
            request(target("t", CREATE), schema, rows.apply("0.01")), rows.apply("0.02"));

    assertRefused(() -> load("a", wrong), Kind.DATA, "total of S.L.M.AMOUNT is 1.02", "1.01");
    assertThat(bigQuery.tables()).isEmpty();

    int jobs = bigQuery.jobs().size();
    assertThat(load("b", with(wrong, ReadOption.RECONCILE, "count"))).containsExactly(2L);
    assertThat(bigQuery.jobs().stream().skip(jobs))
        .noneMatch(job -> job.toString().contains("SUM("));
  }

  @Test
  void totalsAreExactWhereTheyOutgrowEveryTypeOfBigQuery() {
    TableSchema schema =
        schema(
            ID,
            column("WIDE", ColumnType.decimal(38, 0)),
            column("MIXED", ColumnType.decimal(38, 18)),
            column("FINE", ColumnType.decimal(38, 38)));
    List<Object> greatest =
        row(
            Long.MAX_VALUE,
            "9".repeat(38),
            "-" + "9".repeat(20) + "." + "9".repeat(18),
            "0." + "9".repeat(38));

    assertThat(load("a", request(target("t", CREATE), schema, Collections.nCopies(9, greatest))))
        .containsExactly(9L);
  }

  @ParameterizedTest
  @EnumSource(names = {"CREATE", "REPLACE", "APPEND"})
  void rowsThatWouldExpireAtOnceStopTheLoadUnlessAllowed(Mode mode) {
    bigQuery.expirePartitions("bank-1.night", Duration.ofDays(30));
    if (mode != CREATE) {
      bigQuery.addTable(T, DATED_TABLE.formatted("", ""));
    }
    LoadRequest old =
        request(
            partitioned(mode, "DAY"),
            DATED,
            List.of(row(1, "1999-12-31"), row(2, TODAY), row(3, null), row(4, "0001-01-01")));

    assertRefused(
        () -> load("a", old), Kind.SETUP, "1 of the 4 rows", "30 days", "--allow-expired");

    load("b", with(old, ReadOption.ALLOW_EXPIRED, "true"));
    assertThat(bigQuery.rows(T)).map(row -> row.get("ID").getAsInt()).containsExactly(2, 3, 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", {name: GONE, type: STRING}"})
  void aTableWithoutAnExpirationDoesNotGainTheDatasets(String droppedColumn) {
    bigQuery.addTable(T, DATED_TABLE.formatted(droppedColumn, ""));
    bigQuery.expirePartitions("bank-1.night", Duration.ofDays(30));

    load(
        "a",
        request(
            target("t", droppedColumn.isEmpty() ? APPEND : REPLACE),
            DATED,
            List.of(row(1, "1999-12-31"))));

    assertThat(bigQuery.rows(T)).hasSize(1);
    assertThat(bigQuery.table(T).toString()).doesNotContain("expirationMs");
  }

  @Test
  void aRebuiltTableKeepsItsOwnPartitionExpiration() {
    bigQuery.addTable(
        T, DATED_TABLE.formatted(", {name: GONE, type: STRING}", ", expirationMs: '200000000'"));

    load("a", request(target("t", REPLACE), DATED, List.of(row(1, TODAY))));

    assertThat(bigQuery.table(T).toString())
        .contains("\"expirationMs\":\"200000000\"")
        .doesNotContain("GONE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DAY", "ID:-2:9000:1"})
  void rowsInTooManyPartitionsAreRefusedBeforeTheyAreLoaded(String partitionBy) {
    List<List<Object>> rows =
        IntStream.range(0, 4001)
            .mapToObj(i -> row(i, LocalDate.ofEpochDay(i).toString()))
            .collect(Collectors.toList());
    TableTarget table = partitioned(CREATE, partitionBy);

    assertRefused(
        () -> load("a", request(table, DATED, rows)),
        Kind.SETUP,
        "4,001 partitions",
        "--partition-by");
    assertThat(bigQuery.tables()).isEmpty();

    rows.set(0, rows.get(1));
    assertThat(load("b", request(table, DATED, rows))).containsExactly(4001L);
  }

  @Test
  void anAppendFallsBackToInsertOnceAfterAColumnWasDropped() {
    load("a", request(target("t", CREATE), LEDGER, entries(1)));
    bigQuery.markAltered(T);

    assertThat(load("b", request(target("t", APPEND), LEDGER, entries(2)))).containsExactly(1L);
    assertThat(load("b", request(target("t", APPEND), LEDGER, entries(2)))).containsExactly(1L);

    assertThat(bigQuery.rows(T)).hasSize(2);
  }

  @Test
  void theCountOfThePublishingJobIsCheckedAlsoOnARepeat() {
    bigQuery.miscountCopies(1);
    LoadRequest rows = request(target("t", APPEND), LEDGER, entries(1, 2, 3));

    assertRefused(() -> load("a", rows), Kind.DATA, "wrote 2 rows", "3 were staged", "has changed");
    assertRefused(() -> load("a", rows), Kind.DATA, "wrote 2 rows");
  }

  @Test
  void aMissingPermissionOrApiIsASetupErrorThatNamesIt() throws IOException {
    load("a", request(target("t", CREATE), LEDGER, entries(1)));
    Permissions permissions = cloud.google.permissions();
    try (ReadService reads =
        new ReadService(bigQuery, permissions.revoke("roles/bigquery.readSessionUser"))) {
      assertRefused(
          () -> cloud.warehouse().readingAt(reads.endpoint()).readTable("t"),
          Kind.SETUP,
          "bigquery.readsessions.create");
    }
    LoadRequest more = request(target("t", APPEND), LEDGER, entries(2));

    permissions.revoke("roles/storage.legacyBucketReader");
    assertRefused(() -> load("b", more), Kind.SETUP, "storage.buckets.get");

    permissions.disable("bigquery.googleapis.com");
    assertRefused(() -> load("b", more), Kind.SETUP, "bigquery.googleapis.com", "disabled");
  }

  @Test
  @Timeout(10)
  void theTablesOfARunAreLoadedAndPublishedSideBySide() {
    bigQuery.holdJobsUntil("_load", 3);
    bigQuery.holdJobsUntil("_publish", 3);

    assertThat(
            load(
                "a",
                request(target("t", CREATE), LEDGER, entries(1)),
                request(target("u", CREATE), LEDGER, entries(1, 2)),
                request(target("v", CREATE), LEDGER, entries(1, 2, 3))))
        .containsExactly(1L, 2L, 3L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"row access policies", "masking"})
  void anExportOfRestrictedDataStopsUnlessAllowed(String restriction) throws IOException {
    load("a", request(target("t", CREATE), LEDGER, entries(1, 2)));
    if (restriction.equals("masking")) {
      bigQuery.mask(T, "AMOUNT");
    } else {
      bigQuery.addRowPolicy(T, "branch", BigQueryService.CALLER, "ID = 1");
    }
    try (ReadService reads = new ReadService(bigQuery)) {
      BigQueryWarehouse warehouse = cloud.warehouse().readingAt(reads.endpoint());
      Selection all = new Selection("SELECT * FROM t", List.of(), Map.of());

      assertRefused(
          () -> warehouse.readQuery(all.sql()), Kind.SETUP, restriction, "--allow-restricted");
      assertRefused(() -> warehouse.readTable("t"), Kind.SETUP, restriction, "--allow-restricted");
      assertRefused(() -> warehouse.select(all, new FirstRow()), Kind.SETUP, restriction);
      try (RowSet rows = warehouse.allowingRestricted(true).readTable("t");
          RowSource source = rows.pieces().get(0).open()) {
        assertThat(source.next().size()).isEqualTo(1);
      }
    }
  }

  @Test
  void aScriptCannotGetPastTheCheckForRestrictedData() throws IOException {
    load("a", request(target("t", CREATE), LEDGER, entries(1, 2)));
    bigQuery.addRowPolicy(T, "branch", BigQueryService.CALLER, "ID = 1");
    Selection script =
        new Selection(
            "BEGIN TRANSACTION;\nSELECT * FROM t;\nCOMMIT TRANSACTION", List.of(), Map.of());

    assertRefused(
        () -> cloud.warehouse().select(script, new FirstRow()),
        Kind.SETUP,
        "is a script",
        "--allow-restricted");
    cloud.warehouse().allowingRestricted(true).select(script, new FirstRow());
    cloud.warehouse().query(script.sql(), new FirstRow());
  }

  @Test
  void aLoadThatCannotBeRightIsRefused() {
    load(
        "a",
        request(
            new TableTarget("t", CREATE, false, null, List.of("ID")),
            Samples.LEDGER,
            Samples.entries(1)));
    assertRefused(
        () ->
            cloud
                .warehouse()
                .check(
                    new TableTarget("t", Mode.APPEND, false, null, List.of("AMOUNT")),
                    Samples.LEDGER),
        Kind.SETUP,
        "--cluster-by");
    LoadRequest rows = request(target("t", Mode.APPEND), Samples.LEDGER, Samples.entries(2));
    assertRefused(
        () ->
            load(
                "b",
                new LoadRequest(
                    rows.table(), Samples.LEDGER, List.of("gs://bucket/*/a.orc"), rows.expected())),
        Kind.SETUP,
        "with no *");
    assertRefused(() -> load("B 1", rows), Kind.SETUP, "lower-case letters and digits");
    cloud.google.attach(
        BigQueryService.PATH + "projects/bank-1/datasets/night/tables/v",
        request -> Reply.json(JsonParser.parseString("{type: VIEW}")));
    assertRefused(
        () -> cloud.warehouse().check(target("v", Mode.REPLACE), Samples.LEDGER),
        Kind.SETUP,
        "has the type VIEW");
    new Operations(cloud.warehouse().client()).delete(cloud.warehouse().client().name("t"));
    assertRefused(
        () -> load("a", request(target("t", Mode.CREATE), Samples.LEDGER, Samples.entries(1))),
        Kind.SETUP,
        "has since been dropped");
  }

  @Test
  void aSelectionCannotReadAFile() {
    CsvTable file =
        new CsvTable(
            "f",
            "f.csv",
            new CsvForm(CodePage.UTF8, CsvForm.Header.FIND, List.of()),
            null,
            Set.of());
    assertRefused(
        () ->
            cloud
                .warehouse()
                .select(new Selection("FROM f", List.of(file), Map.of()), new FirstRow()),
        Kind.SETUP,
        "BigQuery cannot read a file");
  }

  @Test
  void aHistoryWhoseStructsHaveAnotherOrderIsRefused() {
    TableSchema nested = schema(ID, Samples.struct("S", ID, Samples.NOTE));
    load(
        "a",
        request(
            target("t_history", CREATE),
            History.schema(schema(ID, Samples.struct("S", Samples.NOTE, ID))),
            List.of()));
    assertRefused(
        () ->
            cloud
                .warehouse()
                .update(
                    "b",
                    List.of(
                        UpdateContract.with(
                            request(target("t", Mode.MERGE), nested, List.of()),
                            UpdateContract.merging(false, true),
                            null))),
        Kind.SETUP,
        "are not in the order");
  }

  @Test
  void onlyASelectIsExported() {
    load("a", request(target("t", Mode.CREATE), Samples.LEDGER, Samples.entries(1)));
    assertRefused(
        () -> cloud.warehouse().readQuery("DELETE FROM t WHERE TRUE"),
        Kind.SETUP,
        "It was not run");
    assertRefused(
        () ->
            cloud
                .warehouse()
                .select(
                    new Selection("DELETE FROM t WHERE TRUE", List.of(), Map.of()), new FirstRow()),
        Kind.SETUP,
        "It was not run");
    assertRefused(
        () ->
            cloud
                .warehouse()
                .allowingRestricted(true)
                .readQuery("BEGIN TRANSACTION;\nSELECT * FROM t;\nCOMMIT TRANSACTION"),
        Kind.SETUP,
        "ran this as SCRIPT");
    assertThat(bigQuery.rows(T)).hasSize(1);
  }
}
