package io.zferry.zos.ship;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.zferry.cloud.Backoff;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import io.zferry.options.Framing;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.manifest.RawDataset;
import io.zferry.run.manifest.Staging;
import io.zferry.zos.host.HostDataset;
import io.zferry.zos.host.Spool;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads a dataset once, on the caller's thread, while other threads work on its pieces. */
public final class Shipper {
  public static final int USUAL_PART_SIZE = 16 << 20;

  private static final Duration TIME_TO_END = Duration.ofSeconds(5);

  // Most datasets are far smaller than a part.
  private static final int FIRST_BUFFER = 256 << 10;

  private final Bucket bucket;
  private final Spool spool;
  private final int partSize;
  private final int threads;
  private final boolean gzip;

  /** Uses fewer threads than asked where half the heap would not hold their buffers. */
  public Shipper(Bucket bucket, Spool spool, int partSize, int threads, boolean gzip) {
    this.bucket = bucket;
    this.spool = spool;
    this.partSize = partSize;
    this.gzip = gzip;
    long room = Runtime.getRuntime().maxMemory() / 2 - partSize;
    this.threads = (int) Math.min(threads, room / ((gzip ? 3L : 1L) * partSize));
    if (this.threads < 1) {
      throw ZferryException.setup(
          "Parts of " + partSize + " bytes do not fit the heap. Lower PART-SIZE, or raise -Xmx.");
    }
  }

  /**
   * Ships every record.
   *
   * @param firstLook sees the first piece, and may refuse it, before anything is sent
   * @param masked whether the parts are deleted again if a later record is refused. That record
   *     puts the masking of the others in doubt
   */
  RawDataset ship(
      HostDataset dataset,
      Framing framing,
      Staging staging,
      LoadTarget target,
      Consumer<ByteBuffer> firstLook,
      boolean masked) {
    PartStore store = new PartStore(bucket);
    Parts parts = new Parts(store, staging.raw(target), staging.pieces(target), gzip);
    RecordFramer framer = new RecordFramer(dataset, framing);
    try {
      distribute(framer, firstLook, parts::add);
    } catch (ZferryException failed) {
      if (masked && failed.kind() == ZferryException.Kind.DATA) {
        store.deleteWritten();
      }
      throw failed;
    }
    RawDataset raw =
        new RawDataset(
            dataset.dd().dataset(),
            dataset.recfm(),
            dataset.lrecl(),
            framing,
            framer.checksum(),
            parts.finish());
    spool.print(
        String.format(
            Locale.ROOT,
            "Shipped %,d records, %,d bytes. Parts: %,d, of which %,d were there already.",
            raw.records(),
            raw.bytes(),
            parts.pieces(),
            store.reused()));
    return raw;
  }

  /** Applies a function to the pieces in parallel, and returns the results in order. */
  public <T> List<T> map(HostDataset dataset, Framing framing, Function<Piece, T> work) {
    Map<Integer, T> results = new ConcurrentSkipListMap<>();
    distribute(
        new RecordFramer(dataset, framing),
        first -> {},
        piece -> results.put(piece.index(), work.apply(piece)));
    return List.copyOf(results.values());
  }

  private void distribute(
      RecordFramer framer, Consumer<ByteBuffer> firstLook, Consumer<Piece> work) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      distribute(framer, firstLook, work, new ExecutorCompletionService<>(pool));
    } catch (InterruptedException stopped) {
      throw Backoff.interrupted();
    } catch (ExecutionException failed) {
      Throwables.throwIfUnchecked(requireNonNull(failed.getCause()));
      throw new IllegalStateException(failed);
    } finally {
      // The caller may delete what the threads wrote, so they must have stopped.
      pool.shutdownNow();
      if (!Uninterruptibles.awaitTerminationUninterruptibly(pool, TIME_TO_END)) {
        spool.print("An upload is still running, and may leave an object in the bucket.");
      }
    }
  }

  private void distribute(
      RecordFramer framer,
      Consumer<ByteBuffer> firstLook,
      Consumer<Piece> work,
      CompletionService<ByteBuffer> workers)
      throws InterruptedException, ExecutionException {
    int started = 0;
    long records = 0;
    do {

      // One buffer for each thread and one to read into. After that, each waits for its work.
      ByteBuffer free =
          started > threads
              ? workers.take().get()
              : ByteBuffer.allocate(started == 0 ? Math.min(partSize, FIRST_BUFFER) : partSize);
      ByteBuffer buffer = framer.fill(free, partSize);
      if (started == 0) {
        firstLook.accept(buffer.asReadOnlyBuffer());
      }
      Piece piece =
          new Piece(
              started++,
              framer.checksum(),
              framer.partOffset(),
              records,
              buffer,
              framer.records(),
              framer.partCrc32c());
      records += piece.records();
      workers.submit(() -> work.accept(piece), buffer);
    } while (framer.hasMore());
    for (int running = Math.min(started, threads + 1); running > 0; running--) {
      workers.take().get();
    }
  }
}
