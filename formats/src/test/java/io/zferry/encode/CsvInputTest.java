package io.zferry.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.layout.Limits;
import io.zferry.options.WriteOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvInputTest {
  private static final WritePlan PLAN =
      Exported.plan("05 CUST-ID PIC 9. 05 NOTE-TEXT PIC X(8). 05 AMOUNT PIC S9(4)V99 COMP-3.");
  private static final List<String> CLEAN =
      List.of(
          "{'CUST_ID':1,'NOTE_TEXT':'é,\\n;','AMOUNT':1234.50}",
          "{'CUST_ID':2,'NOTE_TEXT':'','AMOUNT':null}",
          "{'CUST_ID':3,'NOTE_TEXT':'=A1','AMOUNT':-0.25}");

  private static Exported export(String text, Charset charset) throws IOException {
    return Exported.of(PLAN, "rows.csv", text.replace('`', '"').getBytes(charset));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cust_id,note_text,amount\n1,`é,\n;`,1234.5\n2,,\n3,'=A1,-0.25\n",
        "\uFEFFCust ID;Note Text;Amount\r\n1;`é,\n;`;1.234,50\r\n;;\r\n2;;\r\n\r\n3;'=A1;-0,25",
        "Balances, 2024\t\t\n\t\t\nCUST-ID\tNOTE-TEXT\tAMOUNT\n1\t`é,\n;`\t1 234,5\n2\t\t\n3\t=A1\t(0.25)\n",
        "cust_id, note_text, amount\n1, `e\u0301,\n;`, 1.2345E+03\n2, , \n3, =A1, -0.25\n",
        "sep=;\n;`amount`;`cust_id`;`note_text`;\n;`1,234.50`;`1`;`é,\n;`;\n;``;`2`;``;\n;`0.25-`;`3`;`=A1`;\n"
      })
  void readsWhatSpreadsheetsSaveAsTheCleanFile(String text) throws IOException {
    assertThat(export(text, UTF_8).readBack(PLAN)).isEqualTo(CLEAN);
    assertThat(
            export("\uFEFF" + text.replace("\uFEFF", ""), StandardCharsets.UTF_16LE).readBack(PLAN))
        .isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      cust_id,note_text,amount/1,a/ | line 2: the row has 2 cells
      cust_id,note_text,amount/1,a,1,5/ | line 2: cell 4 has no column
      cust_id,amount,note_text/1,2,`a/2,3,b/ | line 2: a quote is never closed
      cust_id,note_text,amount/1,a,1/cust_id,note_text,amount/ | line 3: the header is repeated here
      1,a,1/2,b,2/ | has no header
          1,a,1/cust_id,note_text,amount/2,b,2/ | line 1: this row looks like data
      cust_id,note_text,amount/1,é,1/ | --input-encoding
      """)
  void namesWhatIsWrongWithAFile(String text, String cause) {
    assertThatThrownBy(() -> export(text.replace('/', '\n'), StandardCharsets.ISO_8859_1))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void doesNotGuessWhetherAPointSetsOffThousands() throws IOException {
    assertThat(export("cust_id;note_text;amount\n1;a;1.000\n", UTF_8).lines())
        .singleElement()
        .asString()
        .contains("row 1: AMOUNT", "--decimal-mark");
  }

  @Test
  void keepsARecordOfSpacesThatWasSavedAsEmptyText() throws IOException {
    assertThat(export("cust_id,note_text,amount\n,``,\n,,\n", UTF_8).readBack(PLAN))
        .containsExactly("{'CUST_ID':null,'NOTE_TEXT':'','AMOUNT':null}");
    assertThat(export("`cust_id`,`note_text`,`amount`\n``,``,``\n", UTF_8).lines()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(-5)", "(5e1)", "-5-", "+5-"})
  void rejectsANumberWithTwoSignsOrAnExponentInBrackets(String amount) throws IOException {
    assertThat(export("cust_id,note_text,amount\n1,a," + amount, UTF_8).lines())
        .singleElement()
        .asString()
        .contains("row 1: AMOUNT", "is not a number");
  }

  @Test
  void refusesARowWithTooManyCells() {
    assertThatThrownBy(
            () -> export("cust_id,note_text,amount\n1,a,1\n" + ",".repeat(Limits.COLUMNS), UTF_8))
        .hasMessageContainingAll("rows.csv, after line 2", "more than 20000 cells");
  }

  @Test
  void neverMatchesByPositionWhereTheCountsDiffer() {
    WritePlan plan = PLAN.with(WriteOptions.of(true, false));
    assertThatThrownBy(
            () -> Exported.of(plan, "rows.csv", "cust_id,note_text\n1,a\n".getBytes(UTF_8)))
        .hasMessageContaining("2 columns for the copybook's 3 fields");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          504B030414000000               | is a workbook or a zip archive
          D0CF11E0A1B11AE1               | is a workbook or a zip archive
          60E0C9D5D4D9F0F100420001000150 | RECEIVE
          """)
  void namesAFileThatIsNoCsvAtAll(String hex, String cause) {
    assertThatThrownBy(() -> Exported.of(PLAN, "rows.csv", HexFormat.of().parseHex(hex)))
        .hasMessageContainingAll("rows.csv", cause);
  }
}
