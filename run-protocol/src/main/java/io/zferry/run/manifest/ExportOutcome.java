package io.zferry.run.manifest;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.finish.RunResult;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an export ended, written after every part. It has a failure, or else the records. */
public record ExportOutcome(@Nullable Failure failure, @Nullable Written written)
    implements Serializable {
  /**
   * A query's rows as records.
   *
   * @param rows the rows that the query gave. Each is in a part, or is rejected
   * @param rejectsFile the URI of the rejects, if there are any
   * @param controls how many of the parts' records are a header or trailer, where there are any
   * @param parts whole records, in the query's order. No rows need no part
   */
  public record Written(
      long rows,
      long rejected,
      @Nullable String rejectsFile,
      List<RawDataset.Part> parts,
      @Nullable Integer controls)
      implements Serializable {
    public Written {
      parts = List.copyOf(parts);
    }

    /** The data records. */
    public long records() {
      return parts.stream().mapToLong(RawDataset.Part::records).sum()
          - (controls == null ? 0 : controls);
    }
  }

  public ExportOutcome {
    if ((failure == null) == (written == null)) {
      throw ZferryException.setup("an outcome has either a failure or records");
    }
  }

  public static ExportOutcome of(Written written) {
    return new ExportOutcome(null, written);
  }

  public static ExportOutcome of(RunResult<Written> result) {
    return result instanceof RunResult.Done<Written> done
        ? of(done.stats())
        : new ExportOutcome(((RunResult.Failed<Written>) result).failure(), null);
  }

  public static ExportOutcome failed(ZferryException cause) {
    return new ExportOutcome(cause.failure(), null);
  }
}
