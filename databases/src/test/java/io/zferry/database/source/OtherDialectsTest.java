package io.zferry.database.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.source.SourceColumn.Family;
import java.sql.Types;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What can be shown of SQL Server and Db2 with neither at hand. */
class OtherDialectsTest {
  @ParameterizedTest
  @CsvSource({
    "2024-03-31-02.30.00.000001, 2024-03-31T02:30:00.000001",
    "0001-01-01 00:00:00, 0001-01-01T00:00",
    "2023-12-31 24:00:00.000000, 2024-01-01T00:00"
  })
  void db2TimestampsAreReadInEitherSpelling(String text, LocalDateTime expected) {
    assertThat(Cells.db2Timestamp(text)).isEqualTo(expected);
  }

  @Test
  void aRowversionIsComparedAsEightBytes() {
    SourceColumn column = new SourceColumn("v", Family.BYTES, Types.BINARY, "timestamp", 8, 0);
    assertThat(SplitColumn.of(SqlDialect.SQL_SERVER, column).orElseThrow().from("gAAAAAAAB9E="))
        .isEqualTo("\"v\" >= 0x80000000000007d1");
  }

  @Test
  void aCoarseClockIsReadFromAnHourBeforeItsMark() {
    SourceColumn column =
        new SourceColumn("v", Family.TIMESTAMP, Types.TIMESTAMP, "datetime", 23, 3);
    assertThat(
            SplitColumn.of(SqlDialect.SQL_SERVER, column)
                .orElseThrow()
                .from("1970-01-01T00:30:00.007"))
        .isEqualTo("\"v\" >= CAST('1969-12-31 23:30:00.007000' AS DATETIME2)");
  }
}
