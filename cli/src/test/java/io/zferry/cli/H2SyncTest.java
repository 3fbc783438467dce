package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.UUID;
import org.h2.tools.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class H2SyncTest extends SyncContract {
  private static Server server;

  /** The runs that are killed are other processes, and so need a port. */
  @BeforeAll
  static void listen() throws SQLException {
    System.setProperty("h2.bindAddress", "127.0.0.1");
    server = Server.createTcpServer("-tcpPort", "0").start();
  }

  @AfterAll
  static void stop() {
    server.stop();
  }

  static Scratch embedded() throws SQLException {
    Scratch database = new Scratch("jdbc:h2:mem:" + UUID.randomUUID(), "sa", "s3cret-of-h2");
    database.execute("SET DB_CLOSE_DELAY -1");
    return database;
  }

  @Override
  Scratch newDatabase() throws SQLException {
    Scratch database = embedded();
    String url = database.url().replace("mem:", "tcp://127.0.0.1:" + server.getPort() + "/mem:");
    return new Scratch(url, database.user(), database.password());
  }

  @Override
  String doubling(String name) {
    return "CREATE ALIAS " + name + " AS 'int twice(int n) { return 2 * n; }'";
  }

  @Test
  void nanosecondsAndOffsetsGetColumnsOfTheirOwn() throws Exception {
    source.execute(
        """
        CREATE TABLE t (yes BOOLEAN, fine TIMESTAMP(9), zoned TIMESTAMP(6) WITH TIME ZONE, clock TIME(9),
          id UUID, loose DECFLOAT, huge DECIMAL(50,2), "a b" CHAR(3), lob CLOB, raw BLOB);
        INSERT INTO t VALUES (TRUE, '1582-10-10 02:30:00.123456789', '2024-03-31 02:30:00.000001+05:45',
          '23:59:59.999999999', '00000000-0000-0000-0000-0000000000ff', 1.5e-400,
          123456789012345678901234567890123456789012345678.91, 'é', '😀', X'00ff')""");
    sync("--source=t").done();
    assertThat(json("FROM t"))
        .isEqualTo(
            """
            {"YES":true,"FINE":"1582-10-10T02:30:00.123456","ZONED":"2024-03-30T20:45:00.000001",\
            "CLOCK":"23:59:59.999999999","ID":"00000000-0000-0000-0000-0000000000ff",\
            "LOOSE":"1.5E-400","HUGE":"123456789012345678901234567890123456789012345678.91",\
            "a_b":"é  ","LOB":"😀","RAW":"AP8=","FINE_nanos":789,"ZONED_offset":20700}""");
    Scratch target = newDatabase();
    copy(target, "--source=t").done();
    assertThat(target.rows("SELECT * FROM t")).isEqualTo(source.rows("SELECT * FROM t"));
  }

  @Test
  void halfACharacterIsRefusedAndNotReplaced() throws Exception {
    source.execute("UPDATE ledger SET note = CHAR(55357)");
    assertThat(sync("--source=ledger").ended(1))
        .contains("Column NOTE holds half of a UTF-16 pair");
  }

  @Override
  boolean showsDefinitions() {
    return false;
  }

  @Override
  String stored() {
    return "";
  }
}
