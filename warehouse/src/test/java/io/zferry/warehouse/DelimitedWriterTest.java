package io.zferry.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.layout.CodePage;
import io.zferry.run.table.QueryValue;
import io.zferry.warehouse.DelimitedWriter.LineEnd;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DelimitedWriterTest {
  private static byte[] written(String page, char delimiter, LineEnd end, QueryValue... row) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    DelimitedWriter writer =
        new DelimitedWriter(
            new DelimitedWriter.Style(CodePage.of(page), delimiter, end, false, false), out);
    writer.columns(List.of("first", "second", "third", "fourth"));
    writer.row(List.of(row));
    return out.toByteArray();
  }

  @ParameterizedTest
  @CsvSource({
    "037, LF, A, c14f60f14bf5f025",
    "1047, LF, [, ad4f60f14bf5f025",
    "1047, NL, A, c14f60f14bf5f015",
    "1140, CRLF, €, 9f4f60f14bf5f00d25",
    "939, LF, 口, 0e45880f4f60f14bf5f025",
    "939, NL, A, c14f60f14bf5f015",
    "windows-1252, LF, €, 807c2d312e35300a"
  })
  void writesThePagesOwnBytes(String page, LineEnd end, String text, String hex) {
    assertThat(
            HexFormat.of()
                .formatHex(
                    written(
                        page,
                        '|',
                        end,
                        new QueryValue.Text(text),
                        QueryValue.of(new BigDecimal("-1.50")))))
        .isEqualTo(hex);
  }

  @Test
  void quotesOnlyWhatAReaderWouldMistakeAndChangesNoText() {
    assertThat(
            written(
                "utf-8",
                '#',
                LineEnd.LF,
                new QueryValue.Text("=a,b"),
                new QueryValue.Text("#\""),
                QueryValue.NULL,
                new QueryValue.Text(""),
                new QueryValue.Text("\u0085")))
        .asString(UTF_8)
        .isEqualTo("=a,b#\"#\"\"\"##\"\"#\"\u0085\"\n");
  }

  @ParameterizedTest
  @CsvSource({"037, €, 20AC", "939, 😀, 1F600", "Shift_JIS, ¥, 00A5", "ascii, é, 00E9"})
  void aCharacterThatThePageLacksIsAnErrorAndNeverALookAlike(
      String page, String text, String code) {
    assertThatThrownBy(
            () -> written(page, ',', LineEnd.LF, QueryValue.NULL, new QueryValue.Text("a" + text)))
        .hasMessageStartingWith("row 1, column second: ")
        .hasMessageContaining("U+" + code);
  }

  @Test
  void aPageThatWouldMarkEveryRowIsRefused() {
    assertThatThrownBy(() -> written("UTF-16", ',', LineEnd.LF)).hasMessageContaining("UTF-16BE");
  }
}
