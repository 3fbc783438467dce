package io.zferry.warehouse;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import io.zferry.files.FileStores;
import io.zferry.format.FileFormat;
import io.zferry.schema.TableSchema;
import io.zferry.stats.StatsCollector;
import java.io.Closeable;
import java.io.IOException;

/** Writes batches to a scratch file, and keeps the totals that its load is reconciled with. */
public final class FlatFileWriter implements Closeable {
  private final String path;
  private final TableSchema schema;
  private final StatsCollector totals;
  private final BatchWriter writer;

  /** Creates the file. {@code stem} is its path without the format's extension. */
  public FlatFileWriter(String stem, FileFormat format, TableSchema schema) throws IOException {
    this.schema = schema;
    path = stem + "." + format.extension();
    totals = new StatsCollector(schema);
    writer = format.open(schema, FileStores.create(path));
  }

  public void write(StructColumn rows) throws IOException {
    totals.add(rows);
    writer.write(rows);
  }

  /** Describes the rows written so far. They can be read once this writer is closed. */
  public FlatFile file() {
    return new FlatFile(path, schema, totals.totals());
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
