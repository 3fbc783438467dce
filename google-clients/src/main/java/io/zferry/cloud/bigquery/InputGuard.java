package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.Table;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.Staging;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.RunKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps one input from going into a table twice. The job that adds an input is named after it, and
 * BigQuery accepts a job's id once, so this holds for two runs at once and needs no query.
 *
 * <p>The name includes the table's generation, a label that changes when the table is replaced or
 * is found emptied. A second label names the first input of the generation.
 */
record InputGuard(BigQueryClient client, Jobs jobs, TableName name, RunKey run, LoadRequest load) {
  private static final String GENERATION = "zferry_generation";
  private static final String INPUT = "zferry_input";
  private static final String RUN = "zferry_run";

  /**
   * Each file takes a job. Those with the lowest ids are noted, so two inputs are sampled alike.
   */
  private static final int NOTED_FILES = 32;

  /** Whether the load is one that could double its rows. */
  boolean guards() {
    return load.inputId().isPresent() && !load.table().mode().isRepeatable();
  }

  /** The label by which a run knows its own jobs. */
  Map<String, String> jobLabels() {
    return Map.of(RUN, digest(run.text()));
  }

  boolean isOwn(Job job) {
    return digest(run.text()).equals(Jobs.labels(job.getConfiguration()).get(RUN));
  }

  /** The job that has added this input to the table's generation. */
  Optional<Job> added(Table table) {
    return jobs.succeeded(jobName(table));
  }

  boolean isFirstInput(Table table) {
    return load.inputId().equals(Optional.of(label(table, INPUT)));
  }

  String jobName(Table table) {
    return jobName(table, "publish", load.inputId().orElseThrow());
  }

  private String jobName(Table table, String step, String id) {
    return Jobs.name(
        new RunKey(digest(id, String.valueOf(table.getCreationTime()), label(table, GENERATION))),
        step,
        name);
  }

  /** Refuses an append of which another input had some files. */
  void requireNewFiles(Table table) {
    String input = load.inputId().orElseThrow();
    List<Optional<String>> found =
        ConcurrentJobs.map(
            notedFiles(),
            id ->
                jobs.succeeded(jobName(table, "file", id))
                    .filter(job -> !input.equals(Jobs.labels(job.getConfiguration()).get(INPUT)))
                    .map(job -> id));
    load.requireNewFiles(found.stream().flatMap(Optional::stream).toList());
  }

  private List<String> notedFiles() {
    return load.guardedFiles().keySet().stream().limit(NOTED_FILES).toList();
  }

  /**
   * Reads the table. If it has been emptied, its inputs are forgotten, so that they can come again.
   */
  Table current() {
    return changes()
        .patch(
            table ->
                isEmptied(table)
                    ? Optional.of(labelled(digest(label(table, GENERATION)), ""))
                    : Optional.empty());
  }

  private boolean isEmptied(Table table) {
    if (TargetSnapshot.hasRows(table)) {
      return false;
    }
    // A job that is found may have ended after the table was read.
    return !label(table, INPUT).isEmpty()
        || load.inputId().isPresent()
            && added(table).filter(job -> !isOwn(job)).isPresent()
            && !TargetSnapshot.hasRows(client.get(name));
  }

  /** Starts a generation with this input, after a replace. */
  void replaced() {
    String generation = digest(run.text());
    try {
      changes()
          .patch(
              table ->
                  label(table, GENERATION).equals(generation)
                          || load.input() == null && label(table, INPUT).isEmpty()
                      ? Optional.empty()
                      : Optional.of(labelled(generation, load.inputId().orElse(""))));
    } catch (ZferryException failed) {
      throw ZferryException.service(
          "Table %s was replaced, but its labels still name its earlier inputs. Run the load again. %s",
          name, failed);
    }
  }

  /**
   * Notes an input that has been added, merged or overwritten.
   *
   * @param before the table as {@link #current} gave it
   */
  void note(Table before) {
    if (load.inputId().isEmpty()) {
      return;
    }
    String generation = label(before, GENERATION);
    try {
      if (!TargetSnapshot.hasRows(before)) {
        changes()
            .patch(
                table ->
                    label(table, INPUT).isEmpty() && label(table, GENERATION).equals(generation)
                        ? Optional.of(labelled(generation, load.inputId().orElseThrow()))
                        : Optional.empty());
      }
      if (load.table().mode().matchesRows()) {
        // A job that does nothing takes the name, since the load's own job is named otherwise.
        jobs.run(jobName(before), Jobs.sql("SELECT 1"));
      }
      ConcurrentJobs.map(
          notedFiles(),
          id ->
              jobs.run(
                  jobName(before, "file", id),
                  Jobs.sql("SELECT 1").setLabels(Map.of(INPUT, load.inputId().orElseThrow()))));
    } catch (ZferryException failed) {
      // The rows are published, and a failure would say that they are not.
      System.getLogger(InputGuard.class.getName())
          .log(
              System.Logger.Level.WARNING,
              "The input of table " + name + " could not be recorded. " + failed.getMessage());
    }
  }

  private TableChanges changes() {
    return new TableChanges(client, jobs, name);
  }

  private static Table labelled(String generation, String input) {
    return new Table().setLabels(Map.of(GENERATION, generation, INPUT, input));
  }

  private static String label(Table table, String key) {
    return table.getLabels() == null ? "" : table.getLabels().getOrDefault(key, "");
  }

  private static String digest(String... facts) {
    return Staging.digest(List.of(facts));
  }
}
