package io.zferry.cli.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.layout.CodePage;
import io.zferry.print.TextEncoder;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Joins shards of text into one file. Threads read ahead into short queues, one for each shard, and
 * the caller's thread writes them in order.
 */
public final class ShardMerger {
  private static final int READ_AHEAD_BYTES = 64 << 20;
  private static final int MOST_THREADS = 16;
  private static final int HEADER_SHOWN = 80;

  /**
   * What to merge.
   *
   * @param patterns names and globs, in any order
   * @param headers whether each shard starts with a header row
   * @param page of the output. The shards are UTF-8
   */
  public record Job(
      List<String> patterns,
      String output,
      boolean replace,
      boolean headers,
      boolean allowGaps,
      CodePage page) {}

  /** How many shards were read, and how many bytes of text written. */
  public record Result(int shards, long bytes) {}

  private sealed interface Piece {
    /** The header without its line end, and as it is written. */
    record Header(String names, ByteBuffer bytes) implements Piece {}

    record Rows(ByteBuffer bytes) implements Piece {}

    record End(@Nullable Throwable failure) implements Piece {}
  }

  private final Job job;
  private final List<String> shards;
  private final @Nullable TextEncoder encoder;
  private @Nullable String firstNames;
  private String firstShard = "";
  private long bytes;

  private ShardMerger(Job job) throws IOException {
    this.job = job;
    encoder = job.page().equals(CodePage.UTF8) ? null : new TextEncoder(job.page());
    shards = ShardNames.inOrder(job.patterns(), job.output(), job.allowGaps());
  }

  public static Result run(Job job) throws IOException {
    ShardMerger merge = new ShardMerger(job);
    WholeFile.write(job.output(), job.replace(), merge::writeTo);
    return new Result(merge.shards.size(), merge.bytes);
  }

  private void writeTo(OutputStream out) throws IOException {
    // A reader of a bucket mostly waits.
    int threads =
        shards.stream().allMatch(FileStores::isLocal)
            ? Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS)
            : MOST_THREADS;
    int window = 2 * threads;
    ExecutorService readers = Executors.newFixedThreadPool(threads);
    Deque<BlockingQueue<Piece>> ahead = new ArrayDeque<>();
    try {
      for (int written = 0; written < shards.size(); written++) {
        while (ahead.size() < window && written + ahead.size() < shards.size()) {
          String path = shards.get(written + ahead.size());
          BlockingQueue<Piece> pieces =
              new ArrayBlockingQueue<>(READ_AHEAD_BYTES / Shard.CHUNK / window);
          ahead.add(pieces);
          readers.execute(() -> read(path, pieces));
        }
        write(shards.get(written), ahead.element(), out);
        ahead.remove();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the merge was interrupted");
    } finally {
      readers.shutdownNow();
      // A reader whose interrupt became an IOException needs room to say so.
      ahead.forEach(BlockingQueue::clear);
    }
  }

  private void read(String path, BlockingQueue<Piece> pieces) {
    try {
      Throwable failure = null;
      UnaryOperator<byte[]> recode =
          encoder == null ? UnaryOperator.identity() : new Recoder(path, encoder)::recode;
      try (Shard shard = Shard.open(path)) {
        byte[] header = job.headers() ? shard.header() : null;
        if (header != null) {
          String names = new String(header, UTF_8).replaceFirst("\r?\n\\z", "");
          pieces.put(new Piece.Header(names, ByteBuffer.wrap(recode.apply(header))));
        }
        for (byte[] chunk = shard.next(); chunk != null; chunk = shard.next()) {
          pieces.put(new Piece.Rows(ByteBuffer.wrap(recode.apply(chunk))));
        }
      } catch (IOException | RuntimeException | Error failed) {
        failure = failed;
      }
      pieces.put(new Piece.End(failure));
    } catch (InterruptedException abandoned) {
      Thread.currentThread().interrupt();
    }
  }

  private void write(String path, BlockingQueue<Piece> pieces, OutputStream out)
      throws IOException, InterruptedException {
    while (true) {
      Piece piece = pieces.take();
      if (piece instanceof Piece.Rows rows) {
        write(rows.bytes(), out);
      } else if (piece instanceof Piece.Header header) {
        if (firstNames == null) {
          firstNames = header.names();
          firstShard = path;
          write(header.bytes(), out);
        } else if (!firstNames.equals(header.names())) {
          throw otherHeader(path, header.names(), firstNames);
        }
      } else if (piece instanceof Piece.End end) {
        if (end.failure() != null) {
          throw unreadable(path, end.failure());
        }
        return;
      }
    }
  }

  private void write(ByteBuffer chunk, OutputStream out) throws IOException {
    out.write(chunk.array(), chunk.arrayOffset(), chunk.capacity());
    bytes += chunk.capacity();
  }

  private ZferryException otherHeader(String path, String names, String expected) {
    int from =
        Math.max(
            0, Arrays.mismatch(names.toCharArray(), expected.toCharArray()) - HEADER_SHOWN / 2);
    return ZferryException.data(
        path
            + " has the header "
            + excerpt(names, from)
            + ", but "
            + firstShard
            + " has "
            + excerpt(expected, from)
            + ". If the shards have no headers, add --no-header.");
  }

  private static String excerpt(String names, int from) {
    int until = Math.min(names.length(), from + HEADER_SHOWN);
    String shown = names.substring(from, until).replaceAll("\\p{Cc}", " ");
    return "[" + (from > 0 ? "..." : "") + shown + (until < names.length() ? "..." : "") + "]";
  }

  private static ZferryException unreadable(String path, Throwable failure) {
    if (failure instanceof ZferryException worded) {
      return worded;
    }
    String reason =
        failure instanceof EOFException
            ? "it is cut short"
            : Objects.toString(failure.getMessage(), failure.toString());
    return new ZferryException(
        ZferryException.Kind.DATA, path + " cannot be read: " + reason, failure);
  }
}
