package io.zferry.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.error.ZferryException;
import io.zferry.read.Reader;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowFilterTest {
  private static final TableSchema SCHEMA =
      new TableSchema(
          List.of(
              new ColumnSpec("A", ColumnType.decimal(17, 2), ""),
              new ColumnSpec("B", ColumnType.decimal(18, 5), "")));

  @Test
  void arithmeticEqualsBigDecimal() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      long first = random.nextLong() % 100_000_000_000_000_000L >> random.nextInt(60);
      long second = random.nextLong() % 1_000_000_000_000_000_000L >> random.nextInt(60);
      BigDecimal a = BigDecimal.valueOf(first, 2);
      BigDecimal b = BigDecimal.valueOf(second, 5);
      BigDecimal exact = a.multiply(b).subtract(a.add(b.negate())).setScale(7);
      BigDecimal above = exact.add(exact.ulp());
      StructColumn row = new StructColumn(List.of(column(first), column(second)), 1);
      String value = "A * B - (A + -B)";

      assertThat(kept(row, value + " == " + exact.toPlainString())).as("%s and %s", a, b).isOne();
      assertThat(kept(row, value + " < " + above.toPlainString())).isOne();
      assertThat(kept(row, value + " >= " + above.toPlainString())).isZero();
    }
  }

  @Test
  void refusesAConditionThatIsTooDeepOrTooLong() {
    for (String condition :
        List.of(
            "(".repeat(500) + "A > 0" + ")".repeat(500),
            "A > 0 || ".repeat(5_000) + "true",
            "A" + " + 0".repeat(3_000) + " > 0")) {
      assertThatThrownBy(() -> new RowFilter(List.of(condition), SCHEMA, List.of(), column -> {}))
          .isInstanceOf(ZferryException.class);
    }
  }

  private static int kept(StructColumn rows, String condition) {
    return new RowFilter(List.of(condition), SCHEMA, List.of(), column -> {}).apply(rows).size();
  }

  private static LongColumn column(long value) {
    LongColumn column = new LongColumn();
    column.reset(1);
    column.values()[0] = value;
    return column;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          A + F > 0             | arithmetic needs exact numbers
          T.matches('(')        | missing closing )
          A < 1e40              | at most 38 digits
          A == [1]              | a list can only follow in
          size(T, T) > 0        | size has the wrong number of arguments
          T.lowerAscii() == 'a' | lowerAscii is not supported
          """)
  void namesWhatIsWrongWithACondition(String condition, String cause) {
    Reader reader = Reader.of("01 R. 05 A PIC 9. 05 T PIC X. 05 F COMP-1.", "where=" + condition);
    assertThatThrownBy(() -> reader.read("F1 C1 00000000"))
        .hasMessageContainingAll("--where", cause);
  }
}
