package io.zferry.run.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatsJsonTest {
  private static final TableStats.ColumnStats AMOUNT =
      new TableStats.ColumnStats("AMOUNT", 1, 0, new BigDecimal("-0.000000010"));
  private static final RunStats STATS =
      new RunStats(
          RunStats.VERSION,
          "run1",
          "2027-01-04T01:02:03Z",
          "ab",
          List.of(new RunStats.Input("A.B", "fixed", 80, 1, "00000000")),
          80,
          1,
          1,
          0,
          0,
          null,
          List.of(new TableStats("t", 1, null, List.of("f"), List.of(AMOUNT))),
          new RunStats.Timings(1, 2),
          null,
          null);

  @Test
  void totalsAreExactPlainStrings() {
    String json = StatsJson.write(STATS);

    assertThat(json).contains("\"total\": \"-0.000000010\"");
    assertThat(StatsJson.read(json)).isEqualTo(STATS);
  }

  @Test
  void passesOverMembersOfALaterRelease() {
    String later = StatsJson.write(STATS).replace("\"nulls\"", "\"new\": {\"a\": [1]}, \"nulls\"");
    assertThat(StatsJson.read(later)).isEqualTo(STATS);
  }

  @Test
  void refusesANewerVersion() {
    String newer = StatsJson.write(STATS).replace("\"version\": 1", "\"version\": 2");

    assertThatThrownBy(() -> StatsJson.read(newer)).hasMessageContaining("has version 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "{\"version\": 1}", "{\"version\": 1, \"recordsRe"})
  void refusesADamagedFile(String text) {
    assertThatThrownBy(() -> StatsJson.read(text))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining("damaged");
  }
}
