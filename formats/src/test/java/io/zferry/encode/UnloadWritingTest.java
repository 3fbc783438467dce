package io.zferry.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.copybook.Copybook;
import io.zferry.options.ReadOptions;
import io.zferry.options.WriteOptions;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class UnloadWritingTest {
  private static WritePlan plan(String clauses) {
    return WritePlan.of(
        Copybook.of(
            "syspunch", "LOAD DATA INDDN SYSREC EBCDIC CCSID(00273,00000,00000)\n" + clauses),
        ReadOptions.DEFAULTS,
        WriteOptions.DEFAULTS);
  }

  @Test
  void writesTheTableIdAndIndicatorsInTheStatementsCodePage() throws IOException {
    WritePlan plan =
        plan(
            """
            INTO TABLE BANK.ACCOUNT WHEN(00001:00002) = X'0012'
             ( ID POSITION(00004:00005) SMALLINT NULLIF(00003)=X'FF'
             , NAME POSITION(00007:00010) VARCHAR NULLIF(00006)=X'FF')""");
    assertThat(Exported.of(plan, "{'ID':7,'NAME':'ä'} {'ID':null,'NAME':null}").lines())
        .containsExactly("0012" + "000007" + "000001C040", "0012" + "FF0000" + "FF00004040");
  }

  @Test
  void neverWritesATableIdOverAColumn() throws IOException {
    WritePlan plan = plan("INTO TABLE T WHEN(1:1) = 'A' (KIND POSITION(1:1) CHAR(1))");
    assertThat(Exported.of(plan, "{'KIND':'A'} {'KIND':'B'}").lines())
        .satisfiesExactly(
            record -> assertThat(record).isEqualTo("C1"),
            reject -> assertThat(reject).startsWith("row 2"));
  }

  @Test
  void writesVarcharsThatAreNotPadded() throws IOException {
    WritePlan plan = plan("INTO TABLE T (A POSITION(1) VARCHAR(4), B POSITION(*) SMALLINT)");
    assertThat(Exported.of(plan, "{'A':'X','B':7}").lines()).containsExactly("0001E70007");
  }

  @Test
  void writesExternalNumbersAndDecimalFloatsWithoutRounding() throws IOException {
    WritePlan plan = plan("INTO TABLE T (A DECIMAL EXTERNAL(6,2), B DECFLOAT(16))");
    assertThat(
            Exported.of(
                    plan,
                    "{'A':-12.5,'B':'-7.50'} {'A':0,'B':'1.23E+384'} {'A':-100,'B':'1'} {'A':1,'B':'1.2345678901234567'}")
                .lines())
        .satisfiesExactly(
            record -> assertThat(record).isEqualTo("60F1F24BF5F0" + "A2300000000003D0"),
            record -> assertThat(record).isEqualTo("F04BF0F04040" + "47FD300000000000"),
            reject -> assertThat(reject).startsWith("row 3"),
            reject -> assertThat(reject).startsWith("row 4"));
  }

  @Test
  void refusesToWriteDelimitedRecords() {
    assertThatThrownBy(() -> plan("FORMAT DELIMITED INTO TABLE T (A INTEGER)"))
        .hasMessageContaining("these are delimited");
  }
}
