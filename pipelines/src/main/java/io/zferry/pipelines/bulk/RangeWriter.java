package io.zferry.pipelines.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import io.zferry.decode.Reject;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.framing.Boundary;
import io.zferry.read.Counts;
import io.zferry.read.Opener;
import io.zferry.read.Range;
import io.zferry.read.RangeReader;
import io.zferry.read.RangeResult;
import io.zferry.read.RejectsFile;
import io.zferry.read.RowSink;
import io.zferry.read.Source;
import io.zferry.schema.TableSchema;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.commons.io.IOExceptionList;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes the ranges of one task into files whose names no other attempt has. */
public final class RangeWriter implements RowSink, Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(RangeWriter.class);
  private static final LongAdder BYTES_READ = new LongAdder();
  private final Conversion conversion;
  private final String prefix;
  private final List<TableSchema> schemas;
  private final Map<Integer, BatchWriter> writers = new TreeMap<>();
  private final Map<Integer, String> files = new TreeMap<>();
  private String source = "";
  private @Nullable OutputStream rejects;

  private RangeWriter(Conversion conversion, Range first) {
    this.conversion = conversion;
    prefix = conversion.scratch() + "/" + first.index() + "-" + UUID.randomUUID();
    schemas = conversion.plan().schemas();
  }

  /** The bytes read so far in this process, for a progress bar. Metrics move range by range. */
  public static long bytesReadHere() {
    return BYTES_READ.sum();
  }

  /**
   * Decodes ranges from where they seem to start. If that fails, {@link VerifiedOutput} reads them
   * again from where they do start, and reports what it meets then.
   */
  public static List<WrittenRange> attempt(Conversion conversion, List<Range> ranges) {
    try {
      List<WrittenRange> written = write(conversion, ranges, null);
      written.forEach(
          range -> Metrics.counter(RangeWriter.class, "bytesRead").inc(range.result().bytes()));
      return written;
    } catch (IOException | UncheckedIOException | ZferryException failed) {
      // A data error's message quotes a record, which must not reach the log.
      boolean quotes = Failure.of(failed).kind() == ZferryException.Kind.DATA;
      LOG.warn(
          "Range {} failed, and will be read again.",
          ranges.get(0).index(),
          quotes ? null : failed);
      long now = System.currentTimeMillis();
      return ranges.stream()
          .map(range -> new WrittenRange(RangeResult.unread(range), Map.of(), null, now, now))
          .toList();
    }
  }

  /** The last range reports the files and the totals of them all. */
  static List<WrittenRange> write(
      Conversion conversion, List<Range> ranges, @Nullable Boundary known) throws IOException {
    long started = System.currentTimeMillis();
    List<WrittenRange> written = new ArrayList<>();
    try (RangeWriter writer = new RangeWriter(conversion, ranges.get(0))) {
      RangeResult result = writer.read(ranges.get(0), known);
      Counts all = result.counts();
      for (Range next : ranges.subList(1, ranges.size())) {
        written.add(
            new WrittenRange(result.withTables(List.of()), Map.of(), null, started, started));
        result = writer.read(next, null);
        all = all.plus(result.counts());
      }
      String rejects = writer.rejects == null ? null : writer.rejectsFile();
      written.add(
          new WrittenRange(
              result.withTables(all.tables()),
              writer.files,
              rejects,
              started,
              System.currentTimeMillis()));
    }
    return written;
  }

  private RangeResult read(Range range, @Nullable Boundary known) throws IOException {
    Source read = conversion.sources().get(range.source());
    source = read.name();
    return RangeReader.read(conversion.plan(), read, range, known, Opener.FILES, this);
  }

  private String rejectsFile() {
    return prefix + ".rejects";
  }

  @Override
  public void rows(int table, StructColumn rows) throws IOException {
    BatchWriter writer = writers.get(table);
    if (writer == null) {
      String file = prefix + "-" + table + "." + conversion.format().extension();
      writer = conversion.format().open(schemas.get(table), FileStores.create(file));
      writers.put(table, writer);
      files.put(table, file);
    }
    writer.write(rows);
  }

  @Override
  public void reject(Reject reject) throws IOException {
    if (rejects == null) {
      rejects = new BufferedOutputStream(FileStores.create(rejectsFile()));
    }
    rejects.write(RejectsFile.line(source, reject).getBytes(UTF_8));
    rejects.write('\n');
  }

  @Override
  public void progress(long bytes) {
    BYTES_READ.add(bytes);
  }

  @Override
  public void close() throws IOException {
    List<Closeable> open = new ArrayList<>(writers.values());
    open.add(rejects);
    try {
      IOUtils.close(open.toArray(Closeable[]::new));
    } catch (IOExceptionList all) {
      throw new IOException(
          ExceptionUtils.getRootCause(all).getMessage() + " in " + conversion.scratch(), all);
    }
  }
}
