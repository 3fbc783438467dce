package io.zferry.input;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.format.FileFormat;
import io.zferry.layout.CodePage;
import io.zferry.options.WriteOptions;
import io.zferry.read.Archive;
import io.zferry.read.Dataset;
import io.zferry.read.FileCompression;
import io.zferry.read.Opener;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSource;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.TaggedIOException;

/** A file of rows, which is read from any position. */
public record RowFile(String name, FileEntry entry, Opener opener) {
  /** Each piece reads the file's footer again, so their number is bounded. */
  private static final int MOST_PIECES = 256;

  private static final Map<String, FileFormat> EXTENSIONS =
      Map.of(
          "orc",
          FileFormat.ORC,
          "parquet",
          FileFormat.PARQUET,
          "jsonl",
          FileFormat.JSONL,
          "ndjson",
          FileFormat.JSONL,
          "json",
          FileFormat.JSONL,
          "csv",
          FileFormat.CSV,
          "tsv",
          FileFormat.CSV,
          "txt",
          FileFormat.CSV);

  private interface Opening {
    RowSource open(int first, int end) throws IOException;
  }

  private record Piece(String name, long earlierRows, Opening opening, int first, int end)
      implements RowPiece {
    @Override
    public RowSource open() throws IOException {
      return opening.open(first, end);
    }
  }

  private record JsonPiece(RowFile file, CodePage page) implements RowPiece {
    @Override
    public String name() {
      return file.name;
    }

    @Override
    public long earlierRows() {
      return 0;
    }

    @Override
    public RowSource open() throws IOException {
      return openFor(new TableSchema(List.of()), WriteOptions.DEFAULTS);
    }

    @Override
    public RowSource openFor(TableSchema wanted, WriteOptions options) throws IOException {
      return new JsonRows(file, page, wanted, options);
    }
  }

  /** The file's pieces in order: at least one, so that the columns of an empty file are known. */
  public List<RowPiece> pieces(CsvForm form, int batchRows) throws IOException {
    FileFormat format = format();
    if (size() == FileEntry.UNKNOWN_SIZE
        && (format == FileFormat.ORC || format == FileFormat.PARQUET)) {
      throw ZferryException.setup(
          "%s has Content-Encoding: gzip, so its footer cannot be read. Upload it without that encoding.",
          name);
    }
    return switch (format) {
      case ORC ->
          pieces(
              OrcRows.stripeRows(this), (first, end) -> new OrcRows(this, first, end, batchRows));
      case PARQUET ->
          pieces(
              ParquetRows.groupRows(this),
              (first, end) -> new ParquetRows(this, first, end, batchRows));
      case JSONL -> List.of(new JsonPiece(this, form.page()));
      case CSV ->
          pieces(new long[0], (first, end) -> new ReadAhead(CsvRows.open(name, text(), form)));
    };
  }

  /** Whether its name or its first bytes show that it holds rows, and not mainframe records. */
  public boolean isRecognized() throws IOException {
    return format() == FileFormat.ORC
        || format() == FileFormat.PARQUET
        || name.matches("(?is).*\\.(csv|tsv|jsonl|ndjson|json)(\\.gz)?");
  }

  private List<RowPiece> pieces(long[] rows, Opening opening) {
    List<RowPiece> pieces = new ArrayList<>();
    int step = rows.length / MOST_PIECES + 1;
    long earlier = 0;
    for (int first = 0; first == 0 || first < rows.length; first += step) {
      int end = Math.min(rows.length, first + step);
      pieces.add(new Piece(name, earlier, opening, first, end));
      earlier += Arrays.stream(rows, first, end).sum();
    }
    return pieces;
  }

  /** The name's ending says what the file is, or else its first bytes do. */
  public FileFormat format() throws IOException {
    String start;
    try (InputStream in = opener.open(entry, 0)) {
      start = start(in);
    }
    if (start.equals("PK\3\4") || start.equals("\u00D0\u00CF\u0011\u00E0")) {
      throw ZferryException.setup(name + " is a workbook or a zip archive. Save its rows as CSV.");
    }
    try (InputStream in = Archive.refusing(name, text())) {
      start = start(in);
    }
    String bare = FileCompression.withoutExtension(entry.path()).toLowerCase(Locale.ROOT);
    FileFormat shown =
        start.startsWith("ORC")
            ? FileFormat.ORC
            : start.equals("PAR1")
                ? FileFormat.PARQUET
                : start.startsWith("{") ? FileFormat.JSONL : FileFormat.CSV;
    return EXTENSIONS.getOrDefault(bare.substring(bare.lastIndexOf('.') + 1), shown);
  }

  private static String start(InputStream in) throws IOException {
    return new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
  }

  /** The bytes of a text file, which may be compressed. */
  InputStream text() throws IOException {
    return Dataset.of(entry, opener).open(0, opener);
  }

  long size() {
    return entry.size();
  }

  /** The error for a file that a library cannot read. A file system's failure is not bad data. */
  ZferryException unreadable(String format, Exception cause) {
    for (Throwable inner = cause; inner != null; inner = inner.getCause()) {
      if (inner instanceof TaggedIOException tagged) {
        return Failure.of(Objects.requireNonNull(tagged.getCause())).toException().causedBy(cause);
      }
    }
    return ZferryException.within(cause)
        .orElseGet(
            () ->
                new ZferryException(
                    ZferryException.Kind.DATA,
                    name
                        + " cannot be read as "
                        + format
                        + ": "
                        + Objects.toString(cause.getMessage(), cause.toString()),
                    cause));
  }

  ZferryException unsupported(String column, String type) {
    return ZferryException.setup(
        "%s: the column %s has the type %s, which cannot be written to a COBOL field. Cast it in a query.",
        name, column, type);
  }

  /** Whole microseconds, the finest that a timestamp holds. */
  long micros(long nanos) {
    if (nanos % 1000 != 0) {
      throw ZferryException.data(
          name + " has a timestamp that is finer than a microsecond. Cast it in a query.");
    }
    return nanos / 1000;
  }
}
