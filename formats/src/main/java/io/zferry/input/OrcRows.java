package io.zferry.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.StructColumn;
import io.zferry.format.columnar.FileChecksums;
import io.zferry.rows.RowSource;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.DataReader;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.DataReaderProperties;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.RecordReaderUtils;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.TypeReader;
import org.jspecify.annotations.Nullable;

/** Some stripes of an ORC file. */
final class OrcRows implements RowSource {
  private static final Path NAME = new Path("file");
  private static final int MOST_BYTES_A_READ = 1 << 30;

  private final RowFile file;
  private final ReaderImpl reader;
  private final DataReader data;
  private final StripePlanner planner;
  private final OrcStructReader root;
  private final Iterator<StripeInformation> stripes;
  private final int batchRows;
  private long rowsLeft;

  OrcRows(RowFile file, int first, int end, int batchRows) {
    this.file = file;
    this.batchRows = batchRows;
    try {
      CheckedStripes checked = new CheckedStripes(file);
      reader = open(file, checked);
      TypeDescription type = reader.getSchema();
      if (type.getCategory() != TypeDescription.Category.STRUCT) {
        throw file.unsupported("at the root", type.toString());
      }
      root =
          new OrcStructReader(
              type,
              file,
              new TreeReaderFactory.ReaderContext()
                  .setSchemaEvolution(new SchemaEvolution(type, null, reader.options()))
                  .fileFormat(reader.getFileVersion())
                  .useUTCTimestamp(true)
                  .setProlepticGregorian(reader.writerUsedProlepticGregorian(), true)
                  .setEncryption(reader.getEncryption()));
      readChecksums(checked);
      stripes = reader.getStripes().subList(first, end).iterator();
      data =
          RecordReaderUtils.createDefaultDataReader(
              DataReaderProperties.builder()
                  .withCompression(
                      InStream.options()
                          .withCodec(OrcCodecPool.getCodec(reader.getCompressionKind()))
                          .withBufferSize(reader.getCompressionSize()))
                  .withFile(new FSDataInputStream(checked))
                  .withFileSystem(new RawLocalFileSystem())
                  .withPath(NAME)
                  .withMaxDiskRangeChunkLimit(MOST_BYTES_A_READ)
                  .build());
      planner =
          new StripePlanner(
              type,
              reader.getEncryption(),
              data,
              reader.getWriterVersion(),
              true,
              MOST_BYTES_A_READ);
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

  private static ReaderImpl open(RowFile file, CheckedStripes checked) throws IOException {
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
    return new ReaderImpl(
        NAME,
        OrcFile.readerOptions(new Configuration(false)).filesystem(oneFile).maxLength(file.size()));
  }

  @Override
  public TableSchema schema() {
    return new TableSchema(root.type().fields());
  }

  @Override
  public @Nullable StructColumn next() {
    try {
      while (rowsLeft == 0 && stripes.hasNext()) {
        start(stripes.next());
      }
      int count = (int) Math.min(rowsLeft, batchRows);
      rowsLeft -= count;
      return count == 0 ? null : new StructColumn(root.read(count).fields(), count);
    } catch (IOException | RuntimeException failed) {
      throw file.unreadable("ORC", failed);
    }
  }

  private void start(StripeInformation stripe) throws IOException {
    if (LongStream.of(
                stripe.getOffset(),
                stripe.getIndexLength(),
                stripe.getDataLength(),
                stripe.getFooterLength(),
                stripe.getOffset() + stripe.getLength())
            .anyMatch(bytes -> bytes < 0 || bytes > file.size())
        || stripe.getNumberOfRows() < 0) {
      throw new IOException("a stripe lies outside the file");
    }
    boolean[] everyColumn = new boolean[reader.getSchema().getMaximumId() + 1];
    Arrays.fill(everyColumn, true);
    planner.parseStripe(stripe, everyColumn).readData(null, null, false, TypeReader.ReadPhase.ALL);
    root.start(planner);
    rowsLeft = stripe.getNumberOfRows();
  }

  @Override
  public void close() throws IOException {
    try (reader) {
      data.close();
    }
  }
}
