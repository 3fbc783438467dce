package io.zferry.cli;

import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.pipelines.ingest.Input;
import io.zferry.read.InputFiles;
import io.zferry.run.finish.RunFinisher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Gives a command every reading option, and collects their values. */
final class ReadingFlags {
  private static final String FILE = "--options";

  private ReadingFlags() {}

  /** A command that takes the reading options. */
  interface Taker extends Subcommand {
    @Override
    default void describe(CommandSpec command) {
      addTo(command);
    }
  }

  private static void addTo(CommandSpec command) {
    ArgGroupSpec.Builder group =
        ArgGroupSpec.builder().validate(false).heading("%nReading options:%n");
    group.addArg(
        OptionSpec.builder(FILE)
            .paramLabel("FILE")
            .type(String.class)
            .description(
                "A YAML file of reading options. Options on the command line are applied after it.")
            .build());
    addTo(command, group, ReadOption.Scope.RECORDS);
  }

  /** Gives a command that loads a table the options for that. */
  static void addTableOptions(CommandSpec command) {
    addTo(
        command,
        ArgGroupSpec.builder().validate(false).heading("%nTable options:%n"),
        ReadOption.Scope.TABLE);
  }

  private static void addTo(
      CommandSpec command, ArgGroupSpec.Builder group, ReadOption.Scope scope) {
    for (ReadOption<?> option : ReadOption.all(scope)) {
      OptionSpec.Builder flag =
          OptionSpec.builder("--" + option.name())
              .paramLabel(option.label())
              .description(option.help());
      group.addArg(
          switch (option.arity()) {
            case FLAG -> flag.type(boolean.class).build();
            case SINGLE -> flag.type(String.class).build();
            case REPEATED -> flag.type(String[].class).arity("1").build();
          });
    }
    command.addArgGroup(group.build());
  }

  /** The options given on the command line, after those of the options file. */
  static ReadOptions of(CommandSpec command) throws IOException {
    return reader(command).run();
  }

  /** Refuses wrong usage now, and reads any options file later. */
  static RunFinisher.Preparation<ReadOptions> reader(CommandSpec command) {
    CommandLine.ParseResult parsed = command.commandLine().getParseResult();
    List<ReadOptions.Setting> settings = new ArrayList<>();
    try {
      for (ReadOption<?> option : ReadOption.all()) {
        OptionSpec given = parsed.matchedOption("--" + option.name());
        List<String> values =
            given == null
                ? List.of()
                : option.arity() == ReadOption.Arity.FLAG
                    ? List.of(given.<Boolean>getValue().toString())
                    : given.originalStringValues();
        values.forEach(value -> settings.add(new ReadOptions.Setting(option.name(), value)));
      }
    } catch (ZferryException wrong) {
      throw new ParameterException(command.commandLine(), wrong.getMessage(), wrong);
    }
    laterCopybooks(command)
        .forEach(
            path -> settings.add(new ReadOptions.Setting(ReadOption.EXTRA_COPYBOOK.name(), path)));
    String file = parsed.matchedOptionValue(FILE, "");
    return () ->
        (file.isEmpty() ? ReadOptions.DEFAULTS : InputFiles.options(file))
            .and(new ReadOptions(settings));
  }

  private static Stream<String> laterCopybooks(CommandSpec command) {
    return Stream.ofNullable(command.findOption("--copybook"))
        .flatMap(option -> option.originalStringValues().stream().skip(1));
  }

  /** The first of a command's copybooks. The others are among its reading options. */
  static @Nullable String first(List<String> copybooks) {
    return copybooks.isEmpty() ? null : copybooks.get(0);
  }

  static void requireCopybook(CommandSpec command, List<String> data, @Nullable String copybook) {
    if (copybook == null && data.stream().noneMatch(Input::isManifest)) {
      throw new ParameterException(
          command.commandLine(), "Missing required option: '--copybook=FILE'");
    }
  }

  /** The files that the reading options name, and those of {@code others} that are given. */
  static Stream<String> paths(CommandSpec command, @Nullable String... others) {
    return Stream.concat(
        Stream.concat(
                Stream.of(FILE, "--" + ReadOption.COPY_PATH.name()),
                ReadOption.ofDescriptions().stream().map(option -> "--" + option.name()))
            .flatMap(name -> command.findOption(name).originalStringValues().stream()),
        Stream.concat(laterCopybooks(command), Stream.of(others).filter(Objects::nonNull)));
  }
}
