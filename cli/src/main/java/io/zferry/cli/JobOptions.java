package io.zferry.cli;

import static java.util.Objects.requireNonNull;

import io.zferry.database.source.SourceSessions;
import io.zferry.error.Message;
import io.zferry.error.NearNames;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.run.job.JobFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Gives the options of a job file's entries to the commands that take them. */
final class JobOptions {
  static final String DATA = "data";

  /** The labels of the options whose values are paths. */
  private static final Set<String> PATHS = Set.of("DATA", "FILE", "DIR", "JAR");

  /** Options that say how one command prints, and so are no part of a job. */
  private static final Set<String> OF_A_COMMAND = Set.of("json");

  /** An entry with one of these keys stands for tables of a database. */
  private static final List<String> OF_A_DATABASE = List.of("source", "query", "schema");

  private static final Set<String> OF_A_COPY =
      Set.of("to-jdbc", "to-user", "to-password", "schema-only", "apply");

  private final JobFile file;
  private final Terminal terminal;
  private final Map<String, ArgSpec> loadKeys;
  private final Map<String, ArgSpec> syncKeys;

  /** Refuses a file that has an unknown key. */
  JobOptions(JobFile file, Terminal terminal) {
    this.file = file;
    this.terminal = terminal;
    loadKeys = keysOf(new LoadCommand(terminal));
    syncKeys = keysOf(new SyncCommand(terminal));
    Map<String, ArgSpec> all = allKeys(terminal);
    file.defaults().forEach(option -> require(option, all));
    for (JobFile.Entry entry : file.datasets()) {
      boolean syncs = isDatabase(entry);
      for (JobFile.Option option : entry.options()) {
        require(option, all);
        if (!(syncs ? syncKeys : loadKeys).containsKey(option.key())) {
          throw file.error(
              option.line(),
              Message.of(
                  syncs
                      ? "%s does not apply to the tables of a database."
                      : "%s needs \"source:\", \"query:\" or \"schema:\".",
                  option.key()));
        }
      }
    }
  }

  private static boolean isDatabase(JobFile.Entry entry) {
    return OF_A_DATABASE.stream().anyMatch(entry::has);
  }

  /** The keys of datasets, and then those that only databases have. */
  static Map<String, ArgSpec> allKeys(Terminal terminal) {
    Map<String, ArgSpec> all = keysOf(new LoadCommand(terminal));
    keysOf(new SyncCommand(terminal)).forEach(all::putIfAbsent);
    return all;
  }

  /** A command's options by their keys in a job file. */
  private static Map<String, ArgSpec> keysOf(Subcommand command) {
    CommandSpec spec = command.commandLine().getCommandSpec();
    Map<String, ArgSpec> keys = new LinkedHashMap<>();
    spec.positionalParameters().forEach(parameter -> keys.put(DATA, parameter));
    spec.options().forEach(option -> keys.put(option.names()[0].substring(2), option));
    keys.keySet().removeAll(OF_A_COMMAND);
    keys.keySet().removeAll(OF_A_COPY);
    return keys;
  }

  private void require(JobFile.Option option, Map<String, ArgSpec> keys) {
    ArgSpec known = keys.get(option.key());
    if (known == null) {
      String near =
          NearNames.of(option.key(), keys.keySet()).stream()
              .findFirst()
              .map(key -> " Did you mean " + key + "?")
              .orElse("");
      throw file.error(
          option.line(), Message.of("there is no option \"%s\".%s", option.key(), near));
    } else if (option.values().size() > 1 && !known.isMultiValue()) {
      throw file.error(option.line(), Message.of("%s takes one value.", option.key()));
    }
  }

  /** Refuses wrong usage, and reads no file and no database. */
  Night.Entry read(JobFile.Entry entry, CloudFlags cloud, BeamStart beam, SourceSessions sessions) {
    try {
      return isDatabase(entry) ? sync(entry, cloud, beam, sessions) : load(entry, cloud, beam);
    } catch (ParameterException wrong) {
      throw file.error(entry.line(), Message.of("%s: %s", entry.name(), wrong.getMessage()));
    }
  }

  private Night.Entry load(JobFile.Entry entry, CloudFlags cloud, BeamStart beam) {
    List<JobFile.Option> options = file.optionsOf(entry);
    if (options.stream()
        .noneMatch(option -> option.key().equals(DATA) && !option.values().isEmpty())) {
      throw file.error(
          entry.line(),
          Message.of(
              "%s has no data. Name its file or files with \"data:\", or a database's tables with \"source:\" or \"schema:\".",
              entry.name()));
    }
    LoadCommand command = new LoadCommand(terminal);
    parse(
        command,
        loadKeys,
        options,
        Map.of("table", entry.name(), "warehouse", WarehouseFlags.USUAL));
    command.cloud = cloud;
    IngestCommand.Planner planner = command.planner(beam);
    return () -> Map.of(entry.name(), planner::plan);
  }

  private Night.Entry sync(
      JobFile.Entry entry, CloudFlags cloud, BeamStart beam, SourceSessions sessions) {
    List<JobFile.Option> options = new ArrayList<>(file.optionsOf(entry));
    boolean follows =
        options.stream()
            .anyMatch(option -> List.of("schema", "version-column").contains(option.key()));
    // A default mode and key are meant for datasets. They would reload or double a followed table.
    options.removeIf(
        option ->
            !entry.has(option.key())
                && (option.key().equals("key") || follows && option.key().equals("mode")));
    SyncCommand command = new SyncCommand(terminal);
    parse(
        command,
        syncKeys,
        options,
        entry.has("schema")
            ? Map.of("warehouse", WarehouseFlags.USUAL)
            : Map.of("table", entry.name(), "warehouse", WarehouseFlags.USUAL));
    command.cloud = cloud;
    try {
      return command.entry(entry.name(), sessions, beam);
    } catch (ZferryException wrong) {
      throw file.error(entry.line(), Message.of("%s: %s", entry.name(), wrong));
    }
  }

  private void parse(
      Subcommand command,
      Map<String, ArgSpec> keys,
      List<JobFile.Option> options,
      Map<String, String> usual) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    usual.forEach((key, value) -> values.put(key, List.of(value)));
    options.stream()
        .filter(option -> keys.containsKey(option.key()))
        .forEach(option -> values.put(option.key(), option.values()));
    List<String> arguments = new ArrayList<>();
    List<String> data = new ArrayList<>();
    values.forEach(
        (key, given) -> {
          ArgSpec spec = requireNonNull(keys.get(key));
          for (String value : given) {
            if (spec.isPositional()) {
              data.add(located(value));
            } else {
              arguments.add("--" + key + "=" + typed(key, spec, value));
            }
          }
        });
    if (!data.isEmpty()) {
      arguments.add("--");
      arguments.addAll(data);
    }
    command
        .commandLine()
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .parseArgs(arguments.toArray(String[]::new));
  }

  private String typed(String key, ArgSpec spec, String value) {
    if (spec.type() == boolean.class) {
      return value
          .toLowerCase(Locale.ROOT)
          .replaceFirst("^yes$", "true")
          .replaceFirst("^no$", "false");
    } else if (spec.paramLabel().startsWith("REF") && value.startsWith("file:")) {
      return "file:" + located(value.substring("file:".length()));
    }
    boolean isPath =
        PATHS.contains(spec.paramLabel())
            || key.equals("warehouse") && !value.equalsIgnoreCase("bigquery");
    return isPath ? located(value) : value;
  }

  /** A relative path starts from the job file's folder. */
  private String located(String path) {
    return FileStores.isLocal(path) && !Path.of(path).isAbsolute()
        ? FileStores.folderOf(file.name()) + path
        : path;
  }

  /** The one value that the whole file gives to an option of its process, such as the project. */
  Optional<String> shared(String key) {
    for (JobFile.Entry entry : file.datasets()) {
      if (entry.has(key)) {
        throw file.error(
            entry.line(),
            Message.of("%s is the same for a whole job. Move it to the defaults.", key));
      }
    }
    return file.defaults().stream()
        .filter(option -> option.key().equals(key))
        .flatMap(option -> option.values().stream())
        .findFirst();
  }
}
