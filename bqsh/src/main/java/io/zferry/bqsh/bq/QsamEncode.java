package io.zferry.bqsh.bq;

import com.google.api.services.bigquery.model.Job;
import io.zferry.batch.StructColumn;
import io.zferry.bqsh.data.Copybooks;
import io.zferry.bqsh.data.DataPath;
import io.zferry.bqsh.encode.EncodedRows;
import io.zferry.bqsh.encode.Encoder;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.bigquery.BigQueryClient;
import io.zferry.cloud.bigquery.Restrictions;
import io.zferry.encode.RecordOutput;
import io.zferry.encode.RecordSink;
import io.zferry.encode.WritePlan;
import io.zferry.format.FileFormat;
import io.zferry.input.CsvForm;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOptions;
import io.zferry.options.WriteOptions;
import io.zferry.rows.RowSource;
import io.zferry.zos.fetch.OutputAttributes;
import io.zferry.zos.host.Allocated;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The successor's {@code qsam encode}: columns match by name, and may be nested. */
public final class QsamEncode implements Command {
  private interface Rows {
    long encode(RecordSink records) throws IOException;
  }

  @Override
  public Syntax syntax() {
    return new Syntax("qsam encode", 2, 2)
        .honours("--copybook= --input-parameter= --transcode-configuration=")
        .honours(Bq.ALLOW_RESTRICTED)
        .choice("--input-format", "BIGQUERY", "CSV", "JSONL")
        .choice("--max-error-percent", "0", "0.0")
        .idle("--input-stream-count= --parallelism= --chunk-size= --preload-chunk-count=")
        .refuses(
            "--spillover=",
            "the first row that does not fit ends the step. The ZFERRY procedure can set rows aside.");
  }

  @Override
  public void run(Arguments arguments, StepContext step) throws IOException {
    Map<String, String> parameters = parameters(arguments);
    DataPath input = DataPath.of(arguments.operands().get(0));
    DataPath output = DataPath.of(arguments.operands().get(1));
    Copybooks.Described described = Copybooks.nested(arguments, step);
    ReadOptions options =
        output.isDataset()
            ? OutputAttributes.of(output.dd(step, Allocated.Disposition.SHR), ReadOptions.DEFAULTS)
                .complete(described.options())
            : described.options();
    step.endCommand();
    WritePlan plan = WritePlan.of(described.copybook(), options, WriteOptions.DEFAULTS);
    if (arguments.word("--input-format").orElse("BIGQUERY").equals("BIGQUERY")) {
      Bq bq =
          new Bq(
              arguments,
              step,
              new BigQueryClient(
                  step.connection().to("bigquery"),
                  Optional.ofNullable(
                          parameters.getOrDefault("project-id", parameters.get("project_id")))
                      .orElseGet(step.connection()::project),
                  null,
                  parameters.get("location")));
      Job job = bq.run("export", bq.exportQuery(input.text(step)));
      bq.requireAllowed(Restrictions.of(job));
      write(output, plan, step, records -> bq.write(job, new EncodedRows(plan, records)));
      return;
    }
    CsvForm form = new CsvForm(CodePage.UTF8, CsvForm.Header.FIND, plan.columnNames());
    try (RowSource rows =
        input
            .rows(step, FileFormat.valueOf(arguments.word("--input-format").orElseThrow()))
            .pieces(form, plan.batchRows())
            .get(0)
            .open()) {
      write(
          output,
          plan,
          step,
          records -> {
            Encoder encoder =
                new Encoder(plan.with(rows.adapt(plan.options())), rows.schema(), records);
            for (StructColumn batch = rows.next(); batch != null; batch = rows.next()) {
              encoder.add(batch);
            }
            return encoder.rows();
          });
    }
  }

  private static void write(DataPath output, WritePlan plan, StepContext step, Rows rows)
      throws IOException {
    output.write(
        step,
        out -> {
          try (RecordOutput records = new RecordOutput(plan, out)) {
            step.spool()
                .print(
                    String.format(
                        Locale.ROOT,
                        "Encoded %,d rows for %s.",
                        rows.encode(records),
                        output.name()));
          }
        });
  }

  private static Map<String, String> parameters(Arguments arguments) {
    Map<String, String> parameters = arguments.pairs("--input-parameter");
    for (String name : parameters.keySet()) {
      if (!name.matches("project[-_]id|location|keep-order")) {
        throw arguments.refusal(
            "--input-parameter "
                + name
                + " is refused: it takes project-id, location and keep-order.");
      }
    }
    return parameters;
  }

  @Override
  public List<String> differences(Arguments arguments) {
    parameters(arguments);
    arguments.operands().forEach(DataPath::of);
    return List.of(
        "A minus is written as the sign D, as COBOL writes it. The connector's default is B.");
  }
}
