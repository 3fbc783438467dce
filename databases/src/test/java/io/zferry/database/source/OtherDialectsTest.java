package io.zferry.database.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.source.SourceColumn.Family;
import java.sql.Connection;
import java.sql.DataTruncation;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.h2.tools.SimpleResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What can be shown of SQL Server and Db2 with neither at hand. */
class OtherDialectsTest {
  @ParameterizedTest
  @CsvSource({
    "2024-03-31-02.30.00.000001, 2024-03-31T02:30:00.000001",
    "0001-01-01 00:00:00, 0001-01-01T00:00",
    "9999-12-31-24.00.00.000000, 9999-12-31T23:59:59.999999",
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

  /** At a data mapping error, jt400 gives 0 and posts a warning, which the next row clears. */
  @Test
  void aValueThatTheDriverOnlyWarnsAboutIsBad() throws SQLException {
    SimpleResultSet result =
        new SimpleResultSet() {
          private SQLWarning warning;

          @Override
          public boolean next() throws SQLException {
            warning = null;
            return super.next();
          }

          @Override
          public long getLong(int index) throws SQLException {
            warning = getRow() == 2 ? new DataTruncation(index, false, true, -1, -1) : null;
            return super.getLong(index);
          }

          @Override
          public SQLWarning getWarnings() {
            return warning;
          }
        };
    result.addColumn("N", Types.INTEGER, 9, 0);
    Stream.of(5, 0, 7).forEach(result::addRow);
    SourceColumn column = new SourceColumn("N", Family.INTEGER, Types.INTEGER, "INTEGER", 9, 0);
    List<ColumnFiller> fillers = List.of(new ColumnFiller(ColumnPart.all(List.of(column)).get(0)));
    try (Connection any = DriverManager.getConnection("jdbc:h2:mem:")) {
      ResultBatches batches =
          new ResultBatches(
              new JdbcRows(
                  new Cells(SqlDialect.IBM_I, any.createStatement(), result), "T", fillers),
              fillers);
      assertThat(batches.next().fields().get(0).isNull(1)).isTrue();
      assertThat(batches.bad())
          .singleElement()
          .satisfies(
              bad -> {
                assertThat(bad.row()).isOne();
                assertThat(bad.value().reason().text())
                    .startsWith("Column N holds a value that the driver cannot read");
              });
    }
  }
}
