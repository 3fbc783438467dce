package io.zferry.format;

import static io.zferry.format.FormatTester.field;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.batch.BatchWriter;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
  private static final TableSchema SCHEMA =
      new TableSchema(
          List.of(
              field("n", ColumnType.decimal(12, 10)),
              field("t", ColumnType.TEXT),
              field("s", ColumnType.TIMESTAMP),
              field("l", ColumnType.list(List.of(field("b", ColumnType.BYTES)), 2))));
  private static final List<?> ROWS =
      List.of(
          List.of(
              new BigDecimal("-0.0000000010"),
              "",
              LocalDateTime.of(2024, 1, 2, 3, 4),
              List.of(List.of(ByteBuffer.wrap(new byte[] {-1})))),
          Arrays.asList(null, null, null, null));

  @Test
  void jsonHasExactNumbersAndExplicitNulls() throws IOException {
    assertThat(text(FileFormat.JSONL, SCHEMA, ROWS))
        .isEqualTo(
            """
        {"n":-0.0000000010,"t":"","s":"2024-01-02T03:04:00","l":[{"b":"/w=="}]}
        {"n":null,"t":null,"s":null,"l":null}
        """);
  }

  @Test
  void jsonEscapesWhatSomeReadersTakeForALineEnd() throws IOException {
    assertThat(
            text(
                FileFormat.JSONL,
                FormatTester.table(ColumnType.TEXT),
                List.of(List.of("é\u0085\u2028\n"))))
        .isEqualTo("{\"v\":\"é\\u0085\\u2028\\n\"}\n");
  }

  @Test
  void csvTellsNullFromTheEmptyString() throws IOException {
    assertThat(text(FileFormat.CSV, SCHEMA, ROWS))
        .isEqualTo(
            """
        n,t,s,l\r
        -0.0000000010,"",2024-01-02T03:04:00,"[{""b"":""/w==""}]"\r
        ,,,\r
        """);
  }

  @Test
  void csvWithNoRowsHasItsHeader() throws IOException {
    assertThat(text(FileFormat.CSV, SCHEMA, List.of())).isEqualTo("n,t,s,l\r\n");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "=1+1, '=1+1",
        "@A1, '@A1",
        "+A1, '+A1",
        "-2-3, '-2-3",
        "\" =1\", ' =1",
        "'=1, ''=1",
        "'-5, ''-5",
        "-12.50, -12.50",
        "+44, +44",
        "-, -",
        "'tis, 'tis",
        "A=B, A=B"
      })
  void csvGuardsFormulasInAWayThatCanBeUndone(String value, String cell) throws IOException {
    assertThat(text(FileFormat.CSV, FormatTester.table(ColumnType.TEXT), List.of(List.of(value))))
        .isEqualTo("v\r\n" + cell + "\r\n");
    assertThat(cell.replaceFirst("^'('*\\s*[=+@-])", "$1")).isEqualTo(value);
  }

  private static String text(FileFormat format, TableSchema schema, List<?> rows)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (BatchWriter writer = format.open(schema, out)) {
      writer.write(Batches.of(schema, rows));
    }
    return out.toString(UTF_8);
  }

  @Test
  void findsEachCharacterThatNeedsQuotingAtEachPlaceInAWord() throws IOException {
    Map<String, String> escapes =
        Map.of(
            "\"", "\\\"", "\\", "\\\\", "\1", "\\u0001", "\r", "\\r", "\u009F", "\\u009F", "\u2029",
            "\\u2029");
    for (String odd : List.of("\"", "\\", "\1", "\r", "\u009F", "\u2029", ",", "£", "€")) {
      for (int at = 0; at < 18; at++) {
        String before = "a".repeat(at);
        List<?> rows = List.of(List.of(before + odd + "z" + odd));
        String escaped = escapes.getOrDefault(odd, odd);
        String doubled = odd.replace("\"", "\"\"");
        String quote = "\",\r".contains(odd) ? "\"" : "";
        assertThat(text(FileFormat.JSONL, FormatTester.table(ColumnType.TEXT), rows))
            .isEqualTo("{\"v\":\"" + before + escaped + "z" + escaped + "\"}\n");
        assertThat(text(FileFormat.CSV, FormatTester.table(ColumnType.TEXT), rows))
            .isEqualTo("v\r\n" + quote + before + doubled + "z" + doubled + quote + "\r\n");
      }
    }
  }
}
