package io.zferry.pipelines.template;

import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Hidden;
import org.jspecify.annotations.Nullable;

/** The export template's parameters: a request, or else the rows and where they go. */
@Description("Writes a BigQuery query or table as a mainframe dataset.")
public interface ExportOptions extends ReadingOptions {
  @Description("The request that the z/OS step wrote. It takes the place of every other parameter.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getRequest();

  void setRequest(String value);

  @Description("One SELECT. Its ORDER BY is kept.")
  @Nullable String getQuery();

  void setQuery(String value);

  @Description("In place of a query, a table as [PROJECT.]DATASET.TABLE.")
  @ParameterRegex(ParameterRegex.TABLE)
  @Nullable String getTable();

  void setTable(String value);

  @Description("The record layout.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getCopybook();

  void setCopybook(String value);

  @Description("The dataset's file.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getOutput();

  void setOutput(String value);

  @Description("Write over a file that is there.")
  boolean getReplace();

  void setReplace(boolean value);

  @Description("Match columns with fields in order, and not by name.")
  boolean getByPosition();

  void setByPosition(boolean value);

  @Description("Cut text that is too long for its field.")
  boolean getTruncate();

  void setTruncate(boolean value);

  @Description("Accept rows that row access policies or data masking apply to.")
  boolean getAllowRestricted();

  void setAllowRestricted(boolean value);

  @Hidden
  @Description("A root URL that stands for the Storage Read API's.")
  @Nullable String getReadEndpoint();

  void setReadEndpoint(String value);
}
