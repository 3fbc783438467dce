package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Runs under {@code .ci/mariadb}. */
@EnabledIfEnvironmentVariable(named = "ZFERRY_TEST_MARIADB", matches = ".+")
class MariaDbSyncTest extends SyncContract {
  @Override
  Scratch newDatabase() throws SQLException {
    String server = System.getenv("ZFERRY_TEST_MARIADB").replaceFirst("[^/]*$", "");
    String password = System.getenv("ZFERRY_TEST_MARIADB_PASSWORD");
    String name = "t" + UUID.randomUUID().toString().replace("-", "");
    new Scratch(server, "zferry", password).execute("CREATE DATABASE " + name);
    return new Scratch(server + name, "zferry", password);
  }

  @Override
  String doubling(String name) {
    return "CREATE FUNCTION " + name + "(n INT) RETURNS INT RETURN 2 * n";
  }

  @Override
  String retyping(String column) {
    return "MODIFY " + column + " ";
  }

  @Override
  String identity() {
    return "AUTO_INCREMENT";
  }

  @Override
  String typeName(String standard) {
    return standard.replace("TIMESTAMP", "DATETIME").replace(" WITH TIME ZONE", "(6)");
  }

  @Test
  void everyTypeArrivesExactly() throws Exception {
    source.execute(
        """
        CREATE TABLE t (id BIGINT UNSIGNED PRIMARY KEY, flag TINYINT(1), single FLOAT, wide DECIMAL(38,10), y YEAR,
          micro DATETIME(6), span TIME, bits BIT(3), mood ENUM('sad'), raw BLOB, "a`b" TEXT);
        INSERT INTO t VALUES (18446744073709551615, 2, 16777215, -9999999999999999999999999999.9999999999, 2024,
          '2024-03-31 02:30:00.000001', '-838:59:59', b'101', 'sad', X'00ff', '😀')""");
    sync("--source=t").done();
    assertThat(json("FROM t"))
        .isEqualTo(
            """
            {"id":18446744073709551615,"flag":2,"single":1.6777215E7,"wide":-9999999999999999999999999999.9999999999,\
            "y":2024,"micro":"2024-03-31T02:30:00.000001","span":"-838:59:59","bits":"101","mood":"sad","raw":"AP8=","a_b":"😀"}""");
  }

  @Test
  void aZeroDateIsRejectedAndAWarningAboutAValueIsAnError() throws Exception {
    source.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, day DATE); INSERT INTO t VALUES (1, '0000-00-00'), (2, '2024-01-01')");
    assertThat(sync("--source=t").ended(1))
        .contains("Column day holds a date that is not in the calendar");
    assertThat(sync("--source=t", "--max-rejects=1").done())
        .contains("Loaded 1 row", "Rejected 1 row");
    assertThat(sync("--query=SELECT CAST(note AS SIGNED) n FROM ledger", "--table=q").ended(1))
        .contains("The database warned");
  }

  @Test
  void aTableWithoutTransactionsIsNotWrittenTo() throws Exception {
    source.execute("CREATE TABLE copied ENGINE = MyISAM AS SELECT * FROM ledger WHERE id = 1");
    assertThat(copy(source, "--source=ledger", "--table=copied", "--mode=replace").ended(1))
        .contains("has no transactions");
    assertThat(source.rows("SELECT id FROM copied")).containsExactly("1");
  }
}
