package io.zferry.cli.merge;

import static io.zferry.error.OptionRef.option;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.layout.CodePage;
import io.zferry.parallel.OrderedOutput;
import io.zferry.parallel.OrderedTasks;
import io.zferry.print.TextEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Joins shards of text into one file. Threads read several shards at once, and their rows are
 * written in order.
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

  private final Job job;
  private final List<FileEntry> shards;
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
    for (int i = 0; job.headers() && firstNames == null && i < shards.size(); i++) {
      writeHeader(shards.get(i), out);
    }
    // A reader of a bucket mostly waits.
    int threads =
        shards.stream().map(FileEntry::path).allMatch(FileStores::isLocal)
            ? Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS)
            : MOST_THREADS;
    OrderedTasks.write(
        shards.size(),
        threads,
        List.of(new OrderedOutput(out, READ_AHEAD_BYTES)),
        (number, streams) -> {
          long written = writeRows(shards.get(number), streams.get(0));
          return () -> bytes += written;
        });
  }

  /** Writes the shard's header, unless the shard is empty. */
  private void writeHeader(FileEntry file, OutputStream out) throws IOException {
    String path = file.path();
    try (Shard shard = Shard.open(file)) {
      byte[] header = shard.header();
      if (header != null) {
        firstNames = names(header);
        firstShard = path;
        byte[] encoded = recoder(path).apply(header);
        out.write(encoded);
        bytes += encoded.length;
      }
    }
  }

  /** Checks the shard's header, and returns the number of bytes written after it. */
  private long writeRows(FileEntry file, OutputStream out) throws IOException {
    String path = file.path();
    UnaryOperator<byte[]> recode = recoder(path);
    long written = 0;
    try (Shard shard = Shard.open(file)) {
      byte[] header = job.headers() ? shard.header() : null;
      if (header != null) {
        if (!names(header).equals(firstNames)) {
          throw otherHeader(path, names(header), Objects.toString(firstNames, ""));
        }
        // The recoder counts lines for its messages, so it must see the header too.
        byte[] unused = recode.apply(header);
      }
      for (byte[] chunk = shard.next(); chunk != null; chunk = shard.next()) {
        byte[] encoded = recode.apply(chunk);
        out.write(encoded);
        written += encoded.length;
      }
    }
    return written;
  }

  private UnaryOperator<byte[]> recoder(String path) {
    return encoder == null ? UnaryOperator.identity() : new Recoder(path, encoder)::recode;
  }

  private static String names(byte[] header) {
    return new String(header, UTF_8).replaceFirst("\r?\n\\z", "");
  }

  private ZferryException otherHeader(String path, String names, String expected) {
    int from =
        Math.max(
            0, Arrays.mismatch(names.toCharArray(), expected.toCharArray()) - HEADER_SHOWN / 2);
    return ZferryException.data(
        "%s has the header %s, but %s has %s. If the shards have no headers, add %s.",
        path, excerpt(names, from), firstShard, excerpt(expected, from), option("no-header"));
  }

  private static String excerpt(String names, int from) {
    int until = Math.min(names.length(), from + HEADER_SHOWN);
    String shown = names.substring(from, until).replaceAll("\\p{Cc}", " ");
    return "[" + (from > 0 ? "..." : "") + shown + (until < names.length() ? "..." : "") + "]";
  }
}
