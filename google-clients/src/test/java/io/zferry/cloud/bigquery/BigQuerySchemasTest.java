package io.zferry.cloud.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BigQuerySchemasTest {
  private static ColumnSpec column(String name, ColumnType type) {
    return new ColumnSpec(name, type, "about");
  }

  private static String json(ColumnSpec... columns) {
    return BigQuerySchemas.json(new TableSchema(List.of(columns)));
  }

  @ParameterizedTest
  @CsvSource({"38,9,NUMERIC", "29,0,NUMERIC", "30,0,BIGNUMERIC", "10,10,BIGNUMERIC"})
  void aDecimalIsNumericOnlyWhereEveryValueFits(int precision, int scale, String type) {
    assertThat(json(column("N", ColumnType.decimal(precision, scale))))
        .isEqualToIgnoringWhitespace(
            "[{\"description\":\"about\",\"mode\":\"NULLABLE\",\"name\":\"N\",\"type\":\"%s\"}]"
                .formatted(type));
  }

  @Test
  void allowsFifteenLevelsAndNoMore() {
    ColumnSpec column = column("N", ColumnType.TEXT);
    for (int level = 0; level < 15; level++) {
      column = column("G", ColumnType.struct(List.of(column)));
    }
    ColumnSpec deeper = column("L", ColumnType.list(List.of(column), 1));

    assertThat(json(column)).contains("STRING");
    assertThatThrownBy(() -> json(deeper)).hasMessageContaining("--flatten");
  }

  @Test
  void countsNestedColumnsTowardsTheLimit() {
    List<ColumnSpec> members =
        IntStream.range(0, 10_000).mapToObj(i -> column("C" + i, ColumnType.TEXT)).toList();

    assertThatThrownBy(() -> json(column("G", ColumnType.struct(members))))
        .hasMessageContaining("10001 columns");
  }

  @ParameterizedTest
  @ValueSource(strings = {"_file_name", "A`B", "id", ""})
  void refusesAReservedMalformedOrRepeatedName(String name) {
    assertThatThrownBy(() -> json(column("ID", ColumnType.TEXT), column(name, ColumnType.TEXT)))
        .hasMessageContaining("refuses the column name");
  }

  @ParameterizedTest
  @CsvSource({
    "D:hour, , must be TIMESTAMP",
    "N, , it is INT64",
    "D:week, , COLUMN[:hour",
    "N:0:10001:1, , 000 partitions",
    "N:5:5:1, , partitions",
    "N:0:9:0, , partitions",
    "X, , no such top-level column",
    ", F, it is FLOAT64",
    ", N n, four different columns"
  })
  void refusesPartitionsAndClustersThatBigQueryWould(String by, String clusters, String words) {
    TableSchema schema =
        new TableSchema(
            List.of(
                column("D", ColumnType.DATE),
                column("N", ColumnType.INTEGER),
                column("F", ColumnType.DOUBLE)));
    List<String> clusterBy = clusters == null ? List.of() : List.of(clusters.split(" "));

    assertThatThrownBy(() -> Partitioning.parse(by, clusterBy, BigQuerySchemas.fields(schema)))
        .hasMessageContaining(words);
  }
}
