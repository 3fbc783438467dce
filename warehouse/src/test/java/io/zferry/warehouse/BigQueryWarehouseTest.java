package io.zferry.warehouse;

import static io.zferry.run.table.Changes.UPSERT;
import static io.zferry.run.table.TableTarget.Mode.APPEND;
import static io.zferry.run.table.TableTarget.Mode.CREATE;
import static io.zferry.run.table.TableTarget.Mode.REPLACE;
import static io.zferry.warehouse.Samples.AMOUNT;
import static io.zferry.warehouse.Samples.ID;
import static io.zferry.warehouse.Samples.LEDGER;
import static io.zferry.warehouse.Samples.NOTE;
import static io.zferry.warehouse.Samples.column;
import static io.zferry.warehouse.Samples.entries;
import static io.zferry.warehouse.Samples.row;
import static io.zferry.warehouse.Samples.schema;
import static io.zferry.warehouse.Samples.target;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.run.stats.TableStats.ColumnStats;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.Position;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.bigquery.BigQueryService;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BigQueryWarehouseTest extends UpdateContract {
  private static final String T = BigQueryFixture.T;

  @RegisterExtension final BigQueryFixture cloud = new BigQueryFixture();
  private final BigQueryService bigQuery = cloud.bigQuery;
  private final GoogleStandIn google = cloud.google;

  @Override
  BigQueryWarehouse warehouse() {
    return cloud.warehouse();
  }

  @Override
  String stored(byte[] file) {
    return cloud.stored(file);
  }

  private void addTable(String idSettings, String amountSettings, String tableSettings) {
    bigQuery.addTable(
        T,
        "{schema: {fields: [{name: ID, type: INT64 %s}, {name: AMOUNT, type: NUMERIC %s}]} %s}"
            .formatted(idSettings, amountSettings, tableSettings));
  }

  private void addRowPolicies() {
    google.permissions().grant("roles/bigquery.dataOwner");
    bigQuery.addRowPolicy(T, "loader", BigQueryService.CALLER, "TRUE");
    bigQuery.addRowPolicy(T, "branch", "group:branch@example.com", "ID = 1");
  }

  /** Cuts the client off after some calls, so that it cannot even clean up. */
  private boolean survives(int calls, Runnable work) {
    AtomicInteger left = new AtomicInteger(calls);
    google.attach(
        BigQueryService.PATH,
        request -> left.getAndDecrement() > 0 ? bigQuery.handle(request) : Reply.empty(400));
    try {
      work.run();
      return true;
    } catch (ZferryException cutOff) {
      return false;
    } finally {
      google.attach(BigQueryService.PATH, bigQuery);
    }
  }

  @Override
  void cutOff(int calls, String key, LoadRequest load) {
    survives(
        calls,
        load.table().mode().matchesRows()
            ? () -> warehouse().update(key, List.of(load))
            : () -> load(key, load));
  }

  @Override
  int mostCalls() {
    return 40;
  }

  @Test
  void anOverwriteNamesItsPartitionsInEveryStatementOnTheTable() {
    TableSchema daily = schema(ID, column("DAY", ColumnType.DATE));
    bigQuery.addTable(
        T,
        "{schema: {fields: [{name: ID, type: INT64}, {name: DAY, type: DATE}]}, timePartitioning: {type: DAY, field: DAY}, requirePartitionFilter: true}");
    load(
        "a",
        delivery(
            target("t", APPEND),
            daily,
            List.of(row(1, "2027-01-04"), row(2, "2027-01-05"), row(3, "2027-01-06"))));
    int before = bigQuery.jobs().size();
    LoadRequest days =
        delivery(
            target("t", Mode.OVERWRITE),
            daily,
            List.of(row(4, "2027-01-04"), row(6, "2027-01-06")));

    update(days, BY_DAY);

    assertThat(
            bigQuery.jobs().stream()
                .skip(before)
                .flatMap(job -> Stream.of(job.toString().split(";"))))
        .filteredOn(
            statement ->
                statement.contains("FROM `" + T + "`") && statement.contains("zferry_values"))
        .hasSize(4)
        .allMatch(
            statement -> statement.contains("`DAY` IN (DATE '2027-01-04', DATE '2027-01-06')"));
    assertThat(ids("t WHERE DAY IS NOT NULL")).isEqualTo("2 4 6");
  }

  @Test
  void aMergeFailsWholeIfAnotherProgramChangesTheTableUnderIt() {
    load("a", ledger("t", CREATE, 1));
    google.attach(
        BigQueryService.PATH,
        request -> {
          if (new String(request.body(), UTF_8).contains("BEGIN TRANSACTION")) {
            bigQuery.sql("INSERT INTO `" + T + "` VALUES (9, 1)");
          }
          return bigQuery.handle(request);
        });

    assertThatThrownBy(() -> update(ledger("t", Mode.MERGE, 2), BY_ID))
        .hasMessageContaining("does not reconcile");
    assertThat(ids("t")).isEqualTo("1 9");
  }

  @Test
  void historyIsNotStartedBesideATableWithAccessPolicies() {
    load("a", ledger("t", CREATE, 1));
    addRowPolicies();

    assertRefused(
        () -> update(ledger("t", Mode.MERGE, 2), merging(false, true)),
        Kind.SETUP,
        "has access policies");
    assertThat(bigQuery.tables()).containsExactly(T);
  }

  @Test
  void createsADescribedPartitionedTableAndLeavesNothingElse() {
    TableSchema schema = schema(ID, column("POSTED_ON", ColumnType.DATE));
    TableTarget table = new TableTarget("t", CREATE, false, "posted-on:month", List.of("id"));

    load("a", delivery(table, schema, List.of(row(1, "2024-02-29"))));
    load("b", delivery(target("bank-1:night.t", APPEND), schema, List.of(row(2, null))));

    assertThat(bigQuery.tables()).containsExactly(T);
    assertThat(bigQuery.table(T).toString())
        .contains("{\"field\":\"POSTED_ON\",\"type\":\"MONTH\"}", "{\"fields\":[\"ID\"]}")
        .contains("ID's picture", "\"numRows\":\"2\"")
        .doesNotContain("expirationTime");
    assertThat(bigQuery.jobs().toString()).doesNotContain("INSERT", "WRITE_TRUNCATE");
    TableTarget daily = new TableTarget("t", REPLACE, false, "POSTED_ON", List.of());
    assertRefused(() -> warehouse().check(daily, schema), Kind.SETUP, "POSTED_ON:month");
  }

  @ParameterizedTest
  @EnumSource(names = {"CREATE", "REPLACE", "APPEND"})
  void rowPoliciesSurviveAndCoverTheStagedRowsToo(Mode mode) {
    addTable("", "", "");
    addRowPolicies();

    load("a", ledger("t", mode, 1, 2));

    assertThat(ids("t")).isEqualTo("1 2");
    assertThat(bigQuery.rowPolicies(T)).containsExactly("loader", "branch");
    assertThat(bigQuery.jobs().toString()).containsSubsequence("ROW ACCESS POLICY", "sourceUris");
  }

  @Test
  void policyTagsSurviveAnAddedColumn() {
    google.permissions().grant("roles/bigquery.dataOwner");
    addTable("", ", policyTags: {names: [secret]}", "");

    load("a", delivery(target("t", REPLACE), schema(NOTE, ID, AMOUNT), List.of(row("x", 1, 2))));

    assertThat(bigQuery.table(T).toString()).contains("secret");
    assertThat(bigQuery.rows(T)).hasToString("[{\"ID\":1,\"AMOUNT\":2,\"NOTE\":\"x\"}]");
    assertThat(bigQuery.jobs().toString()).contains("ROW ACCESS POLICY");
  }

  @Test
  void aChangedSchemaNeverCostsATableItsPolicies() {
    addTable("", "", "");
    bigQuery.addViewer(T, "group:audit@example.com");
    bigQuery.addTable("bank-1.night.u", "{schema: {fields: [{name: OLD, type: STRING}]}}");
    bigQuery.addRowPolicy("bank-1.night.u", "branch", "group:branch@example.com", "OLD = ''");

    assertRefused(() -> warehouse().check(target("t", REPLACE), schema(ID)), Kind.SETUP, "grants");
    assertRefused(() -> load("a", ledger("u", REPLACE, 1)), Kind.SETUP, "no OLD", "ALTER TABLE");
  }

  @Test
  void aRebuiltTableKeepsItsSettingsAndDoesNotExpire() {
    addTable("", "", ", description: Ours, labels: {team: cards}, clustering: {fields: [ID]}");

    load("a", delivery(target("t", REPLACE), schema(ID), List.of(row(1))));

    assertThat(bigQuery.table(T).toString())
        .contains("Ours", "cards", "clustering")
        .doesNotContain("AMOUNT", "expirationTime");
  }

  @Test
  void loadsATableWithRequiredColumnsAKeyAndARequiredFilter() {
    addTable(
        ", mode: REQUIRED",
        ", precision: '11', scale: '2'",
        ", requirePartitionFilter: true, encryptionConfiguration: {kmsKeyName: key},"
            + " rangePartitioning: {field: ID, range: {start: '0', end: '9', interval: '1'}}");

    load("a", ledger("t", APPEND, 1));
    load("b", ledger("t", REPLACE, 2));

    assertThat(bigQuery.rows(T)).hasToString("[{\"ID\":2,\"AMOUNT\":1.25}]");
  }

  @Test
  void refusesAColumnThatWouldRoundCents() {
    addTable("", ", precision: '11', scale: '1'", "");

    assertRefused(() -> load("a", ledger("t", APPEND, 1)), Kind.SETUP, "NUMERIC(11, 1)");
  }

  @ParameterizedTest
  @EnumSource(names = {"CREATE", "REPLACE", "APPEND"})
  void aRepeatAfterACrashAtAnyCallLoadsOnce(Mode mode) {
    boolean finished = false;
    for (int calls = 0; !finished; calls++) {
      String table = "t" + calls;
      if (mode != CREATE) {
        bigQuery.addTable("bank-1.night." + table, "{schema: {fields: [{name: ID, type: INT64}]}}");
        bigQuery.sql("INSERT INTO `bank-1.night." + table + "` VALUES (9)");
      }
      TableTarget target = new TableTarget(table, mode, true, null, List.of());
      finished = survives(calls, () -> load("a", delivery(target, LEDGER, entries(1, 2))));

      assertThat(load("a", delivery(target, LEDGER, entries(1, 2)))).containsExactly(2L);
      assertThat(ids(table)).isEqualTo(mode == APPEND ? "1 2 9" : "1 2");
    }
    assertThat(bigQuery.tables())
        .filteredOn(table -> table.contains("zferry_staging"))
        .isNotEmpty()
        .allMatch(table -> bigQuery.table(table).has("expirationTime"));
  }

  @Test
  void randomFaultsNeitherLoseNorDoubleRows() {
    google.faults().randomly(7, 0.25);
    for (int run = 1; run <= 9; run++) {
      assertThat(load("run" + run, ledger("t", APPEND, run))).containsExactly(1L);
    }

    assertThat(ids("t")).isEqualTo("1 2 3 4 5 6 7 8 9");
    assertThat(google.faults().injected()).isGreaterThan(20);
  }

  @Test
  void passingFailuresOfJobsAndTheRateLimitAreWaitedOut() {
    bigQuery.refuseNextCall(new ApiError(403, "rateLimitExceeded", "Too many updates"));
    bigQuery.failNextJob("_load", "jobBackendError");
    bigQuery.failNextJob("_publish", "internalError");

    load("a", ledger("t", APPEND, 1));

    assertThat(ids("t")).isEqualTo("1");
  }

  @Test
  void aLastingFailureStopsTheLoadButNotItsRepeat() {
    bigQuery.failNextJob("_publish", "accessDenied");
    bigQuery.failNextJob("_publish", "quotaExceeded");

    assertRefused(() -> load("a", ledger("t", CREATE, 1)), Kind.SETUP, "accessDenied");
    assertRefused(() -> load("a", ledger("t", CREATE, 1)), Kind.SERVICE, "quotaExceeded");
    load("a", ledger("t", CREATE, 1));

    assertThat(ids("t")).isEqualTo("1");
  }

  @Test
  void loadsMoreFilesThanOneJobTakes() {
    List<String> files = Collections.nCopies(10_001, ledger("t", CREATE, 1).files().get(0));
    TableStats expected = new TableStats("t", files.size(), null, List.of(), List.of());

    assertThat(load("a", new LoadRequest(target("t", CREATE), LEDGER, files, expected)))
        .containsExactly(10_001L);
  }

  @Test
  void loadsMoreBytesThanOneJobTakes() {
    String file = ledger("t", CREATE, 1).files().get(0);
    bigQuery.limitLoads(2L * cloud.objects.get(file).length);
    TableStats expected = new TableStats("t", 7, null, List.of(), List.of());

    assertThat(
            load(
                "a",
                new LoadRequest(
                    target("t", CREATE), LEDGER, Collections.nCopies(7, file), expected)))
        .containsExactly(7L);
    assertThat(bigQuery.rows(T)).hasSize(7);
  }

  @Test
  void aFileThatBigQueryRefusesLeavesNoTable() {
    LoadRequest ancient =
        delivery(
            target("t", CREATE), schema(column("D", ColumnType.DATE)), List.of(row("0000-12-30")));

    assertRefused(() -> load("a", ancient), Kind.DATA, "-719164");
    assertThat(bigQuery.tables()).isEmpty();
  }

  @Test
  void namesAMissingDatasetAndAWrongLocation() {
    Warehouse elsewhere = new BigQueryWarehouse(cloud.access, "bank-1", "night", "US");

    assertRefused(() -> load("a", ledger("day.t", CREATE)), Kind.SETUP, "no dataset bank-1.day");
    assertRefused(
        () -> elsewhere.check(target("t", CREATE), LEDGER), Kind.SETUP, BigQueryFixture.REGION);
  }

  @Test
  void aQueryFollowsEveryPage() {
    load("a", ledger("t", CREATE, IntStream.range(0, 250).toArray()));

    assertThat(json("SELECT ID FROM night.t ORDER BY ID")).hasSize(250).endsWith("{\"ID\":249}");
  }

  @Test
  void theStatsTableGetsOneRowForEachTableHoweverOftenItIsTold() {
    List<ColumnStats> totals = List.of(new ColumnStats("A", 0, 0, new BigDecimal("1E-8")));
    List<TableStats> tables =
        Stream.of("t", "u").map(name -> new TableStats(name, 3, 3L, List.of(), totals)).toList();
    RunStats.Timings timings = new RunStats.Timings(1, 2);
    String finished = "2027-01-04T01:02:03.123456789Z";
    RunStats stats =
        new RunStats(
            1, "run1", finished, "');--", List.of(), 9, 6, 6, 0, 0, null, tables, timings, null,
            null, null, null);

    warehouse().record("runs", "a", stats);
    warehouse().record("night.runs", "a", stats);

    assertThat(bigQuery.rows("bank-1.night.runs"))
        .hasSize(2)
        .first()
        .asString()
        .contains(T, "\"rows_loaded\":3", "');--", "0.00000001", "01:02:03.123456Z");
  }

  @Test
  void aPositionThatCannotBeWrittenTakesTheMergeBackWithIt() {
    String positions = "bank-1.night.zferry_positions_v1";
    bigQuery.addTable(
        positions,
        "{schema: {fields: [{name: table_name, type: STRING}, {name: merge_number, type: INT64}, {name: run_key, type: STRING}, {name: position_text, type: DATE}]}}");
    load("a", ledger("t", Mode.CREATE, 1));
    assertThatThrownBy(() -> warehouse().merge("b", changes(0, true, LEDGER, List.of())))
        .hasMessageContaining("BigQuery answered");
    assertThat(ids("t")).isEqualTo("1");
    assertThat(warehouse().position("t")).isEmpty();
    assertThat(bigQuery.tables()).containsExactly(T, positions);
  }

  /** Does some work just before BigQuery gets the first request that holds a text. */
  private void before(String text, Runnable work) {
    AtomicBoolean due = new AtomicBoolean(true);
    google.attach(
        BigQueryService.PATH,
        request -> {
          if (new String(request.body(), UTF_8).contains(text) && due.getAndSet(false)) {
            work.run();
          }
          return bigQuery.handle(request);
        });
  }

  @ParameterizedTest
  @CsvSource({"REPLACE, MERGE INTO", "MERGE, BEGIN TRANSACTION"})
  void aLoadThatIsKilledAsItPublishesHasEndedThePosition(Mode mode, String publishing) {
    warehouse().merge("a", snapshot(0, ledger("t", CREATE, 1)));
    before(publishing, () -> google.attach(BigQueryService.PATH, request -> Reply.empty(400)));
    try {
      loadOne("b", mode, 2);
    } catch (ZferryException killed) {
      assertThat(killed).hasMessageContaining("400");
    }
    google.attach(BigQueryService.PATH, bigQuery);
    assertThat(ids("t")).contains("2");
    assertThat(warehouse().position("t")).isEmpty();
  }

  @Test
  void aSyncAndALoadAtOnceLeaveNoPosition() {
    warehouse().merge("a", snapshot(0, ledger("t", CREATE, 1)));
    before("sourceUris", () -> loadOne("b", APPEND, 2));
    assertRefused(
        () -> warehouse().merge("c", changes(1, true, LEDGER, List.of(row(5, "1.25", UPSERT, 1)))),
        Kind.SERVICE,
        "Another run");
    assertThat(ids("t")).isEqualTo("1 2");
    before("MERGE INTO", () -> warehouse().merge("d", snapshot(0, ledger("t", REPLACE, 3))));
    loadOne("e", REPLACE, 4);
    assertThat(ids("t")).isEqualTo("4");
    assertThat(warehouse().position("t")).isEmpty();
  }

  @Test
  void aPositionOfTheFirstReleaseHoldsUntilALoadEndsItWithNoQuery() {
    load("a", ledger("t", CREATE, 1));
    int first = bigQuery.jobs().size();
    loadOne("b", APPEND, 2);
    int second = bigQuery.jobs().size();
    assertThat(bigQuery.table(T).toString()).doesNotContain("zferry_position");
    bigQuery.addTable(
        T.replace(".t", ".zferry_positions_v1"),
        "{schema: {fields: [{name: table_name, type: STRING}, {name: merge_number, type: INT64}, {name: run_key, type: STRING}, {name: position_text, type: STRING}]}}");
    bigQuery.sql(
        "INSERT INTO `bank-1.night.zferry_positions_v1` VALUES ('t@%s', 7, 'old', 'mark')"
            .formatted(bigQuery.table(T).get("creationTime").getAsString()));
    assertThat(warehouse().position("t")).contains(new Position(7, "old", "mark"));
    warehouse().merge("c", changes(7, false, LEDGER, List.of()));
    assertThat(warehouse().position("t").map(Position::sequence)).contains(8L);
    int third = bigQuery.jobs().size();
    loadOne("d", APPEND, 3);
    assertThat(bigQuery.jobs()).hasSize(third + second - first);
    assertThat(warehouse().position("t")).isEmpty();
  }

  @Test
  void aLoadThatIsOvertakenAddsNothing() {
    before("sourceTable", () -> load("b", ledger("t", CREATE, 2)));
    assertRefused(() -> load("a", ledger("t", CREATE, 1)), Kind.SETUP, "has rows");
    before("BEGIN TRANSACTION", () -> loadOne("d", Mode.MERGE, 3));
    assertRefused(() -> loadOne("c", Mode.MERGE, 3), Kind.SERVICE, "Another run changed");
    assertThat(ids("t")).isEqualTo("2 3");
  }

  @Test
  void aLoadPublishesNothingUntilItHasEndedThePosition() {
    warehouse().merge("a", snapshot(0, ledger("t", CREATE, 1)));
    google.attach(
        BigQueryService.PATH,
        request ->
            new String(request.body(), UTF_8).contains("zferry_position\"")
                ? Reply.empty(412)
                : bigQuery.handle(request));
    assertRefused(() -> loadOne("b", APPEND, 2), Kind.SERVICE, "keeps changing it");
    assertRefused(() -> loadOne("c", Mode.MERGE, 2), Kind.SERVICE, "Another run changed");
    assertThat(ids("t")).isEqualTo("1");
  }
}
