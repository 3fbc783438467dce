package io.zferry.pipelines.runner;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Hidden;
import org.apache.beam.sdk.options.PipelineOptions;

/** How long calls to Google are retried. */
public interface RetryOptions extends PipelineOptions {
  @Hidden
  @Description("Milliseconds before the first retry or poll.")
  @Default.Integer(500)
  int getFirstPauseMillis();

  void setFirstPauseMillis(int value);
}
