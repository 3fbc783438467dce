package io.zferry.database.insert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.zferry.cloud.GoogleAccess;
import io.zferry.database.jdbc.BitData;
import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.Secret;
import io.zferry.error.ZferryException;
import io.zferry.input.CsvForm;
import io.zferry.layout.CodePage;
import io.zferry.warehouse.CsvTable;
import io.zferry.warehouse.DuckDbWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InsertTest {
  @TempDir Path folder;
  private final List<CsvTable> files = new ArrayList<>();
  private final List<String> report = new ArrayList<>();
  private final Map<String, String> values = new HashMap<>();
  private final List<String> before = new ArrayList<>();
  private BitData bitData = BitData.UNSTATED;
  private Database database;

  @BeforeEach
  void useH2() {
    database =
        new Database(
            "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1", null, null, List.of());
  }

  private void use(String kind) throws SQLException {
    if (kind.equals("postgres")) {
      String url = System.getenv("ZFERRY_TEST_POSTGRES");
      assumeTrue(url != null, "runs under .ci/postgres");
      String schema = "s" + UUID.randomUUID().toString().replace("-", "");
      database =
          new Database(
              url + "?currentSchema=" + schema,
              "zferry",
              new Secret("env:ZFERRY_TEST_POSTGRES_PASSWORD", GoogleAccess.at(null)),
              List.of());
      sql("CREATE SCHEMA " + schema);
    }
    if (kind.equals("mariadb")) {
      String url = System.getenv("ZFERRY_TEST_MARIADB");
      assumeTrue(url != null, "runs under .ci/mariadb");
      String name = "s" + UUID.randomUUID().toString().replace("-", "");
      database =
          new Database(
              url.replaceFirst("[^/]*$", name + "?createDatabaseIfNotExist=true"),
              "zferry",
              new Secret("env:ZFERRY_TEST_MARIADB_PASSWORD", GoogleAccess.at(null)),
              List.of());
    }
    if (kind.equals("duckdb")) {
      database =
          new Database("jdbc:duckdb:" + folder.resolve("target.duckdb"), null, null, List.of());
    }
  }

  private void csv(String name, String text, String... textColumns) throws IOException {
    files.clear();
    files.add(
        new CsvTable(
            name,
            Files.writeString(folder.resolve(name + ".csv"), text, UTF_8).toString(),
            new CsvForm(CodePage.UTF8, CsvForm.Header.FIND, List.of()),
            null,
            Set.of(textColumns)));
  }

  private void insert(String... tablesAndQueries) throws IOException {
    List<InsertJob.Table> tables =
        IntStream.range(0, tablesAndQueries.length / 2)
            .mapToObj(
                i -> new InsertJob.Table(tablesAndQueries[2 * i], tablesAndQueries[2 * i + 1]))
            .toList();
    Insert.run(
        new InsertJob(
            database,
            new DuckDbWarehouse(folder + "/none.duckdb"),
            files,
            tables,
            values,
            before,
            null,
            null,
            bitData,
            false),
        report::add);
  }

  private List<String> sql(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      for (ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
          result != null && result.next(); ) {
        rows.add(result.getString(1));
      }
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(strings = {"h2", "duckdb", "postgres"})
  void everyKindOfValueArrivesExactly(String kind) throws Exception {
    use(kind);
    sql(
        "CREATE TABLE t (id BIGINT, money DECIMAL(31,2), zip VARCHAR(5), note VARCHAR(20), born DATE, seen TIMESTAMP(6), at_time TIME, ok BOOLEAN, ratio DOUBLE PRECISION, small REAL, tag UUID)");
    csv(
        "f",
        "ID,Money,zip,note,born,seen,at_time,ok,ratio,small,tag\n"
            + "9007199254740993,12345678901234567890123456789.01,00501,\"'); DROP TABLE t\",1500-02-28,2024-03-31 02:30:00.000001,23:59:59,true,0.1,0.1,00000000-0000-0000-0000-00000000000a\n"
            + "2,0.1,,\"\",,,,,,,\n");
    insert("t", "FROM f");
    assertThat(
            sql(
                "SELECT concat_ws('|', id, money, zip, note, born, seen, at_time, lower(CAST(ok AS VARCHAR)), ratio, small, tag) FROM t ORDER BY id"))
        .containsExactly(
            "2|0.10|",
            "9007199254740993|12345678901234567890123456789.01|00501|'); DROP TABLE t|1500-02-28|2024-03-31 02:30:00.000001|23:59:59|true|0.1|0.1|00000000-0000-0000-0000-00000000000a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "VARCHAR(3) | 'abc ' | it has 4 characters",
        "VARCHAR(9) | 2.50 | a number with decimals",
        "DECIMAL(5,2) | 1.005 | decimals would be lost",
        "DECIMAL(5,2) | 0.1::DOUBLE + 0.2 | decimals would be lost",
        "DECIMAL(5,2) | 1000 | too large",
        "DECIMAL(5,2) | '1,5' | not a number",
        "DECIMAL(5,2) | '1e999999999' | out of range",
        "DECFLOAT(3) | 1234 | digits would be lost",
        "SMALLINT | 32768 | too large",
        "INTEGER | 1.5 | decimals would be lost",
        "INTEGER NOT NULL | NULL | cannot be NULL",
        "REAL | 16777217 | digits would be lost",
        "DOUBLE PRECISION | 9007199254740993 | digits would be lost",
        "DATE | TIMESTAMP '2024-01-01 00:00:01' | time of day would be lost",
        "DATE | '01/02/2024' | not a date",
        "TIMESTAMP(3) | TIMESTAMP '2024-01-01 00:00:00.0001' | more precise than",
        "VARBINARY(1) | 'ab'::BLOB | it has 2 bytes",
        "BOOLEAN | 2 | not true"
      })
  void aValueThatWouldChangeIsRefused(String type, String value, String reason) throws Exception {
    sql("CREATE TABLE t (c " + type + ")");
    assertThatThrownBy(() -> insert("t", "SELECT " + value + " AS c"))
        .hasMessageContainingAll("PUBLIC.T, row 1 ", "does not fit C ", reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"h2", "duckdb", "postgres"})
  void aLateFailureUndoesEveryTable(String kind) throws Exception {
    use(kind);
    sql("CREATE TABLE a (id INT); CREATE TABLE b (id INT PRIMARY KEY); INSERT INTO a VALUES (7)");
    before.add("DELETE FROM a");
    assertThatThrownBy(
            () ->
                insert(
                    "a",
                    "SELECT range AS id FROM range(1500)",
                    "b",
                    "SELECT range % 1400 AS id FROM range(1500)"))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining("by row 1500");
    assertThat(sql("SELECT id FROM a UNION ALL SELECT id FROM b")).containsExactly("7");
    assertThat(report).isEmpty();
    insert("a", "SELECT range AS id FROM range(1500)");
    assertThat(sql("SELECT count(*) FROM a")).containsExactly("1500");
  }

  @Test
  void valuesFromTheTargetAreReadOnceAndStayData() throws Exception {
    sql("CREATE TABLE t (id INT, note VARCHAR(40))");
    values.put("highest", "SELECT MAX(id) FROM t");
    assertThatThrownBy(() -> insert("t", "SELECT 1 AS id")).hasMessageContaining("COALESCE");
    sql("INSERT INTO t VALUES (41, '''); SELECT error(''x''); --')");
    values.put("note", "SELECT note FROM t");
    insert(
        "t",
        "SELECT highest() + 1 AS id, note() AS note; -- first",
        "t",
        "SELECT highest() + 2 AS id");
    assertThat(sql("SELECT concat(id, note) FROM t WHERE id > 41 ORDER BY id"))
        .containsExactly("42'); SELECT error('x'); --", "43");
    assertThatThrownBy(() -> insert("t", "SELECT 1 AS id"))
        .hasMessageContaining("one row of one column");
  }

  @Test
  void moneyInASpreadsheetsFileIsSummedExactly() throws Exception {
    sql("CREATE TABLE t (total DECIMAL(20,2))");
    csv(
        "f",
        "\uFEFFname;amount\r\n\"two\r\nlines\";9.007.199.254.740.993,01\r\n;\r\nb;1,0E-01\r\n");
    insert("t", "SELECT sum(amount) AS total FROM f");
    assertThat(sql("SELECT * FROM t")).containsExactly("9007199254740993.11");
    csv("f", "name;amount\na;1.234\n");
    assertThatThrownBy(() -> insert("t", "SELECT amount AS total FROM f"))
        .hasMessageContainingAll("column amount: 1.234", "--decimal-mark");
    Files.writeString(folder.resolve("own.csv"), "a,b\n1.5,2\n", UTF_8);
    files.clear();
    assertThatThrownBy(
            () -> insert("t", "SELECT a AS total FROM '" + folder.resolve("own.csv") + "'"))
        .hasMessageContaining("floating point");
  }

  @Test
  void postgresMoneyAndZonesAreExact() throws Exception {
    use("postgres");
    sql("CREATE TABLE t (cash money, loose numeric, moment timestamptz, doc jsonb)");
    insert(
        "t",
        "SELECT 90071992547409.93 AS cash, 1.2345 AS loose, TIMESTAMPTZ '2024-01-01 00:00:00.5+02' AS moment, [1] AS doc");
    assertThat(
            sql(
                "SELECT concat_ws('|', cash::numeric, loose, moment AT TIME ZONE 'UTC', doc) FROM t"))
        .containsExactly("90071992547409.93|1.2345|2023-12-31 22:00:00.5|[1]");
    assertThatThrownBy(() -> insert("t", "SELECT 0.001 AS cash"))
        .hasMessageContaining("decimals would be lost");
  }

  @ParameterizedTest
  @CsvSource({"9.50, n/a, 10.00", "2024-01-31, 2024-02-30, 2024-03-31"})
  void oneStrayCellDoesNotTurnAmountsOrDatesIntoText(String first, String stray, String last)
      throws Exception {
    sql("CREATE TABLE t (c VARCHAR(10))");
    csv("f", "id,c\n1," + first + "\n2," + stray + "\n3," + last + "\n");
    assertThatThrownBy(() -> insert("t", "SELECT max(c) AS c FROM f"))
        .hasMessageContainingAll("column c", "row 2 has \"" + stray + '"', "--text");
  }

  @Test
  void codesKeepTheirSpelling() throws Exception {
    sql("CREATE TABLE t (code VARCHAR(9))");
    csv("f", "code,zip\n250.0,007\n250.00,12\n", "code");
    insert("t", "SELECT code FROM f", "t", "SELECT zip AS code FROM f");
    assertThat(sql("SELECT * FROM t")).containsExactly("250.0", "250.00", "007", "12");
  }

  @Test
  void wrongNamesAreNamed() throws Exception {
    sql("CREATE TABLE t (id INT)");
    assertThatThrownBy(() -> insert("u", "SELECT 1 AS id")).hasMessageContaining("no table u");
    assertThatThrownBy(() -> insert("t", "SELECT 1 AS idd"))
        .hasMessageContainingAll("idd", "PUBLIC.T does not have. Its columns are: ID");
    assertThatThrownBy(() -> insert("t", "SELECT 1 AS id, 2 AS ID")).hasMessageContaining("twice");
    assertThatThrownBy(() -> insert("t", "CREATE TEMP TABLE x (id INT)"))
        .hasMessageContaining("single SELECT");
  }

  @ParameterizedTest
  @CsvSource({
    "h2, GENERATED ALWAYS AS IDENTITY, ''",
    "postgres, GENERATED ALWAYS AS IDENTITY, STORED",
    "mariadb, AUTO_INCREMENT, STORED"
  })
  void identityValuesAreKeptAndComputedColumnsLeftOut(String kind, String identity, String stored)
      throws Exception {
    use(kind);
    sql(
        "CREATE TABLE t (id INT "
            + identity
            + " PRIMARY KEY, n INT, twice INT GENERATED ALWAYS AS (2 * n) "
            + stored
            + ")");
    csv("f", "id,n,twice\n0,1,2\n70,4,8\n");
    insert("t", "FROM f");
    assertThat(sql("SELECT concat_ws('|', id, twice) FROM t ORDER BY id"))
        .containsExactly("0|2", "70|8");
  }

  @Test
  void textForABinaryColumnIsWrittenInItsCodePage() throws Exception {
    sql("CREATE TABLE t (code VARBINARY(4))");
    csv("f", "code\nABCD\n");
    bitData = BitData.of(List.of("code=037"));
    insert("t", "FROM f");
    assertThat(sql("SELECT RAWTOHEX(code) FROM t")).containsExactly("c1c2c3c4");
  }

  @Test
  void postgresLosesNoRowAndNoCharacterSilently() throws Exception {
    use("postgres");
    sql("CREATE TABLE t (note TEXT)");
    assertThatThrownBy(() -> insert("t", "SELECT 'a' || chr(0) AS note"))
        .hasMessageContaining("U+0000");
    sql(
        "CREATE FUNCTION skip() RETURNS trigger AS 'BEGIN RETURN NULL; END' LANGUAGE plpgsql; CREATE TRIGGER skip BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION skip()");
    assertThatThrownBy(() -> insert("t", "SELECT 'a' AS note"))
        .hasMessageContaining("dropped a row without an error");
  }

  @Test
  void textThatIsNoBase64IsNoBytes() throws Exception {
    sql("CREATE TABLE t (raw VARBINARY(4))");
    assertThatThrownBy(() -> insert("t", "SELECT 'not base64!' AS raw"))
        .hasMessageContaining("neither bytes nor Base64");
  }

  @Test
  void textThatAHostColumnCannotHoldIsRefused() throws Exception {
    sql("CREATE TABLE t (raw VARBINARY(4))");
    bitData = BitData.of(List.of("raw=037"));
    assertThatThrownBy(() -> insert("t", "SELECT '€' AS raw")).hasMessageContaining("U+20AC");
  }
}
