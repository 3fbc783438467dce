package io.zferry.bqsh.bq;

import com.google.api.services.bigquery.model.Dataset;
import com.google.api.services.bigquery.model.ExternalDataConfiguration;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableSchema;
import com.google.api.services.bigquery.model.ViewDefinition;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.bigquery.TableName;
import io.zferry.error.ZferryException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a table, an external table, a view or a dataset. */
public final class BqMk implements Command {
  private static final long LEAST_EXTERNAL_MILLIS = 60_000;
  private static final Duration EXTERNAL_LIFE = Duration.ofDays(7);

  @Override
  public Syntax syntax() {
    return TableFlags.addTo(Bq.syntax("mk", 0, 1))
        .honours(
            "-t|--table --view -e|--external_table_definition= -d|--dataset --tablespec= --schema= --expiration= --description= --label=")
        .honours(
            "--default_table_expiration= --default_partition_expiration= --use_legacy_sql --dry_run")
        .differs(
            "-f|--force",
            "A name that is taken gives 0. The open-source connector ignored the flag, and gave 100.")
        .idle("--stats_table= --sync|--synchronous_mode")
        .refuses("--schema_from_copybook=", "give --schema, or let bq load create the table.");
  }

  @Override
  public void run(Arguments arguments, StepContext step) {
    Bq bq = new Bq(arguments, step);
    String name = arguments.operand(0).orElseGet(() -> arguments.require("--tablespec"));
    boolean dataset = arguments.flag("--dataset");
    boolean external = arguments.has("--external_table_definition");
    if (Stream.of(dataset, arguments.flag("--view"), external || arguments.flag("--table"))
            .filter(kind -> kind)
            .count()
        != 1) {
      throw arguments.refusal(
          "give one of --table, --view, --external_table_definition and --dataset.");
    }
    TableName target = bq.table(dataset ? name + ".any" : name);
    Table table = dataset ? new Table() : table(bq);
    if (arguments.flag("--dry_run")) {
      step.spool().print("Dry run: " + name + " was not created.");
      return;
    }
    if (external) {
      bq.operations.delete(target);
    }
    boolean created =
        dataset
            ? bq.operations.createDataset(target, dataset(arguments))
            : bq.operations.create(target, table);
    if (!created && !arguments.flag("--force")) {
      throw ZferryException.setup(name + " already exists.");
    }
    step.spool().print(name + (created ? " was created." : " already exists, and is unchanged."));
  }

  private static Dataset dataset(Arguments arguments) {
    TableFlags flags = new TableFlags(arguments);
    return new Dataset()
        .setLocation(arguments.text("--location").orElse("US"))
        .setDescription(arguments.text("--description").orElse(null))
        .setLabels(flags.labels())
        .setDefaultEncryptionConfiguration(flags.encryption())
        .setDefaultTableExpirationMs(flags.millis("--default_table_expiration"))
        .setDefaultPartitionExpirationMs(flags.millis("--default_partition_expiration"));
  }

  private static Table table(Bq bq) {
    Arguments arguments = bq.arguments;
    TableFlags flags = new TableFlags(arguments);
    Optional<Long> life = arguments.number("--expiration").filter(millis -> millis > 0);
    Optional<TableSchema> schema = arguments.text("--schema").map(TableFlags::schema);
    Table table =
        new Table()
            .setSchema(schema.orElse(null))
            .setDescription(arguments.text("--description").orElse(null))
            .setLabels(flags.labels())
            .setTimePartitioning(flags.partitioning(true))
            .setClustering(flags.clustering())
            .setEncryptionConfiguration(flags.encryption());
    if (arguments.flag("--view")) {
      table.setView(
          new ViewDefinition()
              .setQuery(bq.sql())
              .setUseLegacySql(arguments.flag("--use_legacy_sql")));
    } else if (arguments.has("--external_table_definition")) {
      String[] parts = arguments.require("--external_table_definition").split("=", 2);
      if (parts.length < 2 || !parts[0].matches("(?i)ORC|PARQUET|AVRO")) {
        throw arguments.refusal(
            "--external_table_definition takes ORC=gs://bucket/folder/*, or PARQUET or AVRO.");
      }
      table.setExternalDataConfiguration(
          new ExternalDataConfiguration()
              .setSourceFormat(parts[0].toUpperCase(Locale.ROOT))
              .setSourceUris(List.of(parts[1].split(",")))
              .setDecimalTargetTypes(List.of("NUMERIC", "BIGNUMERIC")));
      life =
          Optional.of(
              life.filter(millis -> millis > LEAST_EXTERNAL_MILLIS)
                  .orElse(EXTERNAL_LIFE.toMillis()));
    }
    return table.setExpirationTime(
        life.map(millis -> System.currentTimeMillis() + millis).orElse(null));
  }
}
