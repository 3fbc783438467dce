package io.zferry.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins the driver's texts, so that an upgrade which changes one fails here. */
class DuckDbErrorsTest {
  @TempDir Path folder;

  private SQLException failure(String sql) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      return catchThrowableOfType(SQLException.class, () -> statement.execute(sql));
    }
  }

  @Test
  void theDriverStillGivesNothingButText() throws SQLException {
    SQLException missing = failure("FROM absent");

    assertThat(missing.getClass()).isEqualTo(SQLException.class);
    assertThat(missing.getSQLState()).isNull();
    assertThat(missing.getErrorCode()).isZero();
    assertThat(DuckDbErrors.withNoFile("w", missing))
        .hasMessageStartingWith("There is no warehouse w.");
  }

  @Test
  void aWriteToAReadOnlyFileIsRecognized() throws SQLException {
    String attach =
        "ATTACH " + DuckDbSession.literal(folder.resolve("w.duckdb").toString()) + " AS w";

    assertThat(
            DuckDbErrors.isRefusedWrite(
                failure(
                    attach + "; DETACH w; " + attach + " (READ_ONLY); CREATE TABLE w.t (i INT)")))
        .isTrue();
    assertThat(DuckDbErrors.isRefusedWrite(failure("SELECT error('x in read-only')"))).isFalse();
  }

  @Test
  void aLackOfMemoryMayPassButBadSqlDoesNot() throws SQLException {
    SQLException memory =
        failure(
            "SET memory_limit = '1MB'; SET temp_directory = ''; SELECT list(range) FROM range(9999999)");

    assertThat(DuckDbErrors.worded("w", memory).kind()).isEqualTo(Kind.SERVICE);
    assertThat(DuckDbErrors.worded("w", failure("SELEC")).kind()).isEqualTo(Kind.SETUP);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "IO Error: Could not set lock on file w: Conflicting lock is held in java (PID 7)|in use by another program (PID 7)",
        "IO Error: Could not write file w: No space left on device|The disk has no room"
      })
  void aFailureOfTheSystemIsNamed(String text, String words) {
    ZferryException failure = DuckDbErrors.worded("w", new SQLException(text));

    assertThat(failure).hasMessageContaining(words);
    assertThat(failure.kind()).isEqualTo(Kind.SERVICE);
  }
}
