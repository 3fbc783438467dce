package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.database.source.SourceSession;
import io.zferry.database.source.SourceSessions;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.run.job.JobFile;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.NightStats;
import io.zferry.warehouse.DuckDbFiles;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

@Command(description = "Load all the datasets of a job file in one pipeline.")
final class RunCommand implements Subcommand {
  private final Terminal terminal;
  private boolean failed;

  @Spec CommandSpec command;

  @Parameters(
      paramLabel = "JOB.yaml",
      arity = "0..1",
      description = "The job file; local or gs://.")
  @Nullable String path;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "The value of $${NAME} in the job file. Repeatable.")
  Map<String, String> values = new TreeMap<>();

  @Option(
      names = "--only",
      paramLabel = "NAME",
      split = ",",
      description = "Run only these datasets. Repeatable.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--check",
      description = "Validate every copybook, option, input and table, and load nothing.")
  boolean check;

  @Option(
      names = "--json",
      description = "Print the night's stats as one JSON object, in place of the table.")
  boolean json;

  @Option(
      names = "--print-schema",
      description = "Print the JSON Schema of a job file, for editors.")
  boolean printSchema;

  @Mixin CloudFlags cloud;
  @Unmatched List<String> beamArguments = new ArrayList<>();

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Subcommand.super.call();
    return failed ? 1 : 0;
  }

  @Override
  public void run() throws IOException {
    if (printSchema) {
      Writer out = terminal.text();
      out.write(JobSchema.of(JobOptions.allKeys(terminal)));
      out.flush();
      return;
    } else if (path == null) {
      throw new ParameterException(command.commandLine(), "Missing required parameter: 'JOB.yaml'");
    }
    long started = System.currentTimeMillis();
    JobFile file = read(path);
    JobOptions options = new JobOptions(file, terminal);
    cloud.project = cloud.project != null ? cloud.project : options.shared("project").orElse(null);
    cloud.endpoint =
        cloud.endpoint != null ? cloud.endpoint : options.shared("google-endpoint").orElse(null);
    BeamStart beam =
        new BeamStart(
            cloud,
            beamArguments,
            wrong -> Failures.refusedByBeam(command.commandLine(), beamArguments, wrong));
    beam.reach(Stream.empty());
    List<NightStats.Dataset> datasets;
    DuckDbFiles.Hold hold = DuckDbFiles.hold();
    try (hold;
        SourceSessions sessions = new SourceSessions(SourceSession.Sharing.ALWAYS)) {
      Map<String, Night.Entry> entries = new LinkedHashMap<>();
      file.only(only)
          .forEach(entry -> entries.put(entry.name(), options.read(entry, cloud, beam, sessions)));
      Map<String, Night.Planner> planners = Night.plannersOf(entries);
      datasets =
          check ? new Night(terminal).check(planners) : new Night(terminal).run(planners, beam);
    }
    NightStats night =
        new NightStats(
            file.name(),
            new TreeMap<>(values),
            Instant.now().toString(),
            System.currentTimeMillis() - started,
            datasets);
    failed = night.failures() > 0;
    new Night(terminal).print(night, "dataset", json, check ? "" : store(night));
  }

  private JobFile read(String name) throws IOException {
    cloud.reach(Stream.of(name));
    byte[] bytes =
        FileStores.read(name, JobFile.MOST_BYTES)
            .orElseThrow(() -> ZferryException.setup("There is no job file %s.", name));
    return JobFile.parse(name, new String(bytes, UTF_8), values);
  }

  /** Returns a warning, or nothing. The tables have changed, so this cannot fail the run. */
  private String store(NightStats night) {
    return StoredFiles.keep(
        NightStats.class,
        NightStats.beside(night.job()),
        earlier ->
            List.of(earlier.map(last -> night.completing(last, !only.isEmpty())).orElse(night)));
  }
}
