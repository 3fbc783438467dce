package io.zferry.pipelines.template;

import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Hidden;
import org.jspecify.annotations.Nullable;

/** A template whose options extend these has a parameter for each {@link ReadOption}. */
public interface ReadingOptions extends TemplateOptions {
  @Description("A YAML file of reading options. Parameters come after it.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getOptionsFile();

  void setOptionsFile(String value);

  @Hidden
  @Description("The reading options that were given as parameters, each as NAME=VALUE.")
  @Nullable List<String> getReadingSettings();

  void setReadingSettings(List<String> value);
}
