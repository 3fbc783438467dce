package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In lines of UTF-8, a character of several bytes never moves the fields after it unnoticed. */
class Utf8LinesTest {
  private static final Reader DETECTED =
      Reader.of("01 R. 05 TOWN PIC X(8). 05 AREA-1 PIC X(3).", "encoding=utf-8");
  private static final Reader LINES = DETECTED.with("framing=lines");

  private static List<String> rows(Reader reader, String text) {
    return reader.read(text.getBytes(StandardCharsets.UTF_8)).rows();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 1000})
  void positionsCountCharacters(int size) {
    assertThat(
            rows(LINES.with("split-size=" + size), "\uFEFFÉvréçy-ÀFR1\r\nLyon    FR2\r\nKöln    €"))
        .containsExactly(
            "{'TOWN':'Évréçy-À','AREA_1':'FR1'}",
            "{'TOWN':'Lyon','AREA_1':'FR2'}",
            "{'TOWN':'Köln','AREA_1':'€'}");
  }

  @Test
  void rulesSeeTheCharacters() {
    Reader types =
        Reader.of(
            "01 R. 05 K PIC X. 05 A PIC XX. 05 B REDEFINES A PIC 99.",
            "encoding=utf-8",
            "framing=lines",
            "when=K=Ä:A",
            "when=K=Ö:B");

    assertThat(rows(types, "Äßx\nÖ12\n"))
        .containsExactly("{'K':'Ä','A':'ßx','B':null}", "{'K':'Ö','A':null,'B':12}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Köln   DE\nLyon    FR2\n", "KölnerXDE1\nLyon    FR2\n"})
  void linesThatCountBytesAreNoticed(String text) {
    assertThatThrownBy(() -> rows(LINES, text)).hasMessageContaining("--host-encoding utf-8");
    assertThat(rows(DETECTED.with("host-encoding=utf-8"), text).get(0)).contains("'AREA_1':'DE");
  }

  @Test
  void soIsOneLongAfterTheSample() {
    String text = "Lyon    FR2\n".repeat(12_000) + "Köln   DE1\n";

    assertThatThrownBy(() -> rows(LINES, text))
        .hasMessageContainingAll("record 12001", "--host-encoding utf-8");
    assertThatThrownBy(() -> rows(DETECTED, text))
        .hasMessageContainingAll("record 12001", "--host-encoding utf-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Köln   DE", "KölnerXDE", "Orléans1"})
  void soIsOneAfterManyTrimmedLines(String line) {
    String text = "Lyon    F\nRome\n".repeat(12_000) + line + "\n";
    for (String size : List.of("1000", "100000000")) {
      assertThatThrownBy(() -> rows(LINES.with("split-size=" + size), text))
          .hasMessageContainingAll("record 24001", "--host-encoding utf-8");
    }
    assertThat(rows(LINES.with("host-encoding=utf-8"), text).get(24_000))
        .containsAnyOf("'AREA_1':'DE'", "'AREA_1':'1'");
  }

  @Test
  void aTrimmedLineIsReadIfItShowsCharactersOrReadsTheSameEitherWay() {
    assertThat(rows(LINES, "Málaga  E\nKöln\nRome    É\n"))
        .containsExactly(
            "{'TOWN':'Málaga','AREA_1':'E'}",
            "{'TOWN':'Köln','AREA_1':''}",
            "{'TOWN':'Rome','AREA_1':'É'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "05 T PIC X(4) OCCURS 4.|abcdéfgh1",
        "05 T PIC X(6). 05 N PIC 999. 05 U PIC X(4).|Köln  1234"
      })
  void tablesAndNumbersWithLeadingSpacesDoNotHideAShift(String fields, String line) {
    Reader reader = Reader.of("01 R. " + fields, "encoding=utf-8", "framing=lines");
    assertThatThrownBy(() -> rows(reader, line + "\n"))
        .hasMessageContaining("--host-encoding utf-8");
  }

  @Test
  void otherCharactersNeedTheirPage() {
    assertThatThrownBy(() -> rows(LINES, "Łódź    PL\n"))
        .hasMessageContainingAll("U+0141", "--host-encoding");
    assertThatThrownBy(() -> rows(LINES.with("omit=TOWN"), "Łódź    PL\n"))
        .hasMessageNotContaining("0141");
    assertThat(rows(LINES.with("host-encoding=870"), "Łódź    PL\n"))
        .containsExactly("{'TOWN':'Łódź','AREA_1':'PL'}");
  }

  @Test
  void refusesWhatIsNoUtf8Text() {
    assertThatThrownBy(() -> LINES.rows("4BF66C6E0A")).hasMessageContaining("not UTF-8");
    assertThatThrownBy(
            () ->
                Reader.of("01 R. 05 N PIC 9 COMP-3.", "encoding=utf-8", "host-encoding=037")
                    .rows("1C"))
        .hasMessageContaining("only characters");
    assertThatThrownBy(() -> Reader.of("01 R. 05 N PIC 9.", "host-encoding=037").rows("F1"))
        .hasMessageContaining("--encoding utf-8");
  }
}
