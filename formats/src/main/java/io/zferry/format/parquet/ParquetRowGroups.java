package io.zferry.format.parquet;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.format.columnar.ColumnarFile;
import io.zferry.format.columnar.FileChecksums;
import io.zferry.format.columnar.Workspace;
import io.zferry.format.columnar.Zstandard;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;

/**
 * A Parquet file. Its pages are encoded here a batch at a time, and parquet-java writes their
 * headers, the row groups and the footer.
 */
public final class ParquetRowGroups implements ColumnarFile {
  private final ParquetFileWriter file;
  private final FileChecksums checksums;
  private final Workspace workspace;
  private final List<ColumnChunk> chunks = new ArrayList<>();

  public ParquetRowGroups(TableSchema schema, OutputStream out) throws IOException {
    checksums = new FileChecksums(schema);
    MessageType message = ParquetTypes.message(schema);
    List<ColumnDescriptor> leaves = message.getColumns();
    workspace = new Workspace(leaves.size(), new Zstandard());
    for (ColumnDescriptor leaf : leaves) {
      chunks.add(new ColumnChunk(leaf, workspace));
    }
    // The sizes serve HDFS padding and the statistics of text, and neither is written.
    file =
        new ParquetFileWriter(
            new StreamFile(checksums.watching(out)),
            message,
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            64,
            64,
            true);
    file.start();
  }

  @Override
  public int columns() {
    return chunks.size();
  }

  @Override
  public void append(StructColumn batch) {
    appendMembers(batch, Levels.ofRows(batch.size()), batch.size(), chunks.iterator());
  }

  private static void appendMembers(
      StructColumn struct, Levels levels, int rows, Iterator<ColumnChunk> leaves) {
    for (Column member : struct.fields()) {
      Levels own = levels.optional(member);
      if (member instanceof StructColumn inner) {
        appendMembers(inner.present(), own.present(), rows, leaves);
      } else if (member instanceof ListColumn list) {
        appendMembers(list.items(), own.repeated(list), rows, leaves);
      } else {
        leaves.next().append(member, own, rows);
      }
    }
  }

  @Override
  public long heldBytes() {
    long bytes = 0;
    for (ColumnChunk chunk : chunks) {
      bytes += chunk.heldBytes();
    }
    return bytes;
  }

  @Override
  public void flush(long rows) throws IOException {
    checksums.beginStripe();
    file.startBlock(rows);
    for (ColumnChunk chunk : chunks) {
      chunk.flush(file);
    }
    file.endBlock();
    checksums.endStripe(rows);
  }

  @Override
  public void finish() throws IOException {
    file.end(Map.of(FileChecksums.KEY, checksums.value()));
  }

  @Override
  public void release() {
    workspace.release();
  }
}
