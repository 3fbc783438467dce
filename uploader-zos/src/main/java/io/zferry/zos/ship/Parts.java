package io.zferry.zos.ship;

import io.zferry.checksum.Crc32c;
import io.zferry.cloud.storage.Bucket;
import io.zferry.run.manifest.RawDataset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Turns a dataset's pieces, which come from many threads, into the parts of its manifest. Each of
 * the first pieces is a part. Cloud Storage joins the later ones, because the manifest and the
 * job's graph list every part, and larger pieces would need a larger heap.
 *
 * <p>A piece or part is named by its range and by the checksum of the dataset up to its end. So a
 * resubmitted step reuses a part only if the data is the same.
 */
final class Parts {
  private static final int ALONE = 256;
  private static final int FEW = 32;
  private static final int MANY = FEW * FEW;

  private final PartStore store;
  private final String folder;
  private final String piecesFolder;
  private final boolean gzip;
  private final AtomicInteger pieces = new AtomicInteger();

  // The key of both maps is the index of a part's first piece.
  private final Map<Integer, SortedMap<Integer, Sent>> unjoined = new ConcurrentHashMap<>();
  private final Map<Integer, RawDataset.Part> parts = new ConcurrentSkipListMap<>();

  private record Sent(Span span, Bucket.Stored object) {}

  private record Span(String checksum, long offset, long bytes, long records, int crc32c) {
    Span plus(Span later) {
      return new Span(
          later.checksum,
          offset,
          bytes + later.bytes,
          records + later.records,
          Crc32c.join(crc32c, later.crc32c, later.bytes));
    }

    RawDataset.Part part(boolean gzip) {
      String name =
          "parts/" + checksum + "-" + offset + "-" + (offset + bytes) + (gzip ? ".gz" : "");
      return new RawDataset.Part(name, gzip, bytes, records, HexFormat.of().toHexDigits(crc32c));
    }
  }

  Parts(PartStore store, String folder, String piecesFolder, boolean gzip) {
    this.store = store;
    this.folder = folder;
    this.piecesFolder = piecesFolder;
    this.gzip = gzip;
  }

  /** The number of pieces in this piece's part. The part's first index is a multiple of it. */
  static int piecesWith(int index) {
    return index < ALONE ? 1 : index < ALONE * FEW ? FEW : MANY;
  }

  void add(Piece piece) {
    pieces.incrementAndGet();
    Span span =
        new Span(
            piece.checksum(),
            piece.offset(),
            piece.bytes().limit(),
            piece.records(),
            piece.crc32c());
    int size = piecesWith(piece.index());
    Bucket.Stored object = store.upload(size == 1 ? folder : piecesFolder, span.part(gzip), piece);
    if (size == 1) {
      parts.put(piece.index(), span.part(gzip));
      return;
    }
    int first = piece.index() - piece.index() % size;
    SortedMap<Integer, Sent> group =
        unjoined.computeIfAbsent(first, absent -> new ConcurrentSkipListMap<>());
    group.put(piece.index(), new Sent(span, object));
    // Two threads may both find the group complete, but only one removes it.
    if (group.size() == size && unjoined.remove(first) != null) {
      join(first, group);
    }
  }

  int pieces() {
    return pieces.get();
  }

  /** The parts in order, once every piece has been added. */
  List<RawDataset.Part> finish() {
    unjoined.forEach(this::join);
    return List.copyOf(parts.values());
  }

  private void join(int first, SortedMap<Integer, Sent> group) {
    RawDataset.Part part =
        group.values().stream().map(Sent::span).reduce(Span::plus).orElseThrow().part(gzip);
    store.join(folder, part, group.values().stream().map(Sent::object).toList());
    parts.put(first, part);
  }
}
