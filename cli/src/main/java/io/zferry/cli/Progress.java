package io.zferry.cli;

import io.zferry.pipelines.bulk.RangeWriter;
import io.zferry.read.Part;
import io.zferry.read.Range;
import io.zferry.read.Source;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on a terminal, for a run that is long enough to need one. */
final class Progress implements AutoCloseable {
  private static final long LEAST_BYTES = 32L << 20;
  private static final int TICK_MILLIS = 200;

  private final Timer timer = new Timer(true);
  private final @Nullable ProgressBar bar;

  Progress(List<Source> sources) {
    boolean known =
        sources.stream().noneMatch(source -> source.dataset().bytes() == Part.UNKNOWN_SIZE);
    long bytes = known ? Range.knownBytes(sources) : -1;
    // The launcher can tell whether standard error is a terminal; Java cannot.
    if (!Boolean.getBoolean("zferry.terminal") || known && bytes < LEAST_BYTES) {
      bar = null;
      return;
    }
    ProgressBar shown =
        new ProgressBarBuilder()
            .setTaskName("Decoding")
            .setInitialMax(bytes)
            .setUnit(" MB", 1_000_000)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(TICK_MILLIS)
            .clearDisplayOnFinish()
            .build();
    bar = shown;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            shown.stepTo(RangeWriter.bytesReadHere());
          }
        },
        0,
        TICK_MILLIS);
  }

  @Override
  public void close() {
    timer.cancel();
    if (bar != null) {
      bar.close();
    }
  }
}
