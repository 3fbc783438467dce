package io.zferry.beam;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.StructColumn;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.List;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;

class BeamRowsTest {
  private static final List<ColumnSpec> COLUMNS =
      List.of(
          new ColumnSpec("N", ColumnType.INTEGER, ""), new ColumnSpec("T", ColumnType.TEXT, ""));

  private final ColumnBuilder reused = new ColumnBuilder(ColumnType.struct(COLUMNS));
  private final BeamRows rows = new BeamRows(COLUMNS);

  private Row row(long number, String text) {
    reused.members().get(0).addLong(number);
    reused.members().get(1).addText(text);
    reused.endStruct();
    return rows.of((StructColumn) reused.build()).apply(0);
  }

  @Test
  void aRowKeepsItsValuesWhenItsBatchIsReusedAndWhenItIsSerialized() {
    Row first = row(1, "one");
    assertThat(row(2, "two").getValues()).containsExactly(2L, "two");
    assertThat(first.getValues()).containsExactly(1L, "one");
    assertThat(SerializableUtils.clone(first)).isEqualTo(first).hasSameHashCodeAs(first);
  }
}
