package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs under {@code .ci/postgres}. */
@EnabledIfEnvironmentVariable(named = "ZFERRY_TEST_POSTGRES", matches = ".+")
class PostgresSyncTest extends SyncContract {
  private static final String EVERY_TYPE =
      """
      CREATE TABLE t (id int PRIMARY KEY, yes bool, cash money, loose numeric, wide numeric(38,10),
        single real, nan float8, day date, micro timestamp, moment timestamptz, clock timetz,
        span interval, uid uuid, doc jsonb, list int[], bits bit(3), raw bytea, pad char(3), body text);
      INSERT INTO t VALUES (1, false, -92233720368547758.08, 'NaN', -9999999999999999999999999999.9999999999,
        0.1, 'NaN', '1582-10-10', '2024-03-31 02:30:00.000001', '0001-01-01 05:45:00.999999+05:45',
        '24:00:00+05:45', '1 month 0.000001 s', '00000000-0000-0000-0000-0000000000ff', '{"a": 1.10}',
        '{1,NULL}', '101', '\\x00ff', 'é', '😀');
      INSERT INTO t (id) VALUES (2)""";

  private final Scratch server =
      new Scratch(
          System.getenv("ZFERRY_TEST_POSTGRES"),
          "zferry",
          System.getenv("ZFERRY_TEST_POSTGRES_PASSWORD"));

  @Override
  Scratch newDatabase() throws SQLException {
    String name = "t" + UUID.randomUUID().toString().replace("-", "");
    server.execute("CREATE DATABASE " + name);
    return new Scratch(server.url().replaceFirst("[^/]*$", name), server.user(), server.password());
  }

  @Override
  String doubling(String name) {
    return "CREATE FUNCTION " + name + "(n int) RETURNS int LANGUAGE sql AS 'SELECT 2 * n'";
  }

  @Test
  void aCopyNamesTheCharacterThatTheTargetLacks() throws Exception {
    String name = "t" + UUID.randomUUID().toString().replace("-", "");
    server.execute("CREATE DATABASE " + name + " ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
    Scratch latin =
        new Scratch(server.url().replaceFirst("[^/]*$", name), server.user(), server.password());
    source.execute("CREATE TABLE t (city text); INSERT INTO t VALUES ('Köln'), ('Łódź')");

    assertThat(copy(latin, "--source=t").ended(1))
        .contains("row 2 ", "city", "ISO-8859-1 has no character U+0141");
  }

  @Test
  void everyTypeArrivesExactly() throws Exception {
    source.execute(EVERY_TYPE);
    sync("--source=t").done();
    assertThat(json("FROM t WHERE id = 1"))
        .isEqualTo(
            """
            {"id":1,"yes":false,"cash":-92233720368547758.0800,"loose":"NaN",\
            "wide":-9999999999999999999999999999.9999999999,"single":0.10000000149011612,"nan":"NaN",\
            "day":"1582-10-10","micro":"2024-03-31T02:30:00.000001","moment":"0001-01-01T00:00:00.999999",\
            "clock":"24:00:00+05:45","span":"1 mon 00:00:00.000001",\
            "uid":"00000000-0000-0000-0000-0000000000ff","doc":"{\\"a\\": 1.10}","list":"{1,NULL}",\
            "bits":"101","raw":"AP8=","pad":"é  ","body":"😀"}""");
    assertThat(json("SELECT id FROM t WHERE COLUMNS(* EXCLUDE id) IS NULL"))
        .isEqualTo("{\"id\":2}");
  }

  @Test
  void everyTypeSurvivesACopyAndAVisitToAnotherKindOfDatabase() throws Exception {
    source.execute(EVERY_TYPE);
    Scratch twin = newDatabase();
    copy(twin, "--source=t").done();
    assertThat(twin.rows("SELECT t::text FROM t")).isEqualTo(source.rows("SELECT t::text FROM t"));
    sync("--source=t").done();
    String direct = json("FROM t ORDER BY 1");
    Scratch other = H2SyncTest.embedded();
    copy(other, "--source=t").done();
    assertThat(copy(other, "--source=t", "--schema-only").done()).isEmpty();
    source = other;
    sync("--source=t", "--mode=replace", "--new-source").done();
    assertThat(json("SELECT * EXCLUDE moment_offset FROM t ORDER BY 1"))
        .isEqualToIgnoringCase(direct);
  }

  @ParameterizedTest
  @CsvSource({
    "'numeric(9,2)', NaN",
    "date, infinity",
    "timestamp, -infinity",
    "timestamptz, infinity",
    "date, 0044-03-15 BC"
  })
  void aValueThatNoWarehouseHoldsStopsTheRunOrTravelsAsText(String type, String value)
      throws Exception {
    source.execute("CREATE TABLE t AS SELECT '" + value + "'::" + type + " AS odd");
    assertThat(sync("--source=t").ended(1)).contains("Column odd holds", "--as-text");
    sync("--source=t", "--as-text=odd").done();
    assertThat(json("FROM t")).isEqualTo("{\"odd\":\"" + value + "\"}");
    Scratch twin = newDatabase();
    copy(twin, "--source=t").done();
    assertThat(twin.rows("SELECT odd::text FROM t")).containsExactly(value);
  }

  @Test
  void allRangesReadAtOneMomentWhileMoneyMovesBetweenThem() throws Exception {
    source.execute("UPDATE ledger SET amount = 100");
    Thread transfers =
        new Thread(
            () -> {
              try (Connection connection = source.connect()) {
                while (!Thread.interrupted()) {
                  connection
                      .createStatement()
                      .execute("UPDATE ledger SET amount = amount + sign(id - 50)");
                }
              } catch (SQLException e) {
                throw new IllegalStateException(e);
              }
            });
    transfers.start();
    while (transfers.isAlive()
        && source.rows("SELECT id FROM ledger WHERE amount > 100").isEmpty()) {
      Thread.sleep(5);
    }
    sync("--source=ledger", "--partitions=9").done();
    transfers.interrupt();
    transfers.join();
    assertThat(json("SELECT sum(amount) total, max(amount) > 100 moved FROM ledger"))
        .isEqualTo("{\"total\":300.00,\"moved\":true}");
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "9, 2", "18, 0", "18, 5", "18, 18", "17, 7", "19, 1", "38, 19"})
  void decimalsOfEverySizeKeepEveryDigit(int digits, int scale) throws Exception {
    Random random = new Random(digits + scale);
    BigInteger limit = BigInteger.TEN.pow(digits);
    StringJoiner rows = new StringJoiner(", ");
    for (int id = 0; id < 600; id++) {
      BigInteger drawn =
          new BigInteger(random.nextInt(130), random)
              .multiply(BigInteger.TEN.pow(random.nextInt(digits)));
      BigInteger unscaled = id < 2 ? limit.subtract(BigInteger.ONE) : drawn.mod(limit);
      String text =
          new BigDecimal(id % 2 == 0 ? unscaled : unscaled.negate(), scale).toPlainString();
      rows.add("(" + text + ", '" + text + "')");
    }
    String type = "DECIMAL(" + digits + "," + scale + ")";
    source.execute("CREATE TABLE t (n " + type + ", spelt text); INSERT INTO t VALUES " + rows);
    sync("--source=t").done();
    assertThat(json("SELECT count(*) same FROM t WHERE n = spelt::" + type))
        .isEqualTo("{\"same\":600}");
  }

  @Test
  void theServersOwnTypesAndOperatorsAreRead() throws Exception {
    source.execute(
        "CREATE TYPE mood AS ENUM ('sad'); CREATE DOMAIN cents AS numeric(9,2); CREATE TABLE t (a mood, b cents, c oid, d \"char\", e int2, f serial, g xml, h numeric(2,-3)); INSERT INTO t VALUES ('sad', -1.5, 4000000000, 'x', -2, -3, '<a/>', 12000)");
    sync("--query=SELECT * FROM t WHERE '{\"k\": 1}'::jsonb ? 'k'", "--table=t").done();
    assertThat(json("FROM t"))
        .isEqualTo(
            "{\"a\":\"sad\",\"b\":-1.50,\"c\":4000000000,\"d\":\"x\",\"e\":-2,\"f\":-3,\"g\":\"<a/>\",\"h\":\"12000\"}");
  }

  @Test
  void anErrorAfterManyRowsPublishesNone() throws Exception {
    Ran ran =
        sync("--query=SELECT 1 / (90000 - n) x FROM generate_series(1, 99999) n", "--table=t");
    assertThat(ran.ended(1)).contains("division by zero");
    assertThat(folder.resolve("w.duckdb")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "numeric|numeric(50,0)",
        "float8|numeric",
        "float8|real",
        "time|time(0)",
        "timestamp|timestamp(3)",
        "timestamp|date",
        "timestamptz|timestamp",
        "numeric(9,4)|money"
      })
  void aCopyThatCouldRoundIsRefused(String from, String to) throws Exception {
    source.execute("CREATE TABLE a (v " + from + "); CREATE TABLE b (v " + to + ")");
    assertThat(copy(source, "--source=a", "--table=b").ended(1))
        .contains("could change its values");
  }

  @Test
  void aQueryUnderAnotherSearchPathIsAnotherSource() throws Exception {
    source.execute(
        "CREATE SCHEMA south; CREATE TABLE south.ledger AS SELECT * FROM ledger WHERE id = 1");
    String[] query = {
      "--query=SELECT * FROM ledger", "--table=ledger", "--key=id", "--version-column=version"
    };
    sync(query).done();
    source.execute(
        "ALTER TABLE ledger DROP version; ALTER TABLE ledger ADD version BIGINT DEFAULT 5");
    assertThat(sync(query).done()).contains("3 updated");
    source = new Scratch(source.url() + "?currentSchema=south", source.user(), source.password());
    assertThat(sync(query).ended(1)).contains("--new-source");
  }

  @Test
  void aTableThatMayNotBeReadFailsAloneAndHiddenRowsAreNeitherDeletedNorLeft() throws Exception {
    String user = "u" + UUID.randomUUID().toString().replace("-", "");
    source.execute(
        "CREATE TABLE closed (n int); CREATE TABLE rates (n int); CREATE ROLE %1$s LOGIN PASSWORD 'pw'; GRANT ALL ON ledger, rates TO %1$s"
            .formatted(user));
    Scratch owner = source;
    source = new Scratch(source.url(), user, "pw");
    assertThat(sync("--schema=public").ended(1)).contains("closed: ", "permission denied");
    assertThat(table()).hasSize(3);
    owner.execute("ALTER TABLE ledger ENABLE ROW LEVEL SECURITY");
    assertThat(sync("--source=ledger", "--mode=replace").ended(1)).contains("--max-deletes");
    assertThat(table()).hasSize(3);
    assertThat(copy(source, "--query=SELECT 1 AS id", "--table=ledger", "--mode=replace").ended(1))
        .contains("row-level security");
  }

  @Test
  void aVersionThatCannotBeReadLeavesNoStaleRow() throws Exception {
    source.execute(
        "CREATE TABLE t (id int PRIMARY KEY, v date); INSERT INTO t VALUES (1, '2020-01-01'), (2, '2021-01-01')");
    sync("--source=t", "--version-column=v").done();
    source.execute("UPDATE t SET v = '-infinity' WHERE id = 1");
    assertThat(sync("--source=t", "--version-column=v", "--max-rejects=1").done())
        .contains("Rejected 1 row");
    assertThat(json("SELECT id FROM t")).isEqualTo("{\"id\":2}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE RULE keep AS ON DELETE TO ledger DO INSTEAD NOTHING | a rule or trigger kept some of its rows
          CREATE TABLE other AS SELECT 1 AS id; CREATE RULE too AS ON DELETE TO ledger DO ALSO DELETE FROM other | would delete rows of
          CREATE FUNCTION undo() RETURNS trigger AS 'BEGIN DELETE FROM ledger WHERE id = 1; RETURN NULL; END' LANGUAGE plpgsql; CREATE TRIGGER undo AFTER INSERT ON ledger EXECUTE FUNCTION undo() | 3 rows were sent, but the table grew by 2
          """)
  void aReplaceThatARuleOrTriggerWouldSpoilChangesNothing(String rule, String cause)
      throws Exception {
    Scratch target = newDatabase();
    target.execute(
        "CREATE TABLE ledger (id INT, amount DECIMAL(12,2), note TEXT, version BIGINT); INSERT INTO ledger (id) VALUES (7); "
            + rule);
    assertThat(copy(target, "--source=ledger", "--mode=replace").ended(1)).contains(cause);
    assertThat(target.rows("SELECT id FROM ledger")).containsExactly("7");
  }

  @Test
  void twoColumnsOfOneNameAreRefused() throws Exception {
    assertThat(sync("--query=SELECT id, version AS id FROM ledger", "--table=t").ended(1))
        .contains("needs a unique name");
  }
}
