package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.OptionRef;
import io.zferry.error.Spelling;
import io.zferry.options.ReadOption;
import io.zferry.pipelines.template.IngestOptions;
import io.zferry.pipelines.template.Parameter;
import io.zferry.zos.control.Keyword;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes docs/options.md from the options that the commands and the templates declare. */
final class OptionReference {
  private static final String INTRODUCTION =
      """
      # Option reference

      This page lists every option of every command. To see the same text in a terminal, put `--help`
      after a command:

      ```sh
      zferry load --help
      ```

      The page is generated from the code, so [change it there](architecture.md#the-manual). The statements that only
      the JCL step has are in [Loading from z/OS](zos.md#control-statements), and the parameters that only
      the template has are in [Dataflow](dataflow.md#launching).

      """;
  private static final String READING =
      """

      ## Reading options

      These options say how records are read or written. [Reading datasets](reading.md),
      [Copybooks](copybooks.md), [Fields and record types](fields.md) and [Shaping a table](shaping.md) explain
      them. Each can be given in four ways, and [a few differ on z/OS](zos.md#control-statements):

      | Where | With a value | A switch | Several values |
      |---|---|---|---|
      | Command line | `--max-rejects 10` | `--flatten` | `--omit A --omit B` |
      | [Options file](reading.md#the-options-file) or [job file](jobs.md) | `max-rejects: 10` | `flatten: true` | `omit: [A, B]` |
      | JCL step | `MAX-REJECTS=10` | `FLATTEN` | `OMIT=A` and `OMIT=B`, each on its own line |
      | Dataflow template | `max_rejects=10` | `flatten=true` | `omit=A;B` |

      On the command line, `--options FILE` names the options file. The template calls it `options_file`.

      """;
  private static final String TABLE =
      """

      ## Table options

      These options apply to a load into a table, and are given in the same four ways.
      [Keeping a table](modes.md) and [Warehouses](warehouses.md) explain them.

      """;

  private final StringBuilder page = new StringBuilder(INTRODUCTION);

  private OptionReference() {}

  static String text() {
    Terminal silent =
        Terminal.of(OutputStream.nullOutputStream(), new PrintWriter(Writer.nullWriter()));
    Map<String, CommandSpec> commands = new LinkedHashMap<>();
    Zferry.subcommands(silent)
        .forEach((name, maker) -> commands.put(name, maker.get().commandLine().getCommandSpec()));
    OptionReference reference = new OptionReference();
    reference.heading("Command", "What it does");
    commands.forEach(
        (name, command) ->
            reference.row(
                "[`" + name + "`](#" + name + ")", prose(command.usageMessage().description())));
    reference.readOptions(READING, ReadOption.Scope.RECORDS);
    reference.readOptions(TABLE, ReadOption.Scope.TABLE);
    commands.forEach(reference::command);
    return reference.page.toString();
  }

  private void readOptions(String introduction, ReadOption.Scope scope) {
    page.append(introduction);
    heading("Flag", "Meaning", "YAML key", "JCL statement", "Template parameter");
    List<String> parameters =
        Parameter.all(IngestOptions.class).stream().map(Parameter::name).toList();
    for (ReadOption<?> option : ReadOption.all(scope)) {
      OptionRef name = OptionRef.option(option.name());
      assertThat(parameters).contains(Spelling.TEMPLATE.spell(name));
      assertThat(Keyword.named(option.name()).filter(own -> own != Keyword.RUNID))
          .as("a JCL statement that hides %s", option.name())
          .isEmpty();
      row(
          code(Spelling.FLAG.spell(name) + " " + option.label()),
          meaning(prose(option.help()), option.arity() == ReadOption.Arity.REPEATED),
          code(option.name()),
          code(Spelling.JCL.spell(name)),
          code(Spelling.TEMPLATE.spell(name)));
    }
  }

  private void command(String name, CommandSpec command) {
    page.append("\n## ")
        .append(name)
        .append("\n\n")
        .append(prose(command.usageMessage().description()));
    List<ArgSpec> own = new ArrayList<>(command.positionalParameters());
    // Reflection gives options that are declared on methods in no fixed order.
    command.options().stream()
        .sorted(Comparator.comparing(OptionSpec::longestName))
        .forEach(own::add);
    if (command.findOption("--options") != null) {
      own.remove(command.findOption("--options"));
      page.append(" It also takes the [reading options](#reading-options)");
      remove(own, command, ReadOption.Scope.RECORDS);
      page.append(
          remove(own, command, ReadOption.Scope.TABLE)
              ? " and the [table options](#table-options)."
              : ".");
    }
    page.append('\n');
    own.removeIf(ArgSpec::hidden);
    if (!own.isEmpty()) {
      page.append('\n');
      heading("Argument", "Meaning");
      own.forEach(
          argument ->
              row(
                  code(usage(argument)),
                  meaning(
                      prose(argument.description()),
                      argument.isOption() && argument.isMultiValue())));
    }
  }

  /** Removes the options of a scope, if the command has them all. */
  private static boolean remove(List<ArgSpec> own, CommandSpec command, ReadOption.Scope scope) {
    List<OptionSpec> shared =
        ReadOption.all(scope).stream()
            .map(option -> command.findOption("--" + option.name()))
            .filter(Objects::nonNull)
            .toList();
    return shared.size() == ReadOption.all(scope).size() && own.removeAll(shared);
  }

  private static String usage(ArgSpec argument) {
    if (argument instanceof OptionSpec option) {
      return option.longestName() + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
    }
    return argument.paramLabel() + (argument.isMultiValue() ? "..." : "");
  }

  private static String meaning(String help, boolean repeatable) {
    return repeatable && !help.contains("Repeat") ? help + " Repeatable." : help;
  }

  private static String prose(String... lines) {
    return String.join(" ", lines)
        .replace("%n", " ")
        .replace("%%", "%")
        .replaceAll("[*<]", "\\\\$0");
  }

  private static String code(String text) {
    return "`" + text.strip() + "`";
  }

  private void heading(String... names) {
    row(names);
    page.append("|---".repeat(names.length)).append("|\n");
  }

  private void row(String... cells) {
    page.append(
        Stream.of(cells)
            .map(cell -> cell.replace("|", "\\|"))
            .collect(Collectors.joining(" | ", "| ", " |\n")));
  }
}
