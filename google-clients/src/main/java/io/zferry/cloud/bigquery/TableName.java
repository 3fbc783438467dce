package io.zferry.cloud.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.services.bigquery.model.TableReference;
import io.zferry.error.ZferryException;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table's full name. No part can hold a character that would end a quoted name in SQL. */
public record TableName(String project, String dataset, String table) {
  private static final String PROJECT = "(?:[a-z0-9-]+\\.[a-z0-9.-]+:)?[a-z0-9][a-z0-9-]*";
  private static final String DATASET = "\\w{1,1024}";
  private static final String TABLE = "[\\p{L}\\p{M}\\p{N}\\p{Pc}\\p{Pd}\\p{Zs}]+";
  private static final Pattern WITH_DATASET = Pattern.compile("(?:(.+)[:.])?([^:.]+)\\.([^:.]+)");
  private static final Pattern WITHOUT_DATASET = Pattern.compile("(?:(.+):)?([^:.]+)");
  private static final int TABLE_BYTES = 1024;
  private static final String SCRATCH = "zferry_doctor_";

  /** With a run's key, the name of a scratch table that holds one side of a comparison. */
  public static final String COMPARED = "zferry_compare_";

  public TableName {
    require(project.matches(PROJECT), project, "project", "lower-case letters, digits and hyphens");
    require(dataset.matches(DATASET), dataset, "dataset", "letters, digits and underscores");
    require(
        table.matches(TABLE) && table.getBytes(UTF_8).length <= TABLE_BYTES,
        table,
        "table",
        "letters, digits, underscores, hyphens and spaces, up to 1,024 bytes");
  }

  /** Reads {@code p:d.t}, {@code p.d.t}, {@code d.t}, {@code p:t} or {@code t}. */
  public static TableName parse(String text, String project, @Nullable String dataset) {
    String bare = text.strip().replaceFirst("^[`\\[](.*)[`\\]]$", "$1");
    Matcher parts = WITH_DATASET.matcher(bare);
    if (parts.matches()) {
      return new TableName(
          Objects.requireNonNullElse(parts.group(1), project), parts.group(2), parts.group(3));
    }
    parts = WITHOUT_DATASET.matcher(bare);
    if (!parts.matches()) {
      throw ZferryException.setup(
          "A BigQuery table is named [PROJECT.][DATASET.]TABLE, not \"" + text + "\".");
    }
    if (dataset == null) {
      throw ZferryException.setup("Table %s has no dataset. Name it as DATASET.TABLE.", text);
    }
    TableName inDataset = parse(dataset + "." + parts.group(2), project, null);
    return parts.group(1) == null
        ? inDataset
        : new TableName(parts.group(1), inDataset.dataset, inDataset.table);
  }

  /**
   * A new name for the table of a set-up check. Whoever creates such a table gives it an expiry.
   */
  public static TableName scratch(String project, String dataset) {
    return parse(SCRATCH + UUID.randomUUID().toString().replace("-", ""), project, dataset);
  }

  boolean isScratch() {
    return table.matches("(" + SCRATCH + "|" + COMPARED + ")" + "[0-9a-f]{32}");
  }

  /** Another table of the same dataset. */
  public TableName sibling(String other) {
    return new TableName(project, dataset, other);
  }

  public String sql() {
    return "`" + this + "`";
  }

  public TableReference reference() {
    return new TableReference().setProjectId(project).setDatasetId(dataset).setTableId(table);
  }

  @Override
  public String toString() {
    return project + "." + dataset + "." + table;
  }

  private static void require(boolean valid, String name, String what, String rule) {
    if (!valid) {
      throw ZferryException.setup(
          "\"" + name + "\" is not a valid BigQuery " + what + " name. Use " + rule + ".");
    }
  }
}
