package io.zferry.input;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.StructColumn;
import io.zferry.error.ZferryException;
import io.zferry.format.SpreadsheetText;
import io.zferry.options.DecimalMark;
import io.zferry.options.WriteOptions;
import io.zferry.rows.RowSource;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file as programs and spreadsheets save it. Every column is text. An empty cell is NULL, and
 * {@code ""} is the empty string. Titles above the header are passed over. So are empty rows,
 * except in a file of one column, where that is how NULL is written.
 */
public final class CsvRows implements RowSource {
  private static final int SAMPLE = 1 << 19;
  private static final int BATCH_ROWS = 1024;
  private static final int BATCH_CHARACTERS = 1 << 22;

  private final String name;
  private final CsvForm form;
  private final CsvShape shape;
  private final CsvReader<CsvCells> reader;
  private final Iterator<CsvCells> rows;
  private final QuoteCounter text;

  /** The cells that have a column. Spreadsheets save empty ones at either side. */
  private final int[] kept;

  private final TableSchema schema;
  private final ColumnBuilder batch;

  /** Leading spaces are data, unless the header shows that they only follow the delimiter. */
  private final boolean[] spaced;

  private final ColumnBuilder[] columns;
  private final long firstLine;
  private long line;
  private long emptyRows;

  private CsvRows(String name, CsvForm form, CsvShape shape, long firstLine, Reader in) {
    this.firstLine = firstLine;
    this.name = name;
    this.form = form;
    this.shape = shape;
    text = new QuoteCounter(in, shape.delimiter());
    reader = CsvCells.reader(text, shape.delimiter());
    rows = reader.iterator();
    List<String> header = shape.first().cells();
    kept =
        IntStream.range(0, header.size())
            .filter(i -> !hasHeader() || !header.get(i).isBlank())
            .toArray();
    schema =
        new TableSchema(
            Arrays.stream(kept)
                .mapToObj(
                    i ->
                        hasHeader()
                            ? SpreadsheetText.unguarded(header.get(i)).strip()
                            : "column" + (i + 1))
                .map(column -> new ColumnSpec(column, ColumnType.TEXT, ""))
                .toList());
    batch = new ColumnBuilder(ColumnType.struct(schema.columns()));
    columns = batch.members().toArray(ColumnBuilder[]::new);
    spaced = new boolean[header.size()];
    for (int i = 0; i < spaced.length; i++) {
      spaced[i] = hasHeader() && header.get(i).startsWith(" ");
    }
  }

  /** Finds the delimiter and the header. Closing the rows closes the stream. */
  public static CsvRows open(String name, InputStream in, CsvForm form) throws IOException {
    BufferedReader text = TextFiles.open(in, form.page());
    text.mark(SAMPLE);
    CharBuffer sample = CharBuffer.allocate(SAMPLE);
    try {
      for (int read = 0; read >= 0 && sample.hasRemaining(); ) {
        read = text.read(sample);
      }
    } catch (CharacterCodingException wrong) {
      throw TextFiles.notText(name, form.page());
    }
    text.reset();
    CsvShape shape =
        CsvShape.of(sample.flip().toString(), form)
            .orElseThrow(() -> ZferryException.data(name + " has no rows and no header"));
    if (form.header() == CsvForm.Header.FIND && !form.names().isEmpty() && shape.known() == 0) {
      throw ZferryException.setup(
          "%s has no header with names such as %s, separated by commas, semicolons, tabs or bars. With %s, set %s or %s",
          name,
          form.names().get(form.names().size() - 1),
          option("by-position"),
          option("csv-header", "first"),
          option("csv-header", "none"));
    }
    if (shape.dataAbove() > 0) {
      throw ZferryException.data(
          "%s, line %s: this row looks like data or a header, but the header seems to be below it, in line %s. Put the header first, or set %s or %s",
          name,
          shape.dataAbove(),
          shape.first().line(),
          option("csv-header", "first"),
          option("csv-header", "none"));
    }
    if (shape.firstIsData()) {
      throw ZferryException.data(
          "%s, line %s: this row should be the header, but it looks like data. Add a header, or set %s if there is none, or %s if this is one",
          name, shape.first().line(), option("csv-header", "none"), option("csv-header", "first"));
    }
    long top = sample.toString().startsWith("sep=") ? 2 : 1;
    return new CsvRows(
        name,
        form,
        shape,
        form.header() == CsvForm.Header.NONE ? top : shape.first().line() + 1,
        text);
  }

  private boolean hasHeader() {
    return form.header() != CsvForm.Header.NONE;
  }

  /** The header's line, if it could just as well be a row of data, as in a file of only text. */
  public OptionalLong guessedHeaderLine() {
    return shape.guessed() ? OptionalLong.of(shape.first().line()) : OptionalLong.empty();
  }

  /** A decimal comma goes with any delimiter but the comma. */
  public DecimalMark decimalMark() {
    return shape.delimiter() == ',' ? DecimalMark.USUALLY_POINT : DecimalMark.UNKNOWN;
  }

  @Override
  public WriteOptions adapt(WriteOptions options) {
    return options.forCsv(decimalMark());
  }

  @Override
  public TableSchema schema() {
    return schema;
  }

  @Override
  public @Nullable StructColumn next() throws IOException {
    long full = text.characters() + BATCH_CHARACTERS;
    try {
      while (batch.size() < BATCH_ROWS
          && (batch.size() == 0 || text.characters() < full)
          && rows.hasNext()) {
        CsvCells row = rows.next();
        line = row.line();
        if (line < firstLine) {
          continue;
        }
        if (row.size() == 0 && columns.length == 1) {
          columns[0].addNull();
          batch.endStruct();
        } else if (columns.length > 1 && isEmpty(row)) {
          emptyRows += Math.max(1, row.size()) >= columns.length ? 1 : 0;
        } else {
          add(row);
        }
      }
    } catch (UncheckedIOException failed) {
      if (failed.getCause() instanceof CharacterCodingException) {
        throw TextFiles.notText(name, form.page());
      }
      throw new IOException(name + ": " + requireNonNull(failed.getCause()).getMessage(), failed);
    } catch (CsvParseException wrong) {
      throw ZferryException.data(
          name
              + ", after line "
              + line
              + ": "
              + Objects.requireNonNullElse(wrong.getCause(), wrong).getMessage());
    }
    if (text.endedInQuotes() && !rows.hasNext()) {
      throw fault("a quote is never closed");
    }
    return batch.size() == 0 ? null : (StructColumn) batch.build();
  }

  /** A record of spaces is saved as {@code ""}, which is a value unless every cell gets quotes. */
  private boolean isEmpty(CsvCells row) {
    return row.isBlank()
        && (shape.first().quoted() || IntStream.range(0, row.size()).noneMatch(row::isQuoted));
  }

  @Override
  public long emptyRows() {
    return emptyRows;
  }

  private void add(CsvCells row) {
    if (row.size() <= kept[kept.length - 1]) {
      throw fault(
          "the row has "
              + row.size()
              + " cells, but there are "
              + kept.length
              + " columns"
              + (text.endedInQuotes() ? ". A quote is never closed" : ""));
    }
    if (hasHeader() && kept.length > 1 && row.isSameAs(shape.first().cells())) {
      throw fault("the header is repeated here. Remove it, or supply each file separately");
    }
    int column = 0;
    for (int i = 0; i < row.size(); i++) {
      if (column < kept.length && kept[column] == i) {
        row.addTo(columns[column++], i, spaced[i]);
      } else if (!row.isBlank(i)) {
        throw fault(
            "cell "
                + (i + 1)
                + " has no column in the header. Does a value hold a "
                + (shape.delimiter() == '\t' ? "tab" : "'" + shape.delimiter() + "'")
                + " with no quotes around it?");
      }
    }
    batch.endStruct();
  }

  private ZferryException fault(String reason) {
    return ZferryException.data(name + ", line " + line + ": " + reason);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
