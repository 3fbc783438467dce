package io.zferry.bqsh.bq;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import io.zferry.bqsh.data.Copybooks;
import io.zferry.bqsh.data.StagedDataset;
import io.zferry.bqsh.encode.DelimitedRows;
import io.zferry.bqsh.encode.ExportedRows;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.stats.JobFigures;
import io.zferry.bqsh.stats.StatsRow;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.Environment;
import io.zferry.bqsh.step.StepContext;
import io.zferry.bqsh.storage.GsutilCp;
import io.zferry.cloud.bigquery.Restrictions;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOptions;
import io.zferry.zos.fetch.OutputAttributes;
import io.zferry.zos.host.DatasetOutput;
import io.zferry.zos.host.Dd;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Writes a query's rows to a dataset of fixed records, in the query's order. */
public final class BqExport implements Command {
  private static final String IGNORED_DESTINATION =
      "As in the open-source connector, --destination_table has no effect without both --allow_large_results and --dataset_id.";

  @Override
  public Syntax syntax() {
    return QueryFlags.addTo(Bq.syntax("export", 0, 0))
        .honours("--outDD= --cobDsn= --encoding= --pic_t_charset=")
        .honours(Bq.ALLOW_RESTRICTED)
        .choice("--parser_type", "LEGACY", "COPYBOOK", "AUTO")
        .choice("--run_mode", "PARALLEL", "SINGLE", "STORAGE_API", "DIRECTSTORAGE")
        .differs(
            "--vartext",
            "A line that is longer than the record ends the step. The connector cut it.")
        .differs("--bucket=", "The object is the same, but it is encoded on the host.")
        .idle(
            "--sync|--synchronous_mode --require_partition_filter --order_response --exporter_thread_count= --max_read_streams= --max_read_queue= --transcoding_buffer= "
                + GsutilCp.SERVER_FLAGS);
  }

  @Override
  public void run(Arguments arguments, StepContext step) throws IOException {
    Bq bq = new Bq(arguments, step);
    Copybooks.Described described = Copybooks.flat(arguments, step, false);
    Dd outfile = Dd.require(arguments.text("--outDD").orElse("OUTFILE"), "the dataset to write");
    Optional<String> object =
        arguments
            .text("--bucket")
            .map(
                bucket ->
                    "gs://"
                        + bucket.replaceFirst("^gs://", "").replaceFirst("/+$", "")
                        + "/EXPORT/"
                        + outfile.dataset());
    int lrecl =
        object.isPresent()
            ? described.layout().length()
            : lrecl(outfile, arguments.flag("--vartext") ? 1 : described.layout().length());
    if (arguments.flag("--dry_run")) {
      Bq.succeeded(bq.start("export", query(bq, step)));
      return;
    }
    boolean fillers =
        step.dialect().isOpenSource()
            || Environment.isOn(step.variables(), "RESPECT_FILLER_ON_EXPORT");
    Job job = bq.await(bq.start("export", query(bq, step)));
    StatsRow row =
        JobFigures.of(step, "export", job).with("destination", object.orElse(outfile.dataset()));
    AtomicLong written = new AtomicLong();
    Bucket.Writer records =
        out ->
            written.set(
                bq.write(
                    job,
                    arguments.flag("--vartext")
                        ? new DelimitedRows(described.options().encoding(), lrecl, out)
                        : new ExportedRows(described, fillers, lrecl, out)));
    try {
      bq.requireAllowed(Restrictions.of(Bq.succeeded(job)));
      if (object.isPresent()) {
        step.bucket().stream(
            object.get(), false, Map.of(StagedDataset.LRECL_KEY, Integer.toString(lrecl)), records);
      } else {
        DatasetOutput.write(outfile, records::writeTo);
      }
    } finally {
      row.with("rows_written", written.get()).insert(arguments);
    }
    step.spool()
        .print(
            String.format(
                Locale.ROOT,
                "Wrote %,d records to %s.",
                written.get(),
                object.orElse(outfile.dataset())));
  }

  private static JobConfiguration query(Bq bq, StepContext step) {
    JobConfiguration work = bq.exportQuery(bq.sql());
    if (step.dialect().isOpenSource() && isDestinationIgnored(bq.arguments)) {
      work.getQuery()
          .setDestinationTable(null)
          .setWriteDisposition(null)
          .setAllowLargeResults(null);
      step.spool().print("Warning: " + IGNORED_DESTINATION);
    }
    return work;
  }

  private static boolean isDestinationIgnored(Arguments arguments) {
    return arguments.text("--destination_table").isPresent()
        && !(arguments.flag("--allow_large_results") && arguments.text("--dataset_id").isPresent());
  }

  @Override
  public List<String> differences(Arguments arguments) {
    return isDestinationIgnored(arguments)
        ? List.of(IGNORED_DESTINATION + " With BQSH_DIALECT=successor, it replaces that table.")
        : List.of();
  }

  private static int lrecl(Dd outfile, int least) {
    OutputAttributes shape = OutputAttributes.of(outfile, ReadOptions.DEFAULTS);
    if (!shape.isFixed() || shape.lrecl() < least) {
      throw ZferryException.setup(
          outfile
              + " has RECFM="
              + shape.recfm()
              + " and LRECL="
              + shape.lrecl()
              + ", but needs fixed records of "
              + least
              + " bytes or more.");
    }
    return shape.lrecl();
  }
}
