package io.zferry.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.run.table.QueryValue;
import io.zferry.warehouse.QueryPrinter.Format;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueryPrinterTest {
  private static String printed(Format format) {
    StringBuilder text = new StringBuilder();
    QueryPrinter printer = new QueryPrinter(format, text);
    QueryValue nested =
        new QueryValue.Items(List.of(new QueryValue.Bool(true), QueryValue.of(Double.NaN)));
    printer.columns(List.of("n", "text", "n"));
    printer.row(
        List.of(QueryValue.of(new BigDecimal("-1E-8")), new QueryValue.Text("a\n\033,"), nested));
    printer.row(List.of(QueryValue.NULL, new QueryValue.Text(""), new QueryValue.Text("=1+1")));
    printer.row(List.of(QueryValue.of(BigDecimal.TEN), new QueryValue.Text("口座"), QueryValue.NULL));
    printer.finish();
    return text.toString();
  }

  @Test
  void aTableAlignsNumbersRightAndEscapesControlCharacters() {
    assertThat(printed(Format.TABLE))
        .isEqualTo(
            """
                      n  text        n
            -----------  ----------  ------------
            -0.00000001  a\\n\\u001b,  [true,"NaN"]
                   NULL              =1+1
                     10  口座        NULL
            """);
  }

  @Test
  void jsonKeepsEveryDigitAndEveryColumn() {
    assertThat(printed(Format.JSONL))
        .startsWith("{\"n\":-0.00000001,\"text\":\"a\\n\\u001b,\",\"n_2\":[true,\"NaN\"]}\n");
  }
}
