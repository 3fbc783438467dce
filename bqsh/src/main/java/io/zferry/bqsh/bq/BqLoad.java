package io.zferry.bqsh.bq;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationLoad;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.stats.JobFigures;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.bigquery.TableName;
import io.zferry.error.ZferryException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One load job, which is always waited for. */
public final class BqLoad implements Command {
  @Override
  public Syntax syntax() {
    return TableFlags.addTo(Bq.syntax("load", 2, 3))
        .choice(
            "--source_format",
            "ORC",
            "CSV",
            "NEWLINE_DELIMITED_JSON",
            "AVRO",
            "PARQUET",
            "DATASTORE_BACKUP")
        .honours(
            "--stats_table= --replace --append_table --schema= --schema_update_option= --max_bad_records=")
        .honours(
            "--allow_jagged_rows --allow_quoted_newlines -E|--encoding= -F|--field_delimiter= --quote= --null_marker=")
        .honours(
            "--skip_leading_rows= --autodetect --ignore_unknown_values --use_avro_logical_types --projection_fields=")
        .idle("--sync|--synchronous_mode --max_polling_interval_ms=");
  }

  @Override
  public void run(Arguments arguments, StepContext step) {
    Bq bq = new Bq(arguments, step);
    TableName table = bq.table(arguments.operands().get(0));
    Job job =
        bq.await(
            bq.start(
                "load",
                new JobConfiguration()
                    .setLoad(load(arguments).setDestinationTable(table.reference()))));
    JobFigures.of(step, "load", job).insert(arguments);
    try {
      Bq.succeeded(job);
    } catch (ZferryException failed) {
      throw new UsageException(failed);
    }
    step.spool()
        .print(
            String.format(
                Locale.ROOT,
                "Loaded %,d rows into %s.",
                job.getStatistics().getLoad().getOutputRows(),
                table));
  }

  private static JobConfigurationLoad load(Arguments arguments) {
    TableFlags flags = new TableFlags(arguments);
    String format = arguments.word("--source_format").orElse("ORC");
    return new JobConfigurationLoad()
        .setSourceUris(List.of(arguments.operands().get(1).split(",")))
        .setSourceFormat(format)
        // Otherwise a wide decimal becomes a STRING.
        .setDecimalTargetTypes(
            format.matches("ORC|PARQUET|AVRO") ? List.of("NUMERIC", "BIGNUMERIC") : null)
        .setWriteDisposition(flags.writeDisposition())
        .setSchema(
            arguments
                .text("--schema")
                .or(() -> arguments.operand(2))
                .map(TableFlags::schema)
                .orElse(null))
        .setSchemaUpdateOptions(flags.list("--schema_update_option"))
        .setTimePartitioning(flags.partitioning(false))
        .setClustering(flags.clustering())
        .setDestinationEncryptionConfiguration(flags.encryption())
        .setMaxBadRecords(arguments.count("--max_bad_records").orElse(null))
        .setAllowJaggedRows(ifOn(arguments, "--allow_jagged_rows"))
        .setAllowQuotedNewlines(ifOn(arguments, "--allow_quoted_newlines"))
        .setEncoding(arguments.text("--encoding").orElse(null))
        .setFieldDelimiter(
            arguments.text("--field_delimiter").map(BqExtract::delimiter).orElse(null))
        .setQuote(arguments.has("--quote") ? arguments.text("--quote").orElse("") : null)
        .setNullMarker(arguments.text("--null_marker").orElse(null))
        .setSkipLeadingRows(arguments.count("--skip_leading_rows").orElse(null))
        .setAutodetect(ifOn(arguments, "--autodetect"))
        .setIgnoreUnknownValues(ifOn(arguments, "--ignore_unknown_values"))
        .setUseAvroLogicalTypes(ifOn(arguments, "--use_avro_logical_types"))
        .setProjectionFields(flags.list("--projection_fields"));
  }

  private static @Nullable Boolean ifOn(Arguments arguments, String flag) {
    return arguments.flag(flag) ? Boolean.TRUE : null;
  }

  @Override
  public List<String> differences(Arguments arguments) {
    return new TableFlags(arguments).differences();
  }
}
