package io.zferry.input;

import io.zferry.batch.StructColumn;
import io.zferry.format.columnar.FileChecksums;
import io.zferry.rows.RowSource;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Some row groups of a Parquet file. */
final class ParquetRows implements RowSource {
  private final RowFile file;
  private final ParquetFileReader reader;
  private final List<ParquetColumn> columns;
  private final List<ParquetLeaf> leaves;
  private final int end;
  private final int batchRows;
  private int group;
  private long left;

  ParquetRows(RowFile file, int first, int end, int batchRows) {
    this.file = file;
    this.end = end;
    this.batchRows = batchRows;
    group = first;
    CheckedStripes checked = new CheckedStripes(file);
    reader = open(file, checked);
    columns = ParquetColumn.of(reader.getFileMetaData().getSchema(), file);
    leaves = columns.stream().flatMap(ParquetColumn::leaves).toList();
    try {
      readChecksums(checked);
    } catch (IOException | RuntimeException failed) {
      throw file.unreadable("Parquet", failed);
    }
  }

  /**
   * A program that rewrites a file may copy its keys, but adds its own, or signs with another name.
   */
  private void readChecksums(CheckedStripes checked) throws IOException {
    Map<String, String> keys = reader.getFileMetaData().getKeyValueMetaData();
    String stated = keys.get(FileChecksums.KEY);
    if (stated != null
        && keys.size() == 1
        && String.valueOf(reader.getFileMetaData().getCreatedBy()).startsWith("parquet-mr")) {
      // The checksum has the columns' types, but not whether they can be NULL. In zferry's files
      // all can.
      if (reader.getFileMetaData().getSchema().getColumns().stream()
          .anyMatch(leaf -> !leaf.getPrimitiveType().isRepetition(Type.Repetition.OPTIONAL))) {
        throw CheckedStripes.damaged("its footer");
      }
      checked.expect(
          stated,
          schema(),
          reader.getRowGroups().stream()
              .map(
                  each ->
                      new CheckedStripes.Stripe(
                          each.getStartingPos(), each.getCompressedSize(), each.getRowCount()))
              .toList());
    }
  }

  static long[] groupRows(RowFile file) throws IOException {
    try (ParquetFileReader reader = open(file, new CheckedStripes(file))) {
      return reader.getRowGroups().stream().mapToLong(BlockMetaData::getRowCount).toArray();
    }
  }

  private static ParquetFileReader open(RowFile file, CheckedStripes checked) {
    try {
      return ParquetFileReader.open(
          new Input(file, checked),
          ParquetReadOptions.builder(new PlainParquetConfiguration())
              .usePageChecksumVerification()
              // The usual factory would first parse Hadoop's XML files.
              .withCodecFactory(new CodecFactory(new Configuration(false), 0))
              .build());
    } catch (IOException | RuntimeException failed) {
      throw file.unreadable("Parquet", failed);
    }
  }

  @Override
  public TableSchema schema() {
    return new TableSchema(ParquetColumn.specs(columns));
  }

  @Override
  public @Nullable StructColumn next() {
    try {
      while (left == 0 && group < end) {
        startGroup();
      }
      int rows = (int) Math.min(left, batchRows);
      left -= rows;
      return rows == 0 ? null : ParquetColumn.read(columns, rows);
    } catch (IOException | RuntimeException failed) {
      throw file.unreadable("Parquet", failed);
    }
  }

  private void startGroup() throws IOException {
    left = reader.getRowGroups().get(group).getRowCount();
    if (left > 0) {
      leaves.forEach(ParquetLeaf::end);
      PageReadStore pages = reader.readRowGroup(group);
      for (ParquetLeaf leaf : leaves) {
        leaf.start(pages);
      }
    }
    group++;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private record Input(RowFile file, CheckedStripes in) implements InputFile {
    @Override
    public long getLength() {
      return file.size();
    }

    @Override
    public SeekableInputStream newStream() {

      return new DelegatingSeekableInputStream(in) {
        @Override
        public long getPos() {
          return in.getPos();
        }

        @Override
        public void seek(long to) throws IOException {
          in.seek(to);
        }
      };
    }

    @Override
    public String toString() {
      return "it";
    }
  }
}
