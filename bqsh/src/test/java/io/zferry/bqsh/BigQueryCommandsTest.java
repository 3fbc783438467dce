package io.zferry.bqsh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.zferry.testkit.Fault;
import io.zferry.testkit.bigquery.BigQueryService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BigQueryCommandsTest extends Site {
  private static final String JOBS = BigQueryService.PATH + "projects/p/jobs";

  private static String done(String work, String rest) {
    return "{jobReference: {projectId: p, jobId: j, location: US}, configuration: "
        + work
        + ", "
        + rest
        + "}";
  }

  private void addStatsTable() {
    String fields =
        Stream.of(
                "job_type:STRING",
                "job_date:DATE",
                "job_time:TIME",
                "timestamp:TIMESTAMP",
                "destination:STRING",
                "records_in:INTEGER",
                "rows_written:INTEGER")
            .map(column -> "{name: " + column.replace(":", ", type: ") + "}")
            .collect(Collectors.joining(","));
    bigQuery.addTable("p.D.STATS", "{schema: {fields: [" + fields + "]}}");
  }

  @Test
  void loadsOrcIntoAnEmptyTableOnly() throws Exception {
    assertCode(0, "gsutil cp gs://bucket/t.orc; bq load --project_id=p p:D.T gs://bucket/t.orc/*");
    assertThat(lastJob().get("load"))
        .isEqualTo(
            json(
                "{sourceUris: ['gs://bucket/t.orc/*'], sourceFormat: ORC, decimalTargetTypes: [NUMERIC, BIGNUMERIC], writeDisposition: WRITE_EMPTY, destinationTable: {projectId: p, datasetId: D, tableId: T}}"));
    assertCode(1, "bq load D.T gs://bucket/t.orc/*");
    assertCode(0, "bq load --append_table --dataset_id=D T gs://bucket/t.orc/*");
    assertThat(bigQuery.rows("p.D.T")).hasSize(6);
  }

  @Test
  void sendsTheFlagsOfACsvLoad() throws Exception {
    assertCode(
        1,
        "bq load --source_format CSV -F tab --skip_leading_rows=1 --allow_jagged_rows --replace --time_partitioning_field=d --time_partitioning_expiration=60 --clustering_fields=a D.T gs://bucket/a,gs://bucket/b a:INT64,d:DATE");
    assertThat(lastJob().get("load"))
        .isEqualTo(
            json(
                """
        {sourceUris: ['gs://bucket/a', 'gs://bucket/b'], sourceFormat: CSV, fieldDelimiter: '\\t', skipLeadingRows: 1,
         allowJaggedRows: true, writeDisposition: WRITE_TRUNCATE, clustering: {fields: [a]},
         timePartitioning: {type: DAY, field: d, expirationMs: '60000', requirePartitionFilter: false},
         schema: {fields: [{name: a, type: INT64}, {name: d, type: DATE}]},
         destinationTable: {projectId: p, datasetId: D, tableId: T}}"""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "D.STATS --project_id=p",
        "p:D.STATS",
        "p:STATS --dataset_id=D",
        "STATS --project_id=p --dataset_id=D"
      })
  void addsAStatsRowWithTheLiveColumns(String spelling) throws Exception {
    addStatsTable();
    assertCode(0, "gsutil cp gs://bucket/t --stats_table=" + spelling);
    assertThat(
            rows(
                "SELECT job_type, job_date, job_time, destination, records_in, rows_written FROM p.D.STATS"))
        .singleElement()
        .asString()
        .matches("cp\\|2027-01-04\\|01:30(:00)?\\|gs://bucket/t\\|3\\|3");
  }

  @Test
  void aMissingStatsTableIsOnlyAWarning() throws Exception {
    assertCode(0, "gsutil cp gs://bucket/t --stats_table=D.NONE");
    assertThat(spool).contains("Warning: no row was added");
  }

  @Test
  void runsSplitStatementsInOrderUntilOneFails() throws Exception {
    addStatsTable();
    loadAccounts();
    text(
        "QUERY",
        "DELETE FROM T WHERE BRANCH = @b;\nSELECT * FROM D.MISSING;\nDELETE FROM T WHERE true;");
    assertCode(100, "bq query --dataset_id=D --parameters=b:INT64:7 --stats_table=STATS");
    assertThat(bigQuery.rows("p.D.T")).hasSize(2);
    assertThat(rows("SELECT job_type FROM p.D.STATS")).containsExactly("query", "query");
  }

  @Test
  void sendsTheOpenSourceVersionsScriptWholeAndReportsItsFigures() throws Exception {
    environment.put("BQSH_DIALECT", "open-source");
    bigQuery.addTable(
        "p.D.S",
        "{schema: {fields: [{name: rows_inserted, type: INTEGER}, {name: rows_deleted, type: INTEGER}, {name: source, type: STRING}, {name: queued_ms, type: INTEGER}, {name: slot_utilization_rate, type: FLOAT}, {name: shuffle_bytes, type: FLOAT}]}}");
    answer(
        JOBS,
        200,
        done(
            "{query: {query: x, destinationTable: {projectId: p, datasetId: D, tableId: T}}}",
            """
        status: {state: DONE}, statistics: {creationTime: '1', startTime: '11', endTime: '111', query: {
          statementType: MERGE, totalSlotMs: '250', dmlStats: {insertedRowCount: '4'},
          queryPlan: [{shuffleOutputBytes: '5'}, {shuffleOutputBytes: '6'}],
          referencedTables: [{projectId: p, datasetId: D, tableId: T}, {projectId: p, datasetId: D, tableId: U}]}}"""));
    text("QUERY", "SELECT '$A';\nSELECT ?");
    assertCode(
        0,
        "bq query --use_legacy_sql=false --batch --replace --destination_table=D.R --parameters=::x --maximum_bytes_billed=9 --stats_table=D.S");
    assertThat(lastJob().get("query"))
        .isEqualTo(
            json(
                """
        {query: "SELECT '$A';\\nSELECT ?", useLegacySql: false, useQueryCache: true, priority: BATCH, maximumBytesBilled: '9',
         destinationTable: {projectId: p, datasetId: D, tableId: R}, writeDisposition: WRITE_TRUNCATE, allowLargeResults: false,
         parameterMode: POSITIONAL, queryParameters: [{parameterType: {type: STRING}, parameterValue: {value: x}}]}"""));
    assertThat(sent("POST p/datasets/D/tables/S/insertAll").getAsJsonArray("rows").get(0))
        .isEqualTo(
            json(
                "{insertId: j, json: {rows_inserted: '4', rows_deleted: '0', source: p.D.U, queued_ms: '10', slot_utilization_rate: '2.5', shuffle_bytes: '11'}}"));
  }

  @Test
  void aWaitThatTimesOutGives100() throws Exception {
    answer(JOBS, 200, done("{}", "status: {state: RUNNING}"));
    assertCode(0, "bq query --sync=false --sql='SELECT 1'");
    assertCode(100, "bq query --timeOutMinutes=0 --sql='SELECT 1'");
    assertThat(spool).contains("is still running");
  }

  @Test
  void makesAndRemovesATable() throws Exception {
    String make = "bq mk --table --schema=a:STRING,d:DATE --time_partitioning_field=d D.N";
    assertCode(0, make);
    assertThat(sent("POST p/datasets/D/tables").get("timePartitioning"))
        .isEqualTo(json("{type: DAY, field: d, requirePartitionFilter: true}"));
    assertCode(100, make);
    assertCode(1, "bq rm D.N");
    assertCode(0, make + " -f; bq rm -t -f D.N; bq rm -t D.N");
    assertThat(bigQuery.tables()).isEmpty();
  }

  @Test
  void sendsViewsExternalTablesAndDatasets() throws Exception {
    answer(BigQueryService.PATH + "projects/p/datasets", 200, "{}");
    assertCode(0, "bq mk --external_table_definition=ORC=gs://bucket/t/* D.E");
    JsonObject external = sent("POST p/datasets/D/tables");
    assertThat(sent.keySet())
        .containsExactly("DELETE p/datasets/D/tables/E", "POST p/datasets/D/tables");
    assertThat(external.get("externalDataConfiguration"))
        .isEqualTo(
            json(
                "{sourceFormat: ORC, sourceUris: ['gs://bucket/t/*'], decimalTargetTypes: [NUMERIC, BIGNUMERIC]}"));
    assertThat(
            Duration.between(
                    Instant.now(), Instant.ofEpochMilli(external.get("expirationTime").getAsLong()))
                .toHours())
        .isBetween(167L, 168L);
    text("QUERY", "SELECT 1");
    assertCode(
        0,
        "bq mk --view D.V; bq mk -d --location=EU E; bq rm -d --dataset_id=E; bq rm -m true D.M");
    assertThat(sent("POST p/datasets/D/tables").get("view"))
        .isEqualTo(json("{query: 'SELECT 1', useLegacySql: false}"));
    assertThat(sent("POST p/datasets"))
        .isEqualTo(json("{location: EU, datasetReference: {projectId: p, datasetId: E}}"));
    assertThat(sent).containsKeys("DELETE p/datasets/E", "DELETE p/datasets/D/models/M");
  }

  @Test
  void extractsAQuerysTableAndChecksTheJob() throws Exception {
    answer(
        JOBS,
        200,
        done(
            "{query: {destinationTable: {projectId: p, datasetId: _a, tableId: b}}}",
            "status: {state: DONE}"));
    assertCode(
        0,
        "bq extract --sql='SELECT 1' --destinationUri=gs://bucket/x*.csv --field_delimiter=0x7C");
    assertThat(lastJob().get("extract"))
        .isEqualTo(
            json(
                "{sourceTable: {projectId: p, datasetId: _a, tableId: b}, destinationUris: ['gs://bucket/x*.csv'], destinationFormat: CSV, fieldDelimiter: '|'}"));
    answer(
        JOBS,
        200,
        done("{}", "status: {state: DONE, errorResult: {reason: accessDenied, message: No}}"));
    assertCode(100, "bq extract --sourceTable=D.T --destinationUri=gs://bucket/x");
  }

  @Test
  void exportsNoMaskedValueUnlessAllowed() throws Exception {
    loadAccounts();
    bigQuery.mask("p.D.T", "BRANCH");
    Path out = dataset("OUTFILE", 13);
    text("QUERY", "SELECT HOLDER_NAME, BRANCH, BALANCE FROM D.T WHERE HOLDER_NAME = 'ANN'");

    assertCode(100, "bq export");
    assertThat(spool).contains("data masking", "--allow_restricted");
    assertCode(100, "bq extract --destinationUri=gs://bucket/x");
    assertThat(lastJob().has("extract")).isFalse();

    assertCode(0, "bq export --allow_restricted");
    assertThat(out).hasSize(13);
  }

  @Test
  void exportsByPositionWithLowValuesForNull() throws Exception {
    addStatsTable();
    loadAccounts();
    Path out = dataset("OUTFILE", 13);
    text(
        "QUERY",
        "SELECT HOLDER_NAME a, nullif(BRANCH, 10) b, BALANCE c FROM D.T WHERE BRANCH < 99 ORDER BY BRANCH");
    assertCode(0, "bq export --stats_table=D.STATS; bq export --bucket=bucket");
    String nulls = "00".repeat(9) + "00050D";
    assertThat(Files.readAllBytes(out)).asHexString().isEqualTo(RECORDS[0] + "00" + nulls + "00");
    assertThat(storage.read("gs://bucket/EXPORT/PROD.OUTFILE"))
        .asHexString()
        .isEqualTo(RECORDS[0] + nulls);
    assertThat(rows("SELECT job_type, rows_written FROM p.D.STATS")).containsExactly("export|2");
    assertCode(0, "bq export --vartext");
    assertThat(Files.readAllBytes(out)).asString(EBCDIC).isEqualTo("ANN|7|123.45 ||-0.5       ");
    assertCode(100, "bq export --vartext --sql=\"SELECT 'longer than the record' a\"");
    assertCode(100, "bq export --sql=\"SELECT 'too long' a, 1 b, 1 c\"");
    assertThat(spool).contains("row 1", "HOLDER-NAME", "incomplete");
  }

  @Test
  void exportsTheOpenSourceVersionsFillersDatesAndBrackets() throws Exception {
    environment.put("BQSH_DIALECT", "open-source");
    text(
        "COPYBOOK",
        "       01 R.\n         03 FILLER PIC X(2).\n         03 OPEN-DT PIC S9(9) COMP.\n         03 N PIC S9(4) COMP.\n         03 P PIC S9V99 COMP-3.\n");
    Path out = dataset("OUTFILE", 10);
    text("QUERY", "SELECT '[]' a, DATE '2024-03-15' b, CAST(NULL AS INT64) c, 1.239 d");
    assertCode(0, "bq export");
    assertThat(Files.readAllBytes(out))
        .asHexString()
        .isEqualTo("ADBD" + "0012ECFB" + "0000" + "123C");
  }

  @Test
  void encodesAQueryOrAFileByName() throws Exception {
    Path out = dataset("OUTFILE", 12);
    text("ROWS", "{\"HOLDER\": {\"HOLDER_NAME\": \"\"}, \"BRANCH\": 10, \"BALANCE\": -0.5}");
    assertCode(0, "qsam encode DD:ROWS DSN:PROD.OUTFILE --input-format JSONL");
    assertThat(Files.readAllBytes(out)).asHexString().isEqualTo(RECORDS[1]);
    text("QUERY", "SELECT 123.45 balance, 7 branch, {holder_name: 'ANN'} holder");
    assertCode(
        0,
        "qsam encode dd:QUERY dd:OUTFILE --copybook dd:COPYBOOK --input-format BIGQUERY --input-parameter project_id=p --input-parameter location=US");
    assertThat(Files.readAllBytes(out)).asHexString().isEqualTo(RECORDS[0]);
    storage.write("gs://bucket/in.csv", "HOLDER_NAME,BRANCH,BALANCE\n,10,-0.50\n".getBytes(UTF_8));
    assertCode(0, "qsam encode gs://bucket/in.csv gs://bucket/out --input-format CSV");
    assertThat(storage.read("gs://bucket/out")).asHexString().isEqualTo(RECORDS[1]);
    storage.write("gs://bucket/in.csv", "HOLDER_NAME,BRANCH,BALANCE\nA,1000,1\n".getBytes(UTF_8));
    assertCode(100, "qsam encode gs://bucket/in.csv gs://bucket/out --input-format CSV");
    assertThat(storage.read("gs://bucket/out")).asHexString().isEqualTo(RECORDS[1]);
  }

  @Test
  void findsARegionalJobWhoseFirstReplyWasLost() throws Exception {
    bigQuery.addDataset("p", "FRANKFURT", "europe-west3");
    server.faults().once("POST .*/jobs", Fault.LOST_REPLY);
    assertCode(0, "gsutil cp gs://bucket/t; bq load --append_table FRANKFURT.T gs://bucket/t/*");
    assertThat(bigQuery.rows("p.FRANKFURT.T")).hasSize(3);
  }

  @Test
  void aStatsRowThatBigQueryRefusesIsAWarning() throws Exception {
    addStatsTable();
    answer(
        BigQueryService.PATH + "projects/p/datasets/D/tables/STATS/insertAll",
        200,
        "{insertErrors: [{index: 0, errors: [{message: 'No room'}]}]}");
    assertCode(0, "bq query --sql='SELECT 1' --stats_table=D.STATS");
    assertThat(spool).contains("no row was added", "BigQuery refused the row: No room");
  }
}
