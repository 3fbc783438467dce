package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.options.ReadOptions;
import io.zferry.pipelines.ingest.Destination;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.Input;
import io.zferry.pipelines.ingest.StatsLog;
import io.zferry.pipelines.runner.Launcher;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** What load and convert share: both run the ingest pipeline. */
abstract class IngestCommand implements ReadingFlags.Taker {
  private final Terminal terminal;

  @Spec CommandSpec command;

  @Parameters(
      paramLabel = "DATA",
      arity = "1..*",
      description = "Local or gs:// files or globs, or one manifest.")
  List<String> data;

  @Option(
      names = "--copybook",
      paramLabel = "FILE",
      description = "The record layout. Repeatable. Only a manifest needs none.")
  List<String> copybooks = new ArrayList<>();

  @Option(
      names = Failures.JSON,
      description = "Print the run's stats, or its failure, as one JSON object.")
  boolean json;

  @Mixin CloudFlags cloud;

  @Unmatched List<String> beamArguments = new ArrayList<>();

  IngestCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Refuses wrong usage, and gives the folder that the run writes in. */
  abstract String prepare();

  abstract Destination destination() throws IOException;

  @Nullable StatsLog statsLog() {
    return null;
  }

  @Override
  public void run() throws IOException {
    BeamStart beam =
        new BeamStart(
            cloud,
            beamArguments,
            wrong -> Failures.refusedByBeam(command.commandLine(), beamArguments, wrong));
    // A mistyped option is named before the one that it leaves missing.
    beam.reach(Stream.empty());
    IngestJob job = planner(beam).plan(UnaryOperator.identity());
    Summary.framing(job.conversion().plan(), job.conversion().sources(), terminal.err());
    IngestJob checked = job.checked();
    RunResult.Done<RunStats> done;
    Progress progress = new Progress(job.conversion().sources());
    try (progress) {
      done = Launcher.run(IngestJob.VERB, checked, beam.get());
    }
    if (json) {
      terminal.summarize(new String(StoredJson.write(done.stats()), UTF_8), done.warning());
    } else {
      Summary.print(done, terminal);
    }
  }

  /** Looks at the files, and makes the job. */
  interface Planner {
    /** {@code placing} may move the run's own files. */
    IngestJob plan(UnaryOperator<Run> placing) throws IOException;
  }

  /** Refuses wrong usage, and reads no file. */
  Planner planner(BeamStart beam) {
    ReadingFlags.requireCopybook(command, data, ReadingFlags.first(copybooks));
    String folder = prepare();
    beam.reach(
        Stream.concat(
            data.stream(), ReadingFlags.paths(command, ReadingFlags.first(copybooks), folder)));
    RunFinisher.Preparation<ReadOptions> options = ReadingFlags.reader(command);
    return placing -> {
      Destination destination = destination();
      return IngestJob.of(
          placing.apply(destination.newRun()),
          () -> Input.of(data, ReadingFlags.first(copybooks), options.run()),
          destination,
          statsLog());
    };
  }
}
