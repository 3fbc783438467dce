package io.zferry.zos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "TABLE=d.t",
        "  table = d.t  ",
        "--table d.t",
        "TABLE='d.t'",
        "* note|/*||TABLE=d.+|     t"
      })
  void statementMayBeTypedInSeveralWays(String cards) {
    assertThat(parse(cards.split("\\|")).text(Keyword.TABLE)).contains("d.t");
  }

  @Test
  void sequenceNumbersArePassedOver() {
    String full = "RUNID=" + "X".repeat(66);

    Statements statements = parse("TABLE=d.t" + " ".repeat(63) + "LOAD0010", full + "00000200");

    assertThat(statements.text(Keyword.TABLE)).contains("d.t");
    assertThat(statements.text(Keyword.RUNID)).contains("X".repeat(66));
  }

  @ParameterizedTest
  @ValueSource(strings = {"s", "20270104"})
  void valuePastColumn72IsRefusedAndNotCut(String tail) {
    assertThatThrownBy(() -> parse("TABLE=d." + "t".repeat(64) + tail))
        .hasMessageContaining("SYSIN line 1 runs past column 72");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "TABEL=d.t; SYSIN line 1: there is no statement TABEL",
        "TABLE=d.t,MODE=APPEND; expected dataset.table",
        "MODE=APPEND|MODE=REPLACE; SYSIN line 2: MODE=REPLACE: this statement appears more than once",
        "RUNID=D&YYMMDD; a symbol was not replaced",
        "MAX_REJECTS=many; MAX-REJECTS=many: expected a count",
        "WHEN; expected FIELD=VALUE:OVERLAY",
        "TABLE=d.+; no line continues it",
        "PROXY=http://me:secret@proxy:80; PROXY=http://...@proxy:80: expected host:port",
        "//INFILE DD DUMMY; is not KEYWORD=value"
      })
  void mistakeIsNamedWithItsLine(String cards, String message) {
    assertThatThrownBy(() -> parse(cards.split("\\|")))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining(message);
  }

  @Test
  void everyReadingOptionIsAStatement() {
    for (ReadOption<?> option : ReadOption.all()) {
      if (option == ReadOption.RUN_ID) {
        // It is the statement RUNID, which has a member of its own in a manifest.
        assertThat(parse("RUN-ID=7").text(Keyword.RUNID)).contains("7");
        continue;
      }
      String value =
          Stream.of(
                  "true",
                  "1",
                  "A=B",
                  "A=token",
                  "env:K",
                  "FB",
                  "rdw",
                  "037",
                  "hex",
                  "A=1:B",
                  option.label().split("\\|")[0],
                  "successor",
                  "count")
              .filter(text -> suits(option, text))
              .findFirst()
              .orElseThrow();

      assertThat(parse(option.name().toUpperCase(Locale.ROOT) + "=" + value).readOptions())
          .isEqualTo(ReadOptions.DEFAULTS.with(option, value));
    }
  }

  private static boolean suits(ReadOption<?> option, String value) {
    try {
      return !ReadOptions.DEFAULTS.with(option, value).settings().isEmpty();
    } catch (ZferryException unsuited) {
      return false;
    }
  }

  private static Statements parse(String... cards) {
    return Statements.of("SYSIN", List.of(cards));
  }
}
