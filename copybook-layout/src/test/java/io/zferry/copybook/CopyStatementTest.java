package io.zferry.copybook;

import static io.zferry.copybook.Layouts.columns;
import static io.zferry.copybook.Layouts.layout;
import static io.zferry.copybook.Layouts.positions;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.layout.Layout;
import io.zferry.options.ReadOptions;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyStatementTest {
  private static Copybook read(String text, Function<String, String> members) {
    return Copybook.read(
        "main.cpy",
        text.getBytes(UTF_8),
        ReadOptions.DEFAULTS,
        name -> Optional.ofNullable(members.apply(name)).map(member -> member.getBytes(UTF_8)));
  }

  private static Layout expanded(String text, Map<String, String> members) {
    return read(text, members::get).layout(ReadOptions.DEFAULTS).tables().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ==:P:== BY ==IN==                    | 05 :P:-A PIC X.             | IN-A@0+1
          ==(P)== BY ==IN==                    | 05 A-(P)-B PIC X.           | A-IN-B@0+1
          ==:P:== BY ====                      | 05 :P:A PIC X.              | A@0+1
          'P' BY IN                            | 05 'P'-A PIC X.             | IN-A@0+1
          A BY B, B BY C                       | 05 A PIC X. 05 A-B PIC X.   | B@0+1 A-B@1+1
          LEADING ==ws-== BY ==IN-==           | 05 WS-WS-A PIC X.           | IN-WS-A@0+1
          TRAILING ==-X== BY ====              | 05 A-X PIC X.               | A@0+1
          == PIC   X(2). == BY ==PIC X(9).==   | 05 A PIC X(2). 05 B PIC XX. | A@0+9 B@9+2
          ==:L:== BY ==05== ==:N:== BY ==7==   | :L: A PIC X(:N:).           | A@0+7
          """)
  void replacingWorksOnTextWords(String phrase, String member, String positions) {
    Layout layout =
        expanded("01 R. COPY M SUPPRESS REPLACING " + phrase + ".", Map.of("M", member));
    assertThat(positions(layout)).isEqualTo(positions);
  }

  @Test
  void eachMemberHasItsOwnFormatAndReplacingReachesNestedOnes() {
    Layout layout =
        expanded(
            "01 R.\nCOPY 'outer.cpy' OF LIB REPLACING ==:P:== BY ==A==.\nEXEC SQL INCLUDE D END-EXEC",
            Map.of(
                "outer.cpy", "000100     05 :P:-1 PIC X.\n000200     COPY INNER.",
                "INNER", "05 :P:-2 PIC X.",
                "D", "05 D PIC X."));
    assertThat(columns(layout)).isEqualTo("A_1 A_2 D");
  }

  @Test
  void aReplaceStatementHoldsUntilTheNext() {
    assertThat(columns(layout("REPLACE ==A== BY ==B==. 05 A PIC X. REPLACE OFF. 05 A PIC X.")))
        .isEqualTo("B A");
  }

  @ParameterizedTest
  @CsvSource({
    ":P:=IN, :p:-A, IN_A",
    "(P)=IN, (P)-A, IN_A",
    "#P#=IN, A-#P#-B, A_IN_B",
    "WS-=, WS-A, A",
    "LEADING WS=IN, WSA, INA",
    "A=B, A-A, A_A"
  })
  void theReplacingOptionTakesTagsAndWholeWords(String option, String name, String column) {
    assertThat(columns(layout("05 " + name + " PIC X.", "replacing " + option))).isEqualTo(column);
  }

  @Test
  void theHashCoversTheMembers() {
    assertThat(Copybook.of("a", "abc").sha256()).startsWith("ba7816bf8f01cfea");
    assertThat(read("COPY M.", name -> "05 A PIC X.").sha256())
        .isNotEqualTo(read("COPY M.", name -> "05 A PIC 9.").sha256());
  }

  @Test
  void aMemberIsSoughtUnderItsUsualSpellings() {
    assertThat(Copybook.fileNames("Addr")).contains("Addr.cpy", "ADDR.CPY", "addr.cbl", "ADDR");
  }

  @Test
  void aMissingEndlessOrOutsideMemberIsRefused() {
    assertThatThrownBy(() -> read("01 R.\nCOPY M.", name -> null))
        .hasMessageContainingAll("main.cpy, line 2", "COPY M", "--copy-path");
    assertThatThrownBy(() -> read("COPY M.", name -> "COPY M.")).hasMessageContaining("itself");
    assertThatThrownBy(() -> read("COPY M.", name -> "COPY " + name + "M."))
        .hasMessageContaining("20 deep");
    assertThatThrownBy(() -> read("COPY '../M'.", name -> "05 A PIC X."))
        .hasMessageContaining("inside the copybook's folder");
  }

  @Test
  void membersThatMultiplyAreRefused() {
    Function<String, String> members =
        name -> name.length() < 15 ? ("COPY " + name + "M.\n").repeat(50) : "";
    assertThatThrownBy(() -> read("COPY M.", members)).hasMessageContaining("at most");
  }

  @Test
  void aMemberThatCannotBeReadIsNotTakenForAMissingOne() {
    Copybook.Library failing =
        member -> {
          throw new IOException("Input/output error");
        };
    assertThatThrownBy(
            () ->
                Copybook.read("main.cpy", "COPY M.".getBytes(UTF_8), ReadOptions.DEFAULTS, failing))
        .hasMessageContainingAll("COPY member M", "Input/output error");
  }
}
