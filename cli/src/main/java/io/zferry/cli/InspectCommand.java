package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.zferry.cli.inspect.InspectionText;
import io.zferry.cli.inspect.OptionsText;
import io.zferry.error.ControlCharacters;
import io.zferry.error.Failure;
import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.files.PartialFile;
import io.zferry.inspect.Inspection;
import io.zferry.inspect.Inspector;
import io.zferry.inspect.Library;
import io.zferry.options.ReadOptions;
import io.zferry.pipelines.ingest.DefaultTable;
import io.zferry.pipelines.ingest.Input;
import io.zferry.print.TextTable;
import io.zferry.read.Dataset;
import io.zferry.read.InputFiles;
import io.zferry.read.Opener;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Work out what a dataset is, and suggest the options that load it.")
final class InspectCommand implements ReadingFlags.Taker {
  /** What runs and this command leave beside the datasets in a folder. */
  private static final Pattern NO_DATASET =
      Pattern.compile(
          "(?i).*\\.(cpy|cbl|cob|copy|pli|inc|dbd|jcl|ya?ml|jsonl?|md|html|log|duckdb|wal|parquet|orc|csv)");

  private static final String DRAFT = ".draft.cpy";

  private final Terminal terminal;

  @Spec CommandSpec command;

  @Parameters(paramLabel = "DATA", description = "A data file or a folder of them, local or gs://.")
  String data;

  @Option(
      names = "--copybook",
      paramLabel = "FILE",
      description =
          "The record layout. Repeatable. Default: the best under --copy-path, or else a draft.")
  List<String> copybooks = new ArrayList<>();

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Write an options file for load or, for a folder, a job file for run.")
  @Nullable String output;

  @Option(names = "--replace", description = "Replace the output, and any draft beside it.")
  boolean replace;

  @Mixin CloudFlags cloud;

  InspectCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    String copybook = ReadingFlags.first(copybooks);
    cloud.reach(ReadingFlags.paths(command, data, copybook, output));
    ReadOptions given = ReadingFlags.of(command);
    if (Input.isManifest(data)) {
      throw ZferryException.setup(
          "%s is a manifest, which has its copybook and options. See its records with zferry show.",
          data);
    }
    Library library = Library.of(copybook, given);
    boolean folder =
        FileStores.isLocal(data) ? Files.isDirectory(Path.of(data)) : data.endsWith("/");
    List<FileEntry> files =
        folder
            ? datasetsIn(library)
            : InputFiles.files(List.of(data), "data file", FileStores::match);
    List<String> inputs =
        Stream.concat(files.stream().map(FileEntry::path), library.paths().stream()).toList();
    check(output, inputs);
    Writer out = terminal.text();
    Map<String, String> written = new LinkedHashMap<>();
    String next =
        folder || files.size() > 1
            ? many(files, given, library, out, written)
            : one(files.get(0), given, library, out, written);
    InspectionText.library(library, out);
    for (String path : written.keySet()) {
      check(path, inputs);
    }
    for (Map.Entry<String, String> file : written.entrySet()) {
      FileStores.of(file.getKey()).replace(file.getKey(), file.getValue().getBytes(UTF_8), false);
    }
    out.append(next).flush();
  }

  private void check(@Nullable String path, List<String> inputs) throws IOException {
    if (path != null) {
      PartialFile.check(path, replace);
      // An earlier output may lie in the library's folder, and is no member of it.
      PartialFile.requireNotInput(
          path,
          inputs.stream()
              .filter(
                  input ->
                      !input.matches(".*(\\.ya?ml|\\.draft\\.cpy)") || copybooks.contains(input))
              .toList());
    }
  }

  private List<FileEntry> datasetsIn(Library library) throws IOException {
    // A library that shares the folder is told from the datasets by the names' endings.
    Set<String> members =
        library.paths().stream().map(FileStores::identity).collect(Collectors.toSet());
    List<String> all =
        Library.visibleFiles(data).stream()
            .filter(path -> !NO_DATASET.matcher(path).matches())
            .toList();
    List<String> others =
        all.stream().filter(path -> !members.contains(FileStores.identity(path))).toList();
    List<FileEntry> files = new ArrayList<>();
    for (String path : others.isEmpty() ? all : others) {
      files.addAll(FileStores.match(path));
    }
    if (files.isEmpty()) {
      throw ZferryException.setup("The folder %s holds no dataset.", data);
    }
    return files;
  }

  private static Inspection inspect(FileEntry file, ReadOptions given, Library library)
      throws IOException {
    return Inspector.inspect(Dataset.of(file, Opener.FILES), Opener.FILES, given, library);
  }

  /** Inspects one dataset, and returns what to do next. */
  private String one(
      FileEntry file, ReadOptions given, Library library, Writer out, Map<String, String> written)
      throws IOException {
    Inspection found = inspect(file, given, library);
    InspectionText.print(found, out);
    Inspection.Description description = found.description();
    if (description == null) {
      out.flush();
      throw ZferryException.data("No records were found in %s.", found.name());
    } else if (output == null) {
      return "";
    }
    OptionsText text = new OptionsText(output, given);
    String path = copybookOf(description, output, "", written);
    written.put(output, text.optionsFile(found, path));
    return ControlCharacters.ofLines(
        "Wrote "
            + String.join(" and ", written.keySet())
            + ". Load the dataset with:\n  "
            + text.command(found, path)
            + "\n");
  }

  /** The copybook's file. A draft goes beside the output. */
  private static String copybookOf(
      Inspection.Description description,
      String output,
      String suffix,
      Map<String, String> written) {
    if (!description.draft()) {
      return description.copybook().name();
    }
    String path = output.replaceFirst("(?i)\\.ya?ml$", "") + suffix + DRAFT;
    written.put(path, description.copybook().text());
    return path;
  }

  private String many(
      List<FileEntry> files,
      ReadOptions given,
      Library library,
      Writer out,
      Map<String, String> written)
      throws IOException {
    OptionsText text = new OptionsText(requireNonNullElse(output, ""), given);
    StringBuilder job = new StringBuilder(text.jobStart());
    TextTable table =
        new TextTable(out, List.of("dataset", "copybook", "doubts", "personal fields", "result"));
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> problems = new ArrayList<>();
    int ready = 0;
    for (FileEntry file : files) {
      Inspection found;
      try {
        found = inspect(file, given, library);
      } catch (ZferryException | IOException thrown) {
        String problem = Failure.of(thrown).message();

        table.add(List.of(ControlCharacters.of(file.path()), "", "", "", "not read"));
        problems.add(problem);
        job.append(OptionsText.jobRemark(problem));
        continue;
      }
      table.add(InspectionText.row(found));
      ready += OptionsText.isReady(found) ? 1 : 0;
      found.notes().forEach(note -> problems.add(file.path() + ": " + note));
      Inspection.Description description = found.description();
      if (description == null) {
        job.append(OptionsText.jobRemark("No records were found in " + file.path() + "."));
      } else if (output != null) {
        String stem = DefaultTable.of(file.path()).orElse("dataset");
        String name = stem;
        for (int number = 2; !names.add(name); number++) {
          name = stem + "_" + number;
        }
        job.append(
            text.jobEntry(name, found, copybookOf(description, output, "." + name, written)));
      }
    }
    table.finish();
    for (String problem : problems) {
      out.append(ControlCharacters.of(problem)).append('\n');
    }
    if (output == null) {
      return "";
    }
    written.put(output, job.toString());
    if (ready == 0) {
      return ControlCharacters.ofLines(
          "Wrote " + output + ". No dataset is ready, so all are commented out.\n");
    }
    return ControlCharacters.ofLines(
        "Wrote "
            + output
            + ", in which the datasets that are not ready are commented out. Run it with:\n  zferry run "
            + OptionRef.forShell(output)
            + "\n");
  }
}
