package io.zferry.pipelines.template;

import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The sync template's parameters. */
@Description("Reads a JDBC table, view or query into a BigQuery table, in full or by its changes.")
public interface SyncOptions extends TableOptions {
  @Description("The database's JDBC URL, with no password.")
  @ParameterRegex("^jdbc:.+$")
  @Nullable String getJdbc();

  void setJdbc(String value);

  @Description("The database user.")
  @Nullable String getUser();

  void setUser(String value);

  @Description("The secret that holds the password, as projects/P/secrets/NAME[/versions/N].")
  @ParameterRegex("^projects/.+/secrets/.+$")
  @Nullable String getPasswordSecret();

  void setPasswordSecret(String value);

  @Description("A JDBC driver and its licence, such as Db2's, with ; between them.")
  @ParameterRegex(ParameterRegex.GCS)
  @Nullable String getDriverJars();

  void setDriverJars(String value);

  @Description("The table or view to read, as [SCHEMA.]NAME.")
  @Nullable String getSource();

  void setSource(String value);

  @Description("In place of a source, a query.")
  @Nullable String getQuery();

  void setQuery(String value);

  @Description("The key's columns, with ; between them. Default: the primary key.")
  @Nullable String getKey();

  void setKey(String value);

  @Description("The column that changes whenever its row does. It makes the run incremental.")
  @Nullable String getVersionColumn();

  void setVersionColumn(String value);

  @Description("Keep the rows that the source has deleted.")
  boolean getKeepDeleted();

  void setKeepDeleted(boolean value);

  @Description("Do not compare keys, and so miss deletes and late commits.")
  boolean getTrustVersion();

  void setTrustVersion(boolean value);

  @Description("Rows that may be rejected, as a count or a percentage. Default: 0.")
  @Nullable String getMaxRejects();

  void setMaxRejects(String value);

  @Description(
      "Rows that may be deleted, as a count or a percentage. Default: not all, nor over half of 100 or more.")
  @Nullable String getMaxDeletes();

  void setMaxDeletes(String value);

  @Description("Accept that the table was filled from another source.")
  boolean getNewSource();

  void setNewSource(boolean value);

  @Description("Delete the rows that earlier runs kept with keep_deleted.")
  boolean getDropKeptRows();

  void setDropKeptRows(boolean value);

  @Description("The code page of text that is FOR BIT DATA, as [COLUMN=]PAGE with ; between them.")
  @Nullable String getBitData();

  void setBitData(String value);

  @Description("What is compared before publishing: totals (the default) or count.")
  @ParameterRegex("^(totals|count|TOTALS|COUNT)$")
  @Nullable String getReconcile();

  void setReconcile(String value);

  @Description("Accept that the table's partition expiration deletes old rows at once.")
  boolean getAllowExpired();

  void setAllowExpired(boolean value);

  @Description("Columns to read as their database spells them, with ; between them.")
  @Nullable String getAsText();

  void setAsText(String value);

  @Description("Columns to mask, as COLUMN=redact, last4 or token, with ; between them.")
  @Nullable String getMask();

  void setMask(String value);

  @Description(
      "The secret that holds the key of the tokens, as projects/P/secrets/NAME[/versions/N].")
  @ParameterRegex("^projects/.+/secrets/.+$")
  @Nullable String getMaskKey();

  void setMaskKey(String value);

  @Description("The most ranges of the key to read side by side. Default: 8.")
  @ParameterRegex("^[0-9]+$")
  @Default.Integer(8)
  int getPartitions();

  void setPartitions(int value);
}
