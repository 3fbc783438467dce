package io.zferry.pipelines.ingest;

import io.zferry.copybook.Copybook;
import io.zferry.pipelines.bulk.Conversion;
import io.zferry.pipelines.bulk.RangeWriter;
import io.zferry.pipelines.bulk.VerifiedOutput;
import io.zferry.pipelines.bulk.WrittenRange;
import io.zferry.pipelines.runner.Job;
import io.zferry.read.Dataset;
import io.zferry.read.InputFiles;
import io.zferry.read.Part;
import io.zferry.read.Range;
import io.zferry.read.ReadPlan;
import io.zferry.read.Source;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.manifest.Outcome;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RejectLine;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Datasets of one layout, on their way to one destination.
 *
 * @param outcome where the uploader looks for the end of the job, if it launched it
 */
public record IngestJob(
    Run run,
    String copybookName,
    String copybookSha256,
    Conversion conversion,
    Destination destination,
    @Nullable StatsLog statsLog,
    @Nullable String outcome)
    implements Job<IngestJob.Ranges, WrittenRange, RunStats> {
  /** Names the working step in a runner's graph. */
  public static final String VERB = "Decode";

  /** One task. */
  public record Ranges(List<Range> ranges) implements Serializable {}

  /**
   * Makes a job. It looks at each dataset's first bytes, and refuses what plainly cannot be read.
   * Like each step after it, it leaves a failure note if it fails.
   */
  public static IngestJob of(
      Run started,
      RunFinisher.Preparation<Input> reader,
      Destination destination,
      @Nullable StatsLog statsLog) {
    Input input =
        new RunFinisher<>(started, RunStats.class).prepare(() -> FailedRun.Details.NONE, reader);
    Copybook copybook = input.copybook();
    List<String> names = input.datasets().stream().map(Dataset::name).toList();
    Run run = started.reading(input.files());
    RunFinisher<RunStats> finisher = new RunFinisher<>(run, RunStats.class);
    ReadPlan plan =
        finisher.prepare(
            () -> FailedRun.Details.of(names), () -> ReadPlan.of(copybook, input.options()));
    return finisher.prepare(
        () -> details(copybook.name(), copybook.sha256(), plan, names, List.of()),
        () -> {
          Conversion conversion =
              new Conversion(
                  plan,
                  InputFiles.sources(plan, input.datasets()),
                  destination.format(),
                  run.scratch());
          // Too small a split size is this job's failure, and not that of a pipeline of many.
          Range.split(conversion.sources(), plan, Part.UNKNOWN_SIZE);
          return new IngestJob(
              run, copybook.name(), copybook.sha256(), conversion, destination, statsLog, null);
        });
  }

  public IngestJob reportingTo(String outcomeUri) {
    return new IngestJob(
        run, copybookName, copybookSha256, conversion, destination, statsLog, outcomeUri);
  }

  /** Refuses, before any decoding, a job that could not be published. */
  public IngestJob checked() {
    return finisher()
        .prepare(
            this::details,
            () -> {
              destination.check(run, conversion.plan());
              return this;
            });
  }

  @Override
  public Class<RunStats> statsType() {
    return RunStats.class;
  }

  @Override
  public List<String> paths() {
    Stream<String> data =
        conversion.sources().stream()
            .flatMap(source -> source.dataset().parts().stream())
            .map(Part::path);
    return Stream.concat(data, Job.super.paths().stream()).toList();
  }

  @Override
  public List<Ranges> tasks() {
    return conversion.tasks().stream().map(Ranges::new).toList();
  }

  @Override
  public List<WrittenRange> work(Ranges task) {
    return RangeWriter.attempt(conversion, task.ranges());
  }

  @Override
  public RunTarget<RunStats> target(List<WrittenRange> results) {
    return new IngestTarget(this, new VerifiedOutput(conversion, results));
  }

  @Override
  public FailedRun.Details details() {
    return details(List.of());
  }

  FailedRun.Details details(List<RejectLine> rejects) {
    List<String> names = conversion.sources().stream().map(Source::name).toList();
    return details(copybookName, copybookSha256, conversion.plan(), names, rejects);
  }

  private static FailedRun.Details details(
      String copybook,
      String sha256,
      ReadPlan plan,
      List<String> inputs,
      List<RejectLine> rejects) {
    return new FailedRun.Details(sha256, inputs, LayoutDescriber.of(copybook, plan), rejects);
  }

  @Override
  public void report(RunResult<RunStats> result) throws IOException {
    if (outcome != null) {
      Outcome.of(result).store(outcome);
    }
  }
}
