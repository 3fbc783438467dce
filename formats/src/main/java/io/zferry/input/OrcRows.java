package io.zferry.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.StructColumn;
import io.zferry.format.columnar.FileChecksums;
import io.zferry.rows.RowSource;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Some stripes of an ORC file. */
final class OrcRows implements RowSource {
  private final RowFile file;
  private final Reader reader;
  private final RecordReader rows;
  private final VectorizedRowBatch batch;
  private final List<OrcVector> columns;

  OrcRows(RowFile file, int first, int end, int batchRows) {
    this.file = file;
    try {
      CheckedStripes checked = new CheckedStripes(file);
      reader = open(file, checked);
      TypeDescription root = reader.getSchema();
      if (root.getCategory() != TypeDescription.Category.STRUCT) {
        throw file.unsupported("at the root", root.toString());
      }
      batch = root.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, batchRows);
      columns = OrcVector.members(root, file);
      readChecksums(checked);
      List<StripeInformation> stripes = reader.getStripes().subList(first, end);
      long from = stripes.isEmpty() ? 0 : stripes.get(0).getOffset();
      rows =
          reader.rows(
              reader
                  .options()
                  .range(from, stripes.stream().mapToLong(StripeInformation::getLength).sum()));
    } catch (IOException | RuntimeException failed) {
      throw file.unreadable("ORC", failed);
    }
  }

  private void readChecksums(CheckedStripes checked) throws IOException {
    if (reader.hasMetadataValue(FileChecksums.KEY)) {
      checked.expect(
          UTF_8.decode(reader.getMetadataValue(FileChecksums.KEY)).toString(),
          schema(),
          reader.getStripes().stream()
              .map(
                  each ->
                      new CheckedStripes.Stripe(
                          each.getOffset(), each.getLength(), each.getNumberOfRows()))
              .toList());
    }
  }

  static long[] stripeRows(RowFile file) {
    try (Reader reader = open(file, new CheckedStripes(file))) {
      return reader.getStripes().stream().mapToLong(StripeInformation::getNumberOfRows).toArray();
    } catch (IOException | RuntimeException failed) {
      throw file.unreadable("ORC", failed);
    }
  }

  private static Reader open(RowFile file, CheckedStripes checked) throws IOException {
    if (file.size() == 0) {
      throw new IOException("it is empty");
    }
    RawLocalFileSystem oneFile =
        new RawLocalFileSystem() {
          @Override
          public FSDataInputStream open(Path unused) {
            return new FSDataInputStream(checked);
          }
        };
    return OrcFile.createReader(
        new Path("file"),
        OrcFile.readerOptions(new Configuration(false))
            .filesystem(oneFile)
            .maxLength(file.size())
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }

  @Override
  public TableSchema schema() {
    return new TableSchema(columns.stream().map(OrcVector::spec).toList());
  }

  @Override
  public @Nullable StructColumn next() {
    try {
      return rows.nextBatch(batch) ? OrcVector.struct(columns, batch.cols, batch.size) : null;
    } catch (IOException | RuntimeException failed) {
      throw file.unreadable("ORC", failed);
    }
  }

  @Override
  public void close() throws IOException {
    try (reader) {
      rows.close();
    }
  }
}
