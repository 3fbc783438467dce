package io.zferry.pipelines.template;

import io.zferry.pipelines.runner.RetryOptions;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Hidden;
import org.jspecify.annotations.Nullable;

/**
 * What every template's options extend. A getter with a {@link Description} and no {@link Hidden}
 * is a parameter, named in snake case. It is optional, and a list is one text with semicolons.
 */
public interface TemplateOptions extends RetryOptions {
  @Hidden
  @Description("A root URL that stands for BigQuery's.")
  @Nullable String getGoogleEndpoint();

  void setGoogleEndpoint(String value);
}
