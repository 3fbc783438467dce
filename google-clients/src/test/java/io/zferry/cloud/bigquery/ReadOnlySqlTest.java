package io.zferry.cloud.bigquery;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadOnlySqlTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete t where true",
        "-- it's\n/* ' */ # \"\nTRUNCATE TABLE t;",
        "SELECT '\\'', '--'; DROP TABLE t; -- end",
        "CREATE TABLE t AS SELECT 1"
      })
  void refusesAChange(String sql) {
    assertThatThrownBy(() -> ReadOnlySql.require(sql)).hasMessageContaining("It was not run");
    assertThatThrownBy(() -> ReadOnlySql.requireAtEnd(sql)).hasMessageContaining("It was not run");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT '; DELETE', `; drop`, \"\"\"a\"; DROP\"\"\" -- ; DROP",
        "SELECT 'a\\'; DROP' /* ; DROP */;",
        "CREATE OR REPLACE TEMP FUNCTION f() AS (1); SELECT f()",
        "SELECT 'open\\"
      })
  void allowsAQuery(String sql) {
    assertThatNoException().isThrownBy(() -> ReadOnlySql.require(sql));
  }
}
