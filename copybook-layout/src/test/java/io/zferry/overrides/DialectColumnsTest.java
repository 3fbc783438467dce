package io.zferry.overrides;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.copybook.Copybook;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectColumnsTest {
  private static List<ColumnSpec> columns(String dialect, String... entries) {
    String text =
        "       01 R.\n"
            + Stream.of(entries)
                .map(entry -> "           " + entry + ".\n")
                .collect(Collectors.joining());
    return Copybook.of("r.cpy", text)
        .layout(ReadOptions.DEFAULTS.with(ReadOption.DIALECT, dialect))
        .tables()
        .get(0)
        .schema()
        .columns();
  }

  @ParameterizedTest
  @CsvSource({
    "A PIC 9(5), TEXT, INTEGER",
    "A PIC 999, INTEGER, INTEGER",
    "A PIC 9(3)V99, DECIMAL, DECIMAL",
    "A PIC +9(4), INTEGER, INTEGER",
    "A PIC S9(7) COMP-3, DECIMAL, DECIMAL",
    "A PIC 9(9) COMP, INTEGER, INTEGER",
    "A PIC X(999), TEXT, TEXT",
    "A PIC X(1000), BYTES, TEXT",
    "A-BT PIC X(4), TEXT, BYTES"
  })
  void givesEachVersionsType(String entry, ColumnType.Kind openSource, ColumnType.Kind successor) {
    assertThat(columns("open-source", "05 " + entry).get(0).type().kind()).isEqualTo(openSource);
    assertThat(columns("successor", "05 " + entry).get(0).type().kind()).isEqualTo(successor);
  }

  @Test
  void dropsGroupsAndEveryNameThatStartsWithFiller() {
    assertThat(
            columns(
                "successor", "05 G", "10 A-B PIC X", "10 FILLER-2 PIC X", "05 H", "10 A-B PIC X"))
        .extracting(ColumnSpec::name)
        .containsExactly("A_B", "A_B_2");
  }

  @Test
  void refusesWhatTheConnectorCannotRead() {
    assertThatThrownBy(() -> columns("open-source", "05 A PIC X OCCURS 2"))
        .hasMessageContaining("qsam decode");
    assertThatThrownBy(() -> columns("open-source", "05 A PIC T(4)"))
        .hasMessageContaining("--pic-t-encoding");
    assertThatThrownBy(() -> columns("successor", "05 A PIC T(4)"))
        .hasMessageContaining("--dialect");
  }

  @Test
  void readsTheBracketsOfBothPagesAndWritesThoseOf1047() {
    Charset page = CodePage.of("x-bqsh").charset();
    assertThat(new String(HexFormat.of().parseHex("ADBDBABB5FB01525"), page))
        .isEqualTo("[][]^^\n\u0085");
    assertThat("[]^".getBytes(page)).asHexString().isEqualTo("ADBD5F");
  }
}
