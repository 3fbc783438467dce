package io.zferry.pipelines.template;

import static java.util.Objects.requireNonNull;

import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOptions;
import io.zferry.options.WriteOptions;
import io.zferry.pipelines.export.ExportJob;
import io.zferry.pipelines.export.ExportTarget;
import io.zferry.pipelines.export.HostExportJob;
import io.zferry.pipelines.runner.RunJobs;
import io.zferry.read.InputFiles;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.manifest.ExportOutcome;
import io.zferry.run.manifest.ExportRequest;
import io.zferry.run.stats.ExportStats;
import io.zferry.run.stats.FailedRun;
import io.zferry.warehouse.BigQueryWarehouse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;

/** The export Flex Template. Its query runs in the job, after {@code main} has ended. */
public final class ExportTemplate {
  private ExportTemplate() {}

  public static void main(String[] arguments) throws IOException {
    run(Templates.options(ExportOptions.class, arguments));
  }

  public static PipelineResult run(ExportOptions options) throws IOException {
    BigQueryWarehouse bigQuery =
        Templates.bigQuery(options)
            .readingAt(options.getReadEndpoint())
            .allowingRestricted(options.getAllowRestricted());
    String request = options.getRequest();
    Pipeline pipeline = Pipeline.create(options);
    pipeline.apply(
        "Export",
        request == null
            ? new RunJobs<>(ExportJob.VERB, List.of(job(options, bigQuery)), List.of())
            : new RunJobs<>(
                ExportJob.VERB, List.of(requested(request, options, bigQuery)), List.of()));
    return pipeline.run();
  }

  private static HostExportJob requested(
      String uri, ExportOptions options, BigQueryWarehouse bigQuery) throws IOException {
    boolean others =
        Stream.of(
                options.getQuery(),
                options.getTable(),
                options.getCopybook(),
                options.getOutput(),
                options.getOptionsFile(),
                options.getReadingSettings())
            .anyMatch(Objects::nonNull);
    if (others
        || options.getReplace()
        || options.getByPosition()
        || options.getTruncate()
        || options.getAllowRestricted()) {
      throw ZferryException.setup(
          "a request says all about its export, so give no other parameter.");
    }
    ExportRequest request = StoredFiles.required(ExportRequest.class, uri);
    String query = request.query();
    boolean allowRestricted = Boolean.TRUE.equals(request.allowRestricted());
    try {
      WriteOptions writing = WriteOptions.of(request.byPosition(), request.truncate());
      ExportTarget target =
          ExportTarget.of(
              request.folder(), false, request.copybook(), request.options(), writing, List.of());
      return new HostExportJob(
          () -> bigQuery.allowingRestricted(allowRestricted).readQuery(query),
          target,
          request.outcome());
    } catch (ZferryException failure) {
      StoredFiles.write(request.outcome(), ExportOutcome.failed(failure));
      throw failure;
    }
  }

  private static ExportJob job(ExportOptions options, BigQueryWarehouse bigQuery)
      throws IOException {
    String query = options.getQuery();
    String table = options.getTable();
    String copybook = options.getCopybook();
    String output = options.getOutput();
    String temporary = options.getTempLocation();
    if ((query == null) == (table == null)
        || copybook == null
        || output == null
        || temporary == null) {
      throw ZferryException.setup(
          "give the parameters copybook and output, either query or table, and a temp location.");
    }
    Run run =
        ExportTarget.newRun(output, List.of(copybook))
            .withScratchIn(temporary.replaceFirst("/*$", "/"));
    ExportTarget target =
        new RunFinisher<>(run, ExportStats.class)
            .prepare(
                () -> FailedRun.Details.NONE,
                () -> {
                  ReadOptions reading = Templates.readOptions(options);
                  WriteOptions writing =
                      WriteOptions.of(options.getByPosition(), options.getTruncate());
                  Copybook layout = InputFiles.copybook(copybook, reading);
                  ExportTarget.of(output, options.getReplace(), layout, reading, writing, List.of())
                      .check(run);
                  // A repeat of the last step finds its own file there.
                  return ExportTarget.of(output, true, layout, reading, writing, List.of());
                });
    return new ExportJob(
        run,
        () -> query != null ? bigQuery.readQuery(query) : bigQuery.readTable(requireNonNull(table)),
        target);
  }
}
