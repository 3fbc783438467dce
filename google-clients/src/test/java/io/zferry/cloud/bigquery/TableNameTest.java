package io.zferry.cloud.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableNameTest {
  @ParameterizedTest
  @CsvSource({
    "t, home.default.t",
    "d.t, home.d.t",
    "p-1:d.t, p-1.d.t",
    "p-1.d.t, p-1.d.t",
    "p-1:t, p-1.default.t",
    "`p.d.my table`, p.d.my table",
    "[p:d.t], p.d.t",
    "example.com:p.d.t, example.com:p.d.t",
    "example.com:p:d.t, example.com:p.d.t"
  })
  void readsEverySpelling(String text, String full) {
    assertThat(TableName.parse(text, "home", "default")).hasToString(full);
  }

  @Test
  void theDefaultDatasetMayNameItsProject() {
    assertThat(TableName.parse("t", "home", "other:d")).hasToString("other.d.t");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "t", "d.", "a.b.c.d", "d.t` x", "d.t\\", "d-1.t", "d.t$20240101"})
  void refusesWhatIsNotOneWholeTable(String text) {
    assertThatThrownBy(() -> TableName.parse(text, "home", null))
        .isInstanceOf(ZferryException.class);
  }
}
