package io.zferry.warehouse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.zferry.error.ZferryException;
import io.zferry.format.SpreadsheetText;
import io.zferry.layout.CodePage;
import io.zferry.print.TextEncoder;
import io.zferry.run.table.QueryJson;
import io.zferry.run.table.QueryResults;
import io.zferry.run.table.QueryValue;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query's result as delimited text. NULL is an empty field, and empty text a quoted one. */
public final class DelimitedWriter implements QueryResults {
  /** What ends a row. In EBCDIC, LF is X'25' and NL is X'15'. */
  public enum LineEnd {
    LF("\n"),
    CRLF("\r\n"),
    NL("\u0085");

    private final String text;

    LineEnd(String text) {
      this.text = text;
    }
  }

  /**
   * How the text looks.
   *
   * @param guarded whether text that a spreadsheet would run gets an apostrophe before it
   */
  public record Style(
      CodePage page, char delimiter, LineEnd lineEnd, boolean header, boolean guarded) {
    public Style {
      if ("\"\r\n\u0085".indexOf(delimiter) >= 0) {
        throw ZferryException.setup("the delimiter cannot be a quotation mark or a line end.");
      }
    }
  }

  private static final QuoteStrategy QUOTES =
      new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int field) {
          return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
          return value.indexOf('\u0085') >= 0;
        }
      };

  private final Style style;
  private final OutputStream out;
  private final TextEncoder encoder;
  private final StringWriter line = new StringWriter();
  private final CsvWriter csv;
  private List<String> names = List.of();
  private long row;

  public DelimitedWriter(Style style, OutputStream out) {
    this.style = style;
    this.out = out;
    encoder = new TextEncoder(style.page());
    encode(style.delimiter() + style.lineEnd().text, "the delimiter and line end");
    csv =
        CsvWriter.builder()
            .fieldSeparator(style.delimiter())
            // No line is a comment, but the library wants a mark that is not the delimiter.
            .commentCharacter(style.delimiter() == '\0' ? '#' : '\0')
            .quoteStrategy(QUOTES)
            .lineDelimiter(LineDelimiter.LF)
            .bufferSize(0)
            .build(line);
  }

  @Override
  public void columns(List<String> columns) {
    names = columns;
    if (style.header()) {
      write(columns.stream().<QueryValue>map(QueryValue.Text::new).toList());
    }
  }

  @Override
  public void row(List<QueryValue> values) {
    row++;
    write(values);
  }

  private void write(List<QueryValue> values) {
    List<@Nullable String> fields = new ArrayList<>(values.size());
    values.forEach(value -> fields.add(field(value)));
    StringBuffer text = line.getBuffer();
    text.setLength(0);
    csv.writeRecord(fields);
    text.setLength(text.length() - 1);
    try {
      out.write(encoder.encode(text.append(style.lineEnd().text).toString()));
    } catch (TextEncoder.Unmappable lacking) {
      String place = row == 0 ? "the header" : "row " + row;
      for (int i = 0; i < fields.size(); i++) {
        encode(Objects.requireNonNullElse(fields.get(i), ""), place + ", column " + names.get(i));
      }
      throw ZferryException.data(place + ": " + lacking.getMessage() + ".");
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private void encode(String text, String place) {
    try {
      encoder.encode(text);
    } catch (TextEncoder.Unmappable lacking) {
      throw ZferryException.data(place + ": " + lacking.getMessage() + ".");
    }
  }

  private @Nullable String field(QueryValue value) {
    if (value instanceof QueryValue.Text text) {
      return style.guarded() ? SpreadsheetText.guarded(text.text()) : text.text();
    }
    return value instanceof QueryValue.Null ? null : QueryJson.of(value);
  }
}
