package io.zferry.zos.ship;

import io.zferry.cloud.storage.Bucket;
import io.zferry.cloud.storage.FastGzip;
import io.zferry.run.manifest.RawDataset;
import io.zferry.zos.network.Contents;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Stores objects, from many threads, and skips those that an earlier run left intact. */
final class PartStore {
  // An older part could be deleted by the bucket's lifecycle rule before a job has read it.
  private static final Duration REUSABLE = Duration.ofDays(1);

  // Pieces are sent in order, so if this many in a row are missing, the rest are missing too.
  private static final int MISSES_TO_GIVE_UP = 8;

  private final Bucket bucket;
  private final AtomicInteger misses = new AtomicInteger();
  private final AtomicInteger reused = new AtomicInteger();
  private final Queue<String> written = new ConcurrentLinkedQueue<>();

  PartStore(Bucket bucket) {
    this.bucket = bucket;
  }

  /** How many pieces needed no upload. */
  int reused() {
    return reused.get();
  }

  Bucket.Stored upload(String folder, RawDataset.Part part, Piece piece) {
    Optional<Bucket.Stored> earlier =
        misses.get() < MISSES_TO_GIVE_UP ? intact(folder, part) : Optional.empty();
    misses.updateAndGet(before -> earlier.isPresent() ? 0 : before + 1);
    if (earlier.isPresent()) {
      reused.incrementAndGet();
      return earlier.get();
    }
    written.add(folder + part.name());
    return part.gzip()
        ? bucket.upload(folder + part.name(), compress(piece.bytes()))
        : bucket.upload(folder + part.name(), piece.bytes(), piece.crc32c());
  }

  /** An earlier run's job may be reading the part, so one that is intact is not written again. */
  void join(String folder, RawDataset.Part part, List<Bucket.Stored> pieces) {
    if (intact(folder, part).isEmpty()) {
      written.add(folder + part.name());
      bucket.join(pieces, folder + part.name());
    }
  }

  /** Deletes what this step has stored, once its threads have ended. */
  void deleteWritten() {
    written.forEach(uri -> bucket.find(uri).map(Bucket.Stored::version).ifPresent(bucket::delete));
  }

  private Optional<Bucket.Stored> intact(String folder, RawDataset.Part part) {
    return bucket
        .find(folder + part.name())
        .filter(Bucket.Stored::isAsUploaded)
        .filter(found -> found.created().plus(REUSABLE).isAfter(Instant.now()))
        // Compressed bytes differ from run to run, so only the checksum in the name is compared.
        .filter(
            found ->
                part.gzip()
                    || found.size() == part.bytes()
                        && found.crc32c() == HexFormat.fromHexDigits(part.crc32c()));
  }

  private static ByteBuffer compress(ByteBuffer records) {
    Contents out = new Contents(records.remaining() / 2);
    try (OutputStream gzip = new FastGzip(out)) {
      gzip.write(records.array(), records.arrayOffset(), records.limit());
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return out.bytes();
  }
}
