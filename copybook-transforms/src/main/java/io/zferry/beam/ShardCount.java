package io.zferry.beam;

import org.apache.beam.sdk.options.PipelineOptions;

/** How many keys work is spread over. */
public final class ShardCount {
  private static final int FOR_EACH_CORE = 16;

  private ShardCount() {}

  /** The DirectRunner's bookkeeping grows with the square of the keys. Other runners want many. */
  public static int of(PipelineOptions options) {
    return isDirect(options)
        ? FOR_EACH_CORE * Runtime.getRuntime().availableProcessors()
        : Integer.MAX_VALUE;
  }

  public static boolean isDirect(PipelineOptions options) {
    return options.getRunner().getSimpleName().equals("DirectRunner");
  }
}
