package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.zferry.error.ControlCharacters;
import io.zferry.error.ErrorCode;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.finish.OutcomeUnknownException;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.json.StoredJson;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reports a failure, and returns the exit status. Only a bug is shown with a stack trace. */
final class Failures {
  // Beam has no exception type for this.
  private static final Pattern UNKNOWN_OPTION = Pattern.compile("missing a property named '(.*?)'");

  private static final int OUTCOME_UNKNOWN = 3;

  static final String JSON = "--json";

  /** What a command with --json prints in place of its stats. */
  private record Printed(Failure failure, boolean untouched) {}

  private Failures() {}

  static int wrongUsage(ParameterException wrong, String[] args) {
    CommandLine command = wrong.getCommandLine();
    command
        .getErr()
        .println("zferry: " + ControlCharacters.ofLines(String.valueOf(wrong.getMessage())));
    UnmatchedArgumentException.printSuggestions(wrong, command.getErr());
    command.getErr().println("See: " + command.getCommandSpec().qualifiedName() + " --help");
    if (List.of(args).contains(JSON)) {
      printJson(
          command,
          new Printed(
              new Failure(ZferryException.Kind.SETUP, String.valueOf(wrong.getMessage())), true));
    }
    return ExitCode.USAGE;
  }

  /** An option that neither zferry nor Beam knows is most likely one of zferry's, mistyped. */
  static ParameterException refusedByBeam(
      CommandLine command, List<String> arguments, IllegalArgumentException refusal) {
    Matcher unknown = UNKNOWN_OPTION.matcher(String.valueOf(refusal.getMessage()));
    if (unknown.find()) {
      return new UnmatchedArgumentException(command, List.of("--" + unknown.group(1)));
    }
    return new ParameterException(
        command,
        "Unknown or wrong option in "
            + arguments
            + ". Beam, which takes all other options as --name=value, says: "
            + refusal.getMessage(),
        refusal);
  }

  static int failed(Exception thrown, CommandLine command, ParseResult parsed) {
    List<Throwable> causes = Throwables.getCausalChain(thrown);
    if (causes.stream().anyMatch(Terminal.ReaderGone.class::isInstance)) {
      return ExitCode.OK;
    }
    Failure failure = RunFinisher.classify(thrown);
    String advice =
        failure.code() == ErrorCode.OUT_OF_MEMORY
            ? " For example, set ZFERRY_JAVA_OPTIONS=-Xmx4g."
            : "";
    command.getErr().println("zferry: " + ControlCharacters.ofLines(failure.message()) + advice);
    if (failure.trace() != null) {
      command.getErr().print(failure.trace());
      command.getErr().flush();
    }
    if (command.getParseResult().matchedOptionValue(JSON, false)) {
      printJson(command, new Printed(failure, !(thrown instanceof OutcomeUnknownException)));
    }
    if (thrown instanceof OutcomeUnknownException) {
      command
          .getErr()
          .println("The target may have changed. Check it before you run the command again.");
      return OUTCOME_UNKNOWN;
    }
    return ExitCode.SOFTWARE;
  }

  private static void printJson(CommandLine command, Printed failure) {
    if (command.getCommand() instanceof IngestCommand
        || command.getCommand() instanceof RunCommand
        || command.getCommand() instanceof SyncCommand
        || command.getCommand() instanceof JournalCommand) {
      command.getOut().print(new String(StoredJson.write(failure), UTF_8));
      command.getOut().flush();
    }
  }
}
