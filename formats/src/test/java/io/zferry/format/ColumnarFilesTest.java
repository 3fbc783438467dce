package io.zferry.format;

import static io.zferry.format.FormatTester.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.batch.BatchWriter;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.Reader;
import org.apache.orc.TimestampColumnStatistics;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ColumnarFilesTest {
  private static final TableSchema EVERY_TYPE =
      new TableSchema(
          List.of(
              field("i", ColumnType.INTEGER),
              field("n", ColumnType.decimal(9, 2)),
              field("w", ColumnType.decimal(31, 30)),
              field("f", ColumnType.DOUBLE),
              field("t", ColumnType.TEXT),
              field("b", ColumnType.BYTES),
              field("d", ColumnType.DATE),
              field("s", ColumnType.TIMESTAMP),
              field("l", ColumnType.list(List.of(field("v", ColumnType.decimal(18, 0))), 2))));

  private FormatTester tester;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    tester = new FormatTester(folder);
  }

  @Test
  void orcWithNoRowsHasTheSchema() throws IOException {
    try (Reader reader = OrcRows.open(tester.write(FileFormat.ORC, EVERY_TYPE, List.of()))) {
      assertThat(reader.getNumberOfRows()).isZero();
      assertThat(reader.writerUsedProlepticGregorian()).isTrue();
      assertThat(reader.getSchema())
          .hasToString(
              "struct<i:bigint,n:decimal(9,2),w:decimal(31,30),f:double,t:string,"
                  + "b:binary,d:date,s:timestamp,l:array<struct<v:decimal(18,0)>>>");
    }
  }

  @Test
  void parquetWithNoRowsHasTheSchema() throws IOException {
    Path file = tester.write(FileFormat.PARQUET, EVERY_TYPE, List.of());
    assertThat(DuckRows.query("select count(*) from '%s'".formatted(file))).containsExactly("0");
    assertThat(DuckRows.query("select column_type from (describe from '%s')".formatted(file)))
        .containsExactly(
            "BIGINT",
            "DECIMAL(9,2)",
            "DECIMAL(31,30)",
            "DOUBLE",
            "VARCHAR",
            "BLOB",
            "DATE",
            "TIMESTAMP",
            "STRUCT(v DECIMAL(18,0))[]");
  }

  @Test
  void orcStatisticsCountValuesAndNulls() throws IOException {
    List<?> rows = FormatTester.rowsOf(Arrays.asList(5L, null, 7L));
    try (Reader reader =
        OrcRows.open(tester.write(FileFormat.ORC, FormatTester.table(ColumnType.INTEGER), rows))) {
      for (ColumnStatistics[] columns :
          List.of(
              reader.getStatistics(), reader.getStripeStatistics().get(0).getColumnStatistics())) {
        assertThat(columns).extracting(ColumnStatistics::getNumberOfValues).containsExactly(3L, 2L);
        assertThat(columns).extracting(ColumnStatistics::hasNull).containsExactly(false, true);
      }
    }
  }

  @Test
  void parquetFiltersMissNoRow() throws IOException {
    List<?> rows = FormatTester.rowsOf(Arrays.asList(5L, null, 7L));
    Path file = tester.write(FileFormat.PARQUET, FormatTester.table(ColumnType.INTEGER), rows);
    assertThat(DuckRows.query("from '%s' where v > 6".formatted(file))).containsExactly("7");
    assertThat(DuckRows.query("select count(*) from '%s' where v is null".formatted(file)))
        .containsExactly("1");
  }

  /** The first column is NULL, then repeats, then stops repeating; the second fills memory. */
  @ParameterizedTest
  @EnumSource(names = {"ORC", "PARQUET"})
  void manyOpenWritersFlushSoonerAndEncodingsChangeOnTheWay(FileFormat format) throws IOException {
    TableSchema schema =
        new TableSchema(List.of(field("t", ColumnType.TEXT), field("b", ColumnType.BYTES)));
    Random random = new Random(2);
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < 240_000; row++) {
      byte[] noise = new byte[row == 200_000 ? 600_000 : row < 140_000 ? 8 : 20];
      random.nextBytes(noise);
      String text = row < 70_000 ? null : "value " + (row < 170_000 ? random.nextInt(300) : row);
      rows.add(Arrays.asList(text, ByteBuffer.wrap(noise)));
    }
    List<BatchWriter> others = new ArrayList<>();
    while (others.size() < 100) {
      others.add(format.open(schema, OutputStream.nullOutputStream()));
    }
    Path file = tester.write(format, schema, rows);
    for (BatchWriter other : others) {
      other.close();
    }
    tester.assertReadsBack(format, schema, rows, file);
    assertThat(sections(format, file)).isGreaterThan(3);
  }

  @Test
  void rowGroupsEndWhereThoseOfDuckDbDo() throws IOException {
    Random random = new Random(4);
    TableSchema schema = FormatTester.table(ColumnType.INTEGER);
    List<?> rows = FormatTester.rowsOf(random.longs(130_000).boxed().toList());
    List<BatchWriter> others = new ArrayList<>();
    while (others.size() < 40) {
      others.add(FileFormat.PARQUET.open(schema, OutputStream.nullOutputStream()));
    }
    Path file = tester.write(FileFormat.PARQUET, schema, rows);
    for (BatchWriter other : others) {
      other.close();
    }
    tester.assertReadsBack(FileFormat.PARQUET, schema, rows, file);
    assertThat(
            DuckRows.query("select row_group_num_rows from parquet_metadata('%s')".formatted(file)))
        .containsExactly("122880", "7120");
  }

  @ParameterizedTest
  @EnumSource
  void aFullDiskIsReportedAndTheStreamClosed(FileFormat format) {
    FullDisk disk = new FullDisk();
    TableSchema schema = FormatTester.table(ColumnType.INTEGER);
    assertThatThrownBy(
            () -> {
              try (BatchWriter writer = format.open(schema, disk)) {
                writer.write(
                    Batches.of(
                        schema, FormatTester.rowsOf(new Random(3).longs(20_000).boxed().toList())));
              }
            })
        .isInstanceOf(IOException.class)
        .hasMessage("No space left on device");
    assertThat(disk.closed).isTrue();
  }

  private static int sections(FileFormat format, Path file) throws IOException {
    if (format == FileFormat.PARQUET) {
      return DuckRows.query(
              "select distinct row_group_id from parquet_metadata('%s')".formatted(file))
          .size();
    }
    try (Reader reader = OrcRows.open(file)) {
      return reader.getStripes().size();
    }
  }

  private static final class FullDisk extends OutputStream {
    boolean closed;

    @Override
    public void write(int value) throws IOException {
      throw new IOException("No space left on device");
    }

    @Override
    public void close() {
      closed = true;
    }
  }

  @Test
  void statisticsHoldTheRangeOfNumbersDatesAndTimes() throws IOException {
    TableSchema schema =
        new TableSchema(
            List.of(
                field("i", ColumnType.INTEGER),
                field("n", ColumnType.decimal(9, 2)),
                field("d", ColumnType.DATE),
                field("s", ColumnType.TIMESTAMP),
                field("none", ColumnType.INTEGER)));
    List<?> rows =
        List.of(
            Arrays.asList(
                7L,
                new BigDecimal("-0.05"),
                LocalDate.of(1, 1, 1),
                LocalDateTime.parse("1969-12-31T23:59:58.000001"),
                null),
            Arrays.asList(null, null, null, null, null),
            Arrays.asList(
                5L,
                new BigDecimal("-12.50"),
                LocalDate.of(2024, 2, 29),
                LocalDateTime.parse("2024-01-01T00:00:00.123456"),
                null));
    assertThat(
            DuckRows.query(
                "select concat_ws(' ', stats_min_value, stats_max_value, stats_null_count) from parquet_metadata('%s')"
                    .formatted(tester.write(FileFormat.PARQUET, schema, rows))))
        .containsExactly(
            "5 7 1",
            "-12.50 -0.05 1",
            "0001-01-01 2024-02-29 1",
            "1969-12-31 23:59:58.000001 2024-01-01 00:00:00.123456 1",
            "3");
    try (Reader reader = OrcRows.open(tester.write(FileFormat.ORC, schema, rows))) {
      for (ColumnStatistics[] columns :
          List.of(
              reader.getStatistics(), reader.getStripeStatistics().get(0).getColumnStatistics())) {
        assertThat(columns[1].toString()).contains("min: 5 max: 7");
        assertThat(columns[2].toString()).contains("min: -12.5 max: -0.05");
        assertThat(((DateColumnStatistics) columns[3]).getMaximumLocalDate())
            .isEqualTo(LocalDate.of(2024, 2, 29));
        TimestampColumnStatistics times = (TimestampColumnStatistics) columns[4];
        assertThat(times.getMinimumUTC().toInstant()).isEqualTo("1969-12-31T23:59:58Z");
        assertThat(times.getMaximumUTC().toInstant()).isEqualTo("2024-01-01T00:00:00.123999999Z");
        assertThat(columns[5].toString()).doesNotContain("min");
      }
    }
  }

  @Test
  void eachRowGroupHasARangeOfItsOwn() throws IOException {
    TableSchema schema = FormatTester.table(ColumnType.INTEGER);
    List<?> rows = FormatTester.rowsOf(new Random(1).longs(400_000).sorted().boxed().toList());
    List<BatchWriter> others = new ArrayList<>();
    while (others.size() < 100) {
      others.add(FileFormat.PARQUET.open(schema, OutputStream.nullOutputStream()));
    }
    Path file = tester.write(FileFormat.PARQUET, schema, rows);
    for (BatchWriter other : others) {
      other.close();
    }
    assertThat(
            DuckRows.query(
                """
        select (select count(*) from read_parquet('%1$s') where v between stats_min_value::bigint and stats_max_value::bigint) = num_values
        from parquet_metadata('%1$s')"""
                    .formatted(file)))
        .hasSizeGreaterThan(2)
        .containsOnly("true");
  }
}
