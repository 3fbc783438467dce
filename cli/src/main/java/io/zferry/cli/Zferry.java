package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.files.CommitGate;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ScopeType;

/** The zferry command. Results go to standard output, and all else to standard error. */
@Command(
    name = "zferry",
    description = "Mainframe data into BigQuery and back, exactly.",
    versionProvider = BuildVersion.class,
    mixinStandardHelpOptions = true,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpAutoWidth = true,
    scope = ScopeType.INHERIT)
public final class Zferry {
  private Zferry() {}

  public static void main(String[] args) {
    // A warning in Java's log, such as a retry, is one line of standard error.
    System.getProperties()
        .putIfAbsent("java.util.logging.SimpleFormatter.format", "zferry: %5$s%n");
    PrintWriter err =
        new PrintWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), UTF_8), true);
    // Java has already put U+FFFD for what it could not decode, and a query would run with it.
    if (!UTF_8.name().equals(System.getProperty("sun.jnu.encoding"))
        && String.join("", args).contains("\uFFFD")) {
      err.println(
          "zferry: an argument has characters that this locale does not support. Set LC_ALL to a UTF-8 locale that `locale -a` lists.");
      System.exit(ExitCode.USAGE);
    }
    CommitGate.runAndExit(() -> run(new FileOutputStream(FileDescriptor.out), err, args));
  }

  /** Runs a command, and returns its exit status: 0 done, 1 failed, 2 wrong usage, 3 unknown. */
  public static int run(OutputStream out, PrintWriter err, String... args) {
    Terminal terminal = Terminal.of(out, err);
    Map<String, Supplier<Subcommand>> subcommands = subcommands(terminal);
    // Describing a command to picocli takes time, so only the one that is named is described.
    if (args.length > 0 && subcommands.containsKey(args[0]) && !args[0].equals("completion")) {
      subcommands.keySet().retainAll(Set.of(args[0]));
    }
    CommandLine command = new CommandLine(new Zferry());
    subcommands.forEach(
        (name, maker) -> {
          command.addSubcommand(name, maker.get().commandLine());
        });
    if (args.length == 0) {
      command.usage(err);
      return ExitCode.USAGE;
    }
    if (subcommands.size() > 1) {
      command.addSubcommand(new HelpCommand());
    }
    return command
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(new OutputStreamWriter(out, UTF_8), true))
        .setErr(err)
        .setParameterExceptionHandler(Failures::wrongUsage)
        .setExecutionExceptionHandler(Failures::failed)
        .execute(args);
  }

  /** The commands by name, in the order of the help. */
  static Map<String, Supplier<Subcommand>> subcommands(Terminal terminal) {
    Map<String, Supplier<Subcommand>> subcommands = new LinkedHashMap<>();
    subcommands.put("load", () -> new LoadCommand(terminal));
    subcommands.put("run", () -> new RunCommand(terminal));
    subcommands.put("convert", () -> new ConvertCommand(terminal));
    subcommands.put("inspect", () -> new InspectCommand(terminal));
    subcommands.put("show", () -> new ShowCommand(terminal));
    subcommands.put("layout", () -> new LayoutCommand(terminal));
    subcommands.put("query", () -> new QueryCommand(terminal));
    subcommands.put("report", () -> new ReportCommand(terminal));
    subcommands.put("compare", () -> new CompareCommand(terminal));
    subcommands.put("export", () -> new ExportCommand(terminal));
    subcommands.put("merge", () -> new MergeCommand(terminal));
    subcommands.put("insert", () -> new InsertCommand(terminal));
    subcommands.put("sync", () -> new SyncCommand(terminal));
    subcommands.put("journal", () -> new JournalCommand(terminal));
    subcommands.put("bqsh", () -> new BqshCommand(terminal));
    subcommands.put("doctor", () -> new DoctorCommand(terminal));
    subcommands.put("completion", () -> new CompletionCommand(terminal));
    return subcommands;
  }
}
