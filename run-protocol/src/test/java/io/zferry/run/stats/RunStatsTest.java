package io.zferry.run.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.run.json.StoredJson;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunStatsTest {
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
          null,
          null,
          null);

  private static final String JSON = new String(StoredJson.write(STATS), UTF_8);

  private static RunStats read(String json) {
    return StoredJson.read(RunStats.class, "t.stats.json", json.getBytes(UTF_8));
  }

  @Test
  void totalsAreExactPlainStrings() {
    String json = JSON;

    assertThat(json).contains("\"total\": \"-0.000000010\"");
    assertThat(read(json)).isEqualTo(STATS);
  }

  @Test
  void passesOverMembersOfALaterRelease() {
    String later = JSON.replace("\"nulls\"", "\"new\": {\"a\": [1]}, \"nulls\"");
    assertThat(read(later)).isEqualTo(STATS);
  }

  @Test
  void refusesANewerVersion() {
    String newer = JSON.replace("\"version\": 1", "\"version\": 2");

    assertThatThrownBy(() -> read(newer)).hasMessageContaining("has version 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "{\"version\": 1}", "{\"version\": 1, \"recordsRe"})
  void refusesADamagedFile(String text) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining("t.stats.json is not a usable");
  }
}
