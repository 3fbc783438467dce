package io.zferry.database.reject;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.options.ReadOption;
import io.zferry.options.RejectLimit;
import io.zferry.print.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/**
 * The rows that some tasks of a sync or a journal run could not read.
 *
 * @param files the scratch files that hold their lines
 * @param first describes one of them
 */
public record Rejected(long count, List<String> files, Message first) implements Serializable {
  public static final Rejected NONE = new Rejected(0, List.of(), Message.plain(""));

  public static Rejected sum(List<Rejected> parts) {
    List<Rejected> some = parts.stream().filter(part -> part.count > 0).toList();
    return some.isEmpty()
        ? NONE
        : new Rejected(
            some.stream().mapToLong(Rejected::count).sum(),
            some.stream().flatMap(part -> part.files.stream()).sorted().toList(),
            some.get(0).first);
  }

  /** Stops as soon as no further rows could bring the rejects within the limit. */
  public void requireWithinCount(RejectLimit limit) {
    if (!limit.percent() || limit.amount().signum() == 0) {
      requireWithin(limit, 0);
    }
  }

  /** {@code rows} counts the rejected ones too. */
  public void requireWithin(RejectLimit limit, long rows) {
    if (count > limit.allowed(rows)) {
      throw ZferryException.data(
          "%s\nNothing was published: %s rejected, and %s is %s.",
          first,
          rows == 0
              ? "at least " + Wording.count(count, "row") + (count == 1 ? " was" : " were")
              : String.format(Locale.ROOT, "%,d of %,d rows were", count, rows),
          ReadOption.MAX_REJECTS,
          limit);
    }
  }

  /** Joins the lines in a new file of a scratch folder, if there are any. */
  public Optional<String> join(String scratch) throws IOException {
    if (count == 0) {
      return Optional.empty();
    }
    String joined = scratch + "/" + UUID.randomUUID() + ".rejects.jsonl";
    try (OutputStream out = FileStores.create(joined)) {
      for (String file : files) {
        try (InputStream in = FileStores.open(file, 0)) {
          in.transferTo(out);
        }
      }
    }
    return Optional.of(joined);
  }
}
