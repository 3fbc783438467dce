package io.zferry.pipelines.template;

import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The parameters of every template that fills a table. */
public interface TableOptions extends TemplateOptions {
  @Description("The table to fill, as [PROJECT.]DATASET.TABLE.")
  @ParameterRegex(ParameterRegex.TABLE)
  @Nullable String getTable();

  void setTable(String value);

  @Description(
      "create (the default, which refuses a target that has rows), replace or append. The ingest template also has merge and overwrite.")
  @ParameterRegex("^(create|replace|append|merge|overwrite|CREATE|REPLACE|APPEND|MERGE|OVERWRITE)$")
  @Nullable String getMode();

  void setMode(String value);

  @Description("COLUMN[:hour|day|month|year] or COLUMN:START:END:STEP.")
  @Nullable String getPartitionBy();

  void setPartitionBy(String value);

  @Description("Up to four columns, with ; between them.")
  @Nullable String getClusterBy();

  void setClusterBy(String value);

  @Description(
      "The folder for a table's ORC files, sidecar and rejects. Default: the temp location.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getStaging();

  void setStaging(String value);
}
