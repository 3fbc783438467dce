package io.zferry.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.options.DecimalMark;
import io.zferry.options.WriteOptions;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonInputTest {
  private static final WritePlan PLAN =
      Exported.plan("05 N PIC 9(4)V999. 05 G. 10 A PIC X(2). 10 T PIC 9 OCCURS 2.");

  private static List<String> read(WritePlan plan, String rows) throws IOException {
    Exported exported = Exported.of(plan, rows);
    assertThat(exported.rejects()).isEmpty();
    return exported.readBack(plan);
  }

  @Test
  void takesKeysInAnyOrderAndCaseAndWhereTheyFirstComeLate() throws IOException {
    assertThat(
            read(PLAN, "{'n':true} {'g':{'t':[1,{'T':2}],'a':'é'},'n':'2.5'} {'G':'{\\'A\\':7}'}"))
        .containsExactly(
            "{'N':1.000,'G':{'A':null,'T':[{'T':null},{'T':null}]}}",
            "{'N':2.500,'G':{'A':'é','T':[{'T':1},{'T':2}]}}",
            "{'N':null,'G':{'A':'7','T':[{'T':null},{'T':null}]}}");
  }

  @Test
  void neverTakesANumbersPointForAThousandsSeparator() throws IOException {
    WritePlan plan =
        Exported.plan("05 N PIC 9(4)V999.")
            .with(
                new WriteOptions(false, false, RoundingMode.UNNECESSARY, false, DecimalMark.COMMA));
    assertThat(read(plan, "{'N':1.234} {'N':'1.234'}"))
        .containsExactly("{'N':1.234}", "{'N':1234.000}");
  }

  @Test
  void doesNotMatchByPositionWhereRowsDisagreeOnTheOrder() {
    WritePlan plan =
        Exported.plan("05 A PIC 9. 05 B PIC 9. 05 C PIC 9.").with(WriteOptions.of(true, false));
    assertThatThrownBy(() -> Exported.of(plan, "{'x':1,'z':3} {'x':1,'y':2,'z':3}"))
        .hasMessageContaining("to match columns by");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'N':1,'X':2}       | the key X does not match a field
          {'N':1,'n':2}       | the key n appears twice
          {'G':{'B':1}}       | the key B does not match a field
          {'G':{'T':5}}       | T: "5" does not have the structure that the copybook describes
          {'G':{'A':'\\ud800'}} | half of a surrogate pair
          {'G':{'T':[1        | Unexpected end-of-input
          {'G':'{oops'}       | is not valid JSON for this item
          {'N':['\\ud800']}    | half of a surrogate pair
          """)
  void namesTheLineOfWhatIsWrong(String row, String cause) {
    assertThatThrownBy(() -> Exported.of(PLAN, "{'N':1,'G':null}\n" + row))
        .isInstanceOf(ZferryException.class)
        .hasMessageContainingAll("line 2", cause);
  }

  @Test
  void rejectsOnlyTheRowWhoseCellHasBadJson() throws IOException {
    String csv = "N;G\n1;{'T':[1,2,[\n2;\n3;{'A':'b','T':[4]}\n".replace('\'', '"');
    Exported exported = Exported.of(PLAN, "rows.csv", csv.getBytes(UTF_8));
    assertThat(exported.rejects()).singleElement().asString().contains("row 1: G", "JSON");
    assertThat(exported.readBack(PLAN))
        .containsExactly(
            "{'N':2.000,'G':{'A':'','T':[{'T':null},{'T':null}]}}",
            "{'N':3.000,'G':{'A':'b','T':[{'T':4},{'T':null}]}}");
  }

  @Test
  void rejectsTheRightRowWhereAGroupIsNullAboveIt() throws IOException {
    assertThat(
            Exported.of(PLAN, "{'N':1,'G':null} {'G':{'T':[1]}} {'N':3} {'G':{'T':[2,'x']}}")
                .rejects())
        .singleElement()
        .asString()
        .startsWith("row 4: G.T");
  }
}
