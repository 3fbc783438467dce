package io.zferry.format;

import io.zferry.batch.BatchWriter;
import io.zferry.format.columnar.Deflate;
import io.zferry.format.columnar.Zstandard;
import io.zferry.format.orc.OrcStripes;
import io.zferry.format.parquet.ParquetRowGroups;
import io.zferry.schema.TableSchema;
import io.zferry.text.JsonLinesWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/** The kinds of file that batches are written to. Each loads only its own libraries. */
public enum FileFormat {
  ORC,
  PARQUET,
  JSONL,
  CSV;

  /** The end of a file's name, with no dot. */
  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Starts a file. The writer does its own buffering, and closes the stream when it is closed. */
  public BatchWriter open(TableSchema schema, OutputStream out) throws IOException {
    return switch (this) {
      case ORC -> new ColumnarWriter(new OrcStripes(schema, out, new Zstandard()), out);
      case PARQUET -> new ColumnarWriter(new ParquetRowGroups(schema, out), out);
      case JSONL -> new JsonLinesWriter(schema, out);
      case CSV -> new CsvFileWriter(schema, out);
    };
  }

  /**
   * As {@link #open}, for a system with no native libraries: ORC has ZLIB, and there is no Parquet.
   */
  public BatchWriter openPortable(TableSchema schema, OutputStream out, boolean compress)
      throws IOException {
    return switch (this) {
      case ORC -> new ColumnarWriter(new OrcStripes(schema, out, new Deflate(compress)), out);
      case PARQUET -> throw new IllegalStateException("Parquet needs a native library");
      case JSONL, CSV -> open(schema, out);
    };
  }
}
