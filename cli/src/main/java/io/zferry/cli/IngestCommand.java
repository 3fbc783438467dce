package io.zferry.cli;

import io.zferry.files.FileStores;
import io.zferry.pipelines.ingest.Destination;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.IngestResult;
import io.zferry.pipelines.ingest.IngestRun;
import io.zferry.pipelines.ingest.Input;
import io.zferry.pipelines.ingest.StatsLog;
import io.zferry.run.table.RunKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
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
      description = "The record layout. Only a manifest needs none.")
  @Nullable String copybook;

  @Mixin CloudFlags cloud;

  @Unmatched List<String> beamArguments = new ArrayList<>();

  IngestCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Refuses wrong usage, and gives the folder that the run writes in. */
  abstract String prepare();

  abstract Destination destination(Input input);

  /** The path beside which the sidecar, the rejects and the scratch folder go. */
  abstract String stem(Input input);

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
    ReadingFlags.requireCopybook(command, data, copybook);
    String folder = prepare();
    beam.reach(Stream.concat(data.stream(), ReadingFlags.paths(command, copybook, folder)));
    Input input = Input.of(data, copybook, ReadingFlags.of(command));
    Destination destination = destination(input);
    IngestJob job =
        IngestJob.of(RunKey.random().text(), input, destination, stem(input), statsLog());
    Summary.framing(job.conversion().plan(), job.conversion().sources(), terminal.err());
    destination.check(job.conversion().plan());
    String scratch = job.conversion().scratch();
    if (FileStores.isLocal(scratch)) {
      // A run that is interrupted would leave gigabytes in a hidden folder.
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(Path.of(scratch).toFile())));
    }
    IngestResult.Done done;
    Progress progress = new Progress(job.conversion().sources());
    try (progress) {
      done = IngestRun.run(job, beam.get());
    }
    Summary.print(done, job.sidecar(), terminal);
  }
}
