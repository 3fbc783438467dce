package io.zferry.bqsh.step;

import io.zferry.bqsh.flags.Arguments;
import io.zferry.cloud.bigquery.BigQueryClient;

/** The BigQuery client that a command's flags ask for. */
public final class Clients {
  private Clients() {}

  /** The project of {@code --project_id}, or else the site's or the key's. */
  public static String project(Arguments arguments, StepContext step) {
    return arguments.text("--project_id").orElseGet(() -> step.connection().project());
  }

  /** With no location, BigQuery runs a job where its tables are. */
  public static BigQueryClient bigQuery(Arguments arguments, StepContext step) {
    return new BigQueryClient(
        step.connection().to("bigquery"),
        project(arguments, step),
        arguments.text("--dataset_id").orElse(null),
        arguments.text("--location").orElse(null));
  }
}
