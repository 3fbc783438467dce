package io.zferry.bqsh.bq;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationExtract;
import com.google.api.services.bigquery.model.TableReference;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.stats.JobFigures;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.bigquery.Restrictions;
import io.zferry.error.ZferryException;
import java.util.List;
import java.util.Locale;

/** Has BigQuery write a table or a query's rows to Cloud Storage. */
public final class BqExtract implements Command {
  /** The names of the control characters, in the order of their codes. */
  private static final List<String> CONTROLS =
      List.of(
          "nul soh stx etx eot enq ack bel bs tab lf vt ff cr so si dle dc1 dc2 dc3 dc4 nak syn etb can em"
              .split(" "));

  @Override
  public Syntax syntax() {
    return QueryFlags.addTo(Bq.syntax("extract", 0, 0))
        .honours("--sync|--synchronous_mode --destinationUri= --sourceTable= --field_delimiter=")
        .honours(Bq.ALLOW_RESTRICTED)
        .choice("--format", "CSV", "NEWLINE_DELIMITED_JSON", "AVRO", "PARQUET");
  }

  @Override
  public void run(Arguments arguments, StepContext step) {
    Bq bq = new Bq(arguments, step);
    String uri = arguments.require("--destinationUri");
    TableReference source =
        arguments.text("--sourceTable").map(name -> bq.table(name).reference()).orElse(null);
    if (arguments.flag("--dry_run")) {
      if (source == null) {
        Bq.succeeded(bq.start("query", QueryFlags.job(bq, bq.sql())));
      }
      return;
    }
    if (source == null) {
      Job query = bq.run("query", bq.exportQuery(bq.sql()));
      bq.requireAllowed(Restrictions.of(query));
      source = query.getConfiguration().getQuery().getDestinationTable();
    }
    if (source == null) {
      throw ZferryException.setup("The SQL leaves no table to extract. It must be one SELECT.");
    }
    Job started =
        bq.start(
            "extract",
            new JobConfiguration()
                .setExtract(
                    new JobConfigurationExtract()
                        .setSourceTable(source)
                        .setDestinationUris(List.of(uri.split(",")))
                        .setDestinationFormat(arguments.word("--format").orElse("CSV"))
                        .setFieldDelimiter(
                            arguments
                                .text("--field_delimiter")
                                .map(BqExtract::delimiter)
                                .orElse(null))));
    if (bq.waits()) {
      Job job = bq.await(started);
      JobFigures.of(step, "export", job).with("destination", uri).insert(arguments);
      // BigQuery reports the policies of a source table only after it has written the files.
      bq.requireAllowed(Restrictions.of(Bq.succeeded(job)));
    }
  }

  /** A character, a code such as 0x10, or a control character's name. */
  static String delimiter(String text) {
    int code =
        text.matches("(?i)0x\\p{XDigit}{1,2}")
            ? Integer.decode(text)
            : CONTROLS.indexOf(text.toLowerCase(Locale.ROOT));
    return code < 0 ? text : Character.toString(code);
  }
}
