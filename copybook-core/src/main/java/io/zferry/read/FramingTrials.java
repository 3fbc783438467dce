package io.zferry.read;

import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/** Reads a sample under each framing that is asked about, once. */
public final class FramingTrials {
  private final ReadPlan plan;
  private final Sample sample;
  private final Map<Framing, FramingTrial> tried = new EnumMap<>(Framing.class);

  public FramingTrials(ReadPlan plan, Sample sample) {
    this.plan = plan;
    this.sample = sample;
  }

  public ReadPlan plan() {
    return plan;
  }

  public Sample sample() {
    return sample;
  }

  public FramingTrial of(Framing framing) throws IOException {
    FramingTrial trial = tried.get(framing);
    if (trial == null) {
      trial = FramingTrial.of(plan, sample, framing);
      tried.put(framing, trial);
    }
    return trial;
  }

  /** The trials of the same sample with one more option, such as another record length. */
  public FramingTrials with(ReadOption<?> option, String value) {
    return new FramingTrials(plan.with(option, value), sample);
  }
}
