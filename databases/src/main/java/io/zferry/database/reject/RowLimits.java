package io.zferry.database.reject;

import io.zferry.options.DeleteLimit;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.RejectLimit;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How many of a database's rows a run may reject, and how many of a table's it may delete. */
public record RowLimits(RejectLimit rejects, DeleteLimit deletes) implements Serializable {
  public static final RowLimits DEFAULT = new RowLimits(RejectLimit.NONE, DeleteLimit.DEFAULT);

  /** Reads the options' values. */
  public static RowLimits of(@Nullable String maxRejects, @Nullable String maxDeletes) {
    return new RowLimits(
        read(ReadOption.MAX_REJECTS, maxRejects).orElse(DEFAULT.rejects),
        read(ReadOption.MAX_DELETES, maxDeletes).orElse(DEFAULT.deletes));
  }

  private static <T> Optional<T> read(ReadOption<T> option, @Nullable String value) {
    return value == null ? Optional.empty() : ReadOptions.DEFAULTS.with(option, value).get(option);
  }
}
