package io.zferry.database.insert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.ibm.db2.jcc.DB2Connection;
import com.ibm.db2.jcc.LoadResult;
import io.zferry.database.jdbc.BitData;
import io.zferry.database.jdbc.Database;
import io.zferry.database.sink.TargetDatabase;
import io.zferry.warehouse.DuckDbWarehouse;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** H2 holds the catalog, behind IBM's own connection interface with a scripted zLoad. */
class Db2LoadTest {
  private static final String TWO_ROWS = "SELECT range + 1 AS id FROM range(2)";

  private record Call(String statement, String file, String utilityId) {}

  private interface Utility {
    LoadResult run() throws SQLException;
  }

  @TempDir Path folder;
  private final Database database =
      new Database("jdbc:h2:mem:" + UUID.randomUUID(), "LOADER", null, List.of());
  private final Connection h2 = database.connect();
  private final List<Call> calls = new ArrayList<>();
  private final List<String> report = new ArrayList<>();
  private Utility utility = () -> new LoadResult(4, log(2, 2, 4, ""));
  private boolean dryRun;
  private List<String> before = List.of();
  private String workPrefix;

  @BeforeEach
  void createCatalog() throws SQLException {
    try (Statement statement = h2.createStatement()) {
      statement.execute(
          """
          CREATE SCHEMA BANK; CREATE SCHEMA SYSIBM;
          CREATE TABLE BANK.T (ID INT, NAME VARCHAR(4), HOST CHAR(4), AMOUNT DECIMAL(9,2), BIG BIGINT,
            BORN DATE, OPENS TIME, SEEN TIMESTAMP(6), RAW VARBINARY(4), ESSAY VARCHAR(40000));
          CREATE TABLE SYSIBM.SYSCOLUMNS (TBCREATOR, TBNAME, NAME, COLTYPE, CCSID, "DEFAULT") AS VALUES
            ('BANK', 'T', 'NAME', 'VARCHAR', 1208, 'Y'), ('BANK', 'T', 'HOST', 'CHAR', 37, 'Y')
          """);
    }
  }

  @AfterEach
  void close() throws SQLException {
    h2.close();
  }

  private static String log(int read, int loaded, int code, String more) {
    return String.join(
        "\n",
        "1DSNU000I    004 02:10:00.01 DSNUGUTC - OUTPUT START FOR UTILITY, UTILID = ZF1",
        " DSNU650I  DBP1 004 02:10:00.02 DSNURWI -    (\"DUPLICATE KEY\" CHAR MIXED)",
        " DSNU304I  DBP1 004 02:10:00.03 DSNURWT - (RE)LOAD PHASE STATISTICS - NUMBER OF RECORDS="
            + loaded
            + " FOR TABLE",
        " BANK.T",
        " DSNU1147I DBP1 004 02:10:00.03 DSNURWT - (RE)LOAD PHASE STATISTICS - TOTAL NUMBER OF RECORDS \r",
        " LOADED=" + loaded + " FOR TABLESPACE BANK.T",
        " DSNU302I    004 02:10:00.04 DSNURILD - (RE)LOAD PHASE STATISTICS - NUMBER OF INPUT RECORDS PROCESSED="
            + read,
        " DSNU042I    004 02:10:00.05 DSNUGSOR - SORT PHASE STATISTICS - ",
        "                       NUMBER OF RECORDS=99",
        " DSNU363I  DBP1 004 02:10:00.06 DSNURCRI - ENFORCE PHASE STATISTICS - ",
        "                       CONSTRAINT VIOLATIONS ENCOUNTERED=0",
        " DSNU568I  DBP1 004 02:10:00.07 DSNUGSRX - INDEX BANK.I IS IN INFORMATIONAL COPY PENDING STATE",
        more,
        " DSNU010I    004 02:10:00.08 DSNUGBAC - UTILITY EXECUTION COMPLETE, HIGHEST RETURN CODE="
            + code);
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private void load(String... queries) throws IOException, SQLException {
    DatabaseMetaData catalog =
        proxy(
            DatabaseMetaData.class,
            (self, method, given) ->
                method.getName().equals("getDatabaseProductVersion")
                    ? "DSN13015"
                    : method.invoke(h2.getMetaData(), given));
    Connection db2 =
        proxy(
            DB2Connection.class,
            (self, method, given) -> {
              if (method.getName().equals("zLoad")) {
                calls.add(
                    new Call(
                        (String) given[0],
                        HexFormat.of().formatHex(Files.readAllBytes(Path.of((String) given[1]))),
                        (String) given[2]));
                return utility.run();
              }
              return method.getName().equals("getMetaData") ? catalog : method.invoke(h2, given);
            });
    List<InsertJob.Table> tables =
        Stream.of(queries).map(sql -> new InsertJob.Table("bank.t", sql)).toList();
    InsertJob job =
        new InsertJob(
            database,
            new DuckDbWarehouse(folder + "/none.duckdb"),
            List.of(),
            tables,
            Map.of(),
            before,
            null,
            workPrefix,
            BitData.UNSTATED,
            dryRun);
    new Insert(job, new TargetDatabase(database, db2), report::add).run();
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  @Test
  void recordsAreFramedByTheirBytesAndTheLastEndsTheFile() throws Exception {
    load("SELECT * FROM (VALUES (1, 'é\"', 0.5), (-2, '', NULL)) t(id, name, amount)");
    assertThat(calls)
        .singleElement()
        .extracting(Call::file)
        .isEqualTo("80000d" + hex("1,\"é\"\"\",0.50") + "400006" + hex("-2,\"\","));
    assertThat(report).containsExactly("Loaded 2 rows into BANK.T.");
  }

  @Test
  void theStatementNamesEachFieldAndDatesTakeDb2sForms() throws Exception {
    load(
        "SELECT 1 AS big, DATE '2024-02-29' AS born, TIME '09:00' AS opens, TIMESTAMP '2024-02-29 09:00:00.00012' AS seen, 'x' AS host, 1 AS amount FROM range(2)");
    Call call = calls.get(0);
    assertThat(call.file())
        .endsWith(hex("1,2024-02-29,09.00.00,2024-02-29-09.00.00.00012,\"x\",1.00"));
    assertThat(call.statement())
        .startsWith(
            "TEMPLATE SORTIN DSN LOADER."
                + call.utilityId().substring(0, 8)
                + ".T&TIME..SORTIN UNIT SYSDA SPACE(10,10) CYL DISP(NEW,DELETE,DELETE) TEMPLATE SORTOUT ")
        .endsWith(
            " LOAD DATA INDDN SYSCLIEN RESUME YES WORKDDN(SORTIN,SORTOUT) FORMAT DELIMITED"
                + " UNICODE CCSID(367,1208,1200) NOSUBS ERRDDN ERRORS MAPDDN MAP BACKOUT YES"
                + " SORTDEVT SYSDA INTO TABLE \"BANK\".\"T\" NUMRECS 2 (\"BIG\" BIGINT,"
                + " \"BORN\" DATE EXTERNAL, \"OPENS\" TIME EXTERNAL, \"SEEN\" TIMESTAMP EXTERNAL,"
                + " \"HOST\" CHAR MIXED, \"AMOUNT\" DECIMAL EXTERNAL)");
  }

  @Test
  void theUtilityIdFollowsFromTheRows() throws Exception {
    load(TWO_ROWS, TWO_ROWS, "SELECT range AS id FROM range(2)");
    assertThat(calls.get(0).utilityId())
        .matches("ZF[0-9A-F]{14}")
        .isEqualTo(calls.get(1).utilityId())
        .isNotEqualTo(calls.get(2).utilityId());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "8 | 2 | 2 | 8 | | return code 8",
        "8 | 2 | 2 | 0 | | return code 8",
        "0 | 2 | 2 | 8 | | does not show that the utility completed",
        "4 | 2 | 1 | 4 | | 2 records were sent, and 1 loaded",
        "0 | 3 | 2 | 0 | | 2 records were sent, and 3 read",
        "4 | 2 | 2 | 4 | DSNU363I DSNURCRI - CONSTRAINT VIOLATIONS ENCOUNTERED=1 | ; DSNU363I",
        "4 | 2 | 2 | 4 | DSNU345I DSNURVIX - 1 DUPLICATE KEY ERRORS WERE CORRECTED | ; DSNU345I",
        "4 | 2 | 2 | 4 | DSNU375I DSNURDIS - 10 INPUT DATA SET RECORDS DISCARDED | ; DSNU375I"
      })
  void aDoubtfulLoadFailsAndIsNotRepeated(
      int code, int read, int loaded, int logged, String more, String reason) {
    utility = () -> new LoadResult(code, log(read, loaded, logged, Objects.toString(more, "")));
    assertThatThrownBy(() -> load(TWO_ROWS, TWO_ROWS))
        .hasMessageContainingAll(reason, "-TERM UTILITY(ZF", "OUTPUT START");
    assertThat(calls).hasSize(1);
    assertThat(report).isEmpty();
  }

  @Test
  void neitherAnEmptyLogNorALostConnectionPassesForSuccess() {
    utility = () -> new LoadResult(0, null);
    assertThatThrownBy(() -> load(TWO_ROWS)).hasMessageContaining("no count of the records loaded");
    utility =
        () -> {
          throw new SQLException("connection reset", "08001");
        };
    assertThatThrownBy(() -> load(TWO_ROWS))
        .hasMessageContainingAll("connection reset", "may hold some of the rows");
    assertThat(calls).hasSize(2);
  }

  @Test
  void aRestrictedTableSpaceIsReported() throws Exception {
    utility =
        () ->
            new LoadResult(
                4, log(2, 2, 4, " DSNU381I DSNUGSRX - TABLESPACE BANK.T IS IN COPY PENDING"));
    load(TWO_ROWS);
    assertThat(report).hasSize(2).last().isEqualTo("DSNU381I TABLESPACE BANK.T IS IN COPY PENDING");
  }

  @Test
  void nothingIsSentUnlessEveryRowOfEveryTableFits() {
    assertThatThrownBy(() -> load(TWO_ROWS, "SELECT 'ééé' AS name"))
        .hasMessageContaining("it has 6 bytes");
    assertThatThrownBy(() -> load("SELECT '€' AS host"))
        .hasMessageContaining("IBM037 has no character U+20AC");
    assertThatThrownBy(() -> load("SELECT 'a'::BLOB AS raw"))
        .hasMessageContaining("--method insert");
    assertThatThrownBy(() -> load("SELECT repeat('x', 33000) AS essay"))
        .hasMessageContaining("33002 bytes");
    assertThat(calls).isEmpty();
  }

  @Test
  void noRowsAndDryRunsStartNoUtility() throws Exception {
    load(TWO_ROWS + " WHERE false");
    dryRun = true;
    load(TWO_ROWS);
    assertThat(calls).isEmpty();
    assertThat(report.get(0)).isEqualTo("Loaded 0 rows into BANK.T.");
    assertThat(report.get(1)).contains("Would load 2 rows", "LOAD DATA");
  }

  @Test
  void optionsThatLoadCannotHonourStartNoUtility() {
    workPrefix = "PROD.WORK) REPLACE";
    assertThatThrownBy(() -> load(TWO_ROWS))
        .hasMessageContaining("is not a valid start for a dataset name");
    before = List.of("DELETE FROM BANK.T");
    assertThatThrownBy(() -> load(TWO_ROWS))
        .hasMessageContaining("--before could not be rolled back");
    assertThat(calls).isEmpty();
  }
}
