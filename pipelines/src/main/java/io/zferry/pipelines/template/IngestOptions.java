package io.zferry.pipelines.template;

import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The ingest template's parameters: a plan, or else an input and where it goes. */
@Description("Decodes mainframe datasets into a BigQuery table or ORC files.")
public interface IngestOptions extends ReadingOptions, TableOptions {
  @Description("The plan that the z/OS step wrote. It takes the place of every other parameter.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getPlan();

  void setPlan(String value);

  @Description("Data files or globs with ; between them, or one manifest.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getInput();

  void setInput(String value);

  @Description("The record layout. Default: the manifest's.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getCopybook();

  void setCopybook(String value);

  @Description("In place of a table, a folder for ORC files.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getOutput();

  void setOutput(String value);

  @Description("Let an append add the columns that the table lacks.")
  boolean getAddColumns();

  void setAddColumns(boolean value);

  @Description("A table that gets a row for each run, as [PROJECT.]DATASET.TABLE.")
  @ParameterRegex(ParameterRegex.TABLE)
  @Nullable String getStatsTable();

  void setStatsTable(String value);
}
