package io.zferry.bqsh.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import io.zferry.cloud.storage.Bucket;
import io.zferry.decode.Reject;
import io.zferry.error.ZferryException;
import io.zferry.format.FileFormat;
import io.zferry.framing.Boundary;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.read.Dataset;
import io.zferry.read.Messages;
import io.zferry.read.Opener;
import io.zferry.read.Part;
import io.zferry.read.Range;
import io.zferry.read.RangeReader;
import io.zferry.read.RangeResult;
import io.zferry.read.RangeVerifier;
import io.zferry.read.ReadPlan;
import io.zferry.read.RejectsFile;
import io.zferry.read.RowSink;
import io.zferry.read.Source;
import io.zferry.read.Sources;
import io.zferry.run.stats.RunStats;
import io.zferry.stats.TableTotals;
import io.zferry.zos.network.Contents;
import io.zferry.zos.ship.Piece;
import io.zferry.zos.ship.Shipper;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicReference;

/** Decodes a dataset on this system. Each piece of it becomes one file, made in memory. */
final class HostDecoder {
  private static final int REJECT_BYTES = 4 << 20;

  private final Bucket bucket;
  private final OutputFolder folder;
  private final ReadPlan plan;
  private final FileFormat format;
  private final boolean compress;
  private final String name;
  private final Framing framing;

  // Kept for each piece, the columns' totals of a large dataset would fill the heap.
  private final AtomicReference<TableTotals> totals = new AtomicReference<>();

  private final SortedMap<String, Bucket.Stored> rejectFiles = new ConcurrentSkipListMap<>();

  private record Decoded(Part part, long records, RangeResult result, Bucket.Version file) {}

  HostDecoder(
      Bucket bucket,
      OutputFolder folder,
      ReadPlan plan,
      FileFormat format,
      boolean compress,
      String name) {

    this.bucket = bucket;
    this.folder = folder;
    this.plan = plan;
    this.format = format;
    this.compress = compress;
    this.name = name;
    framing = plan.options().get(ReadOption.FRAMING).orElseThrow();
  }

  Converted convert(Shipper shipper, io.zferry.zos.host.HostDataset dataset) throws IOException {
    List<Decoded> pieces =
        shipper.map(
            dataset,
            framing,
            piece -> {
              try {
                return decode(piece);
              } catch (IOException failed) {
                throw new UncheckedIOException(failed);
              }
            });
    Dataset whole =
        new Dataset(
            name,
            pieces.stream().map(Decoded::part).toList(),
            pieces.stream().mapToLong(Decoded::records).sum());
    List<RangeResult> results = new ArrayList<>(pieces.stream().map(Decoded::result).toList());
    results.set(0, results.get(0).withTables(List.of(requireNonNull(totals.get()))));
    RangeVerifier.Proved proved =
        RangeVerifier.of(
            plan,
            List.of(new Source(whole, framing)),
            results,
            (range, start) -> {
              throw new IllegalStateException(
                  "piece " + range.index() + " does not start with a record");
            });
    List<Bucket.Version> files = pieces.stream().map(Decoded::file).toList();
    RangeVerifier.ProvedSource read = proved.sources().get(0);
    return new Converted(
        new RunStats.Input(
            name,
            framing.spelling(),
            read.bytes(),
            read.records(),
            HexFormat.of().toHexDigits(read.crc32c())),
        proved.counts().rows(),
        files,
        joinRejects(),
        RunStats.Undecoded.of(proved.counts().undecoded()),
        proved.counts().controls(),
        proved.counts().shaped().filtered());
  }

  private Optional<String> joinRejects() {
    String joined = folder.scratch() + "rejects";
    return rejectFiles.isEmpty()
        ? Optional.empty()
        : Optional.of(bucket.join(List.copyOf(rejectFiles.values()), joined).version().uri());
  }

  private Decoded decode(Piece piece) throws IOException {
    int length = piece.bytes().limit();
    Part part = new Part(name, length, false, piece.crc32c());
    // What comes before the piece is never opened. It only gives the records their true offsets.
    Dataset dataset =
        new Dataset(
            name,
            piece.index() == 0
                ? List.of(part)
                : List.of(new Part("", piece.offset(), false, null), part),
            null);
    Opener opener =
        (path, position) ->
            new ByteArrayInputStream(
                piece.bytes().array(), (int) position, length - (int) position);
    Source source =
        piece.index() == 0 ? Sources.examine(plan, dataset, opener) : new Source(dataset, framing);
    Range range =
        new Range(
            piece.index(),
            0,
            piece.index(),
            piece.offset(),
            piece.offset(),
            piece.offset() + length);
    String number = String.format(Locale.ROOT, "%06d", piece.index());
    Contents file = new Contents(compress ? length / 3 : length + length / 8);
    Sink sink = new Sink(format.openPortable(plan.schemas().get(0), file, compress), piece, number);
    RangeResult result;
    try (sink) {
      result = RangeReader.read(plan, source, range, Boundary.at(piece.offset()), opener, sink);
    }
    if (result.end() == null) {
      Reject fault =
          requireNonNull(result.fault() != null ? result.fault() : result.counts().firstReject());
      throw ZferryException.data(Messages.of(source, fault.after(piece.earlierRecords())));
    }
    sink.storeRejects();
    String uri = folder.scratch() + number + "." + format.extension();
    totals.accumulateAndGet(
        result.counts().tables().get(0), (all, own) -> all == null ? own : all.plus(own));
    return new Decoded(
        part,
        piece.records(),
        result.withTables(List.of()),
        bucket.upload(uri, file.bytes()).version());
  }

  private final class Sink implements RowSink, Closeable {
    private final BatchWriter writer;
    private final Piece piece;
    private final String number;
    private final Contents rejects = new Contents(0);
    private int stored;

    Sink(BatchWriter writer, Piece piece, String number) {
      this.writer = writer;
      this.piece = piece;
      this.number = number;
    }

    @Override
    public void rows(int table, StructColumn rows) throws IOException {
      writer.write(rows);
    }

    @Override
    public void reject(Reject reject) throws IOException {
      rejects.writeBytes(
          (RejectsFile.line(name, reject.after(piece.earlierRecords())) + "\n").getBytes(UTF_8));
      if (rejects.size() > REJECT_BYTES) {
        storeRejects();
      }
    }

    void storeRejects() {
      if (rejects.size() > 0) {
        String uri =
            String.format(Locale.ROOT, "%srejects-%s-%06d", folder.scratch(), number, stored++);
        rejectFiles.put(uri, bucket.upload(uri, rejects.bytes()));
        rejects.reset();
      }
    }

    @Override
    public void close() throws IOException {
      writer.close();
    }
  }
}
