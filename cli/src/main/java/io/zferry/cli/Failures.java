package io.zferry.cli;

import com.google.common.base.Throwables;
import io.zferry.error.ErrorCode;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reports a failure, and returns the exit status. Only a bug is shown with a stack trace. */
final class Failures {
  // Beam has no exception types for these two.
  private static final Pattern UNKNOWN_OPTION = Pattern.compile("missing a property named '(.*?)'");
  private static final String UNKNOWN_SCHEME = "No filesystem found for scheme ";

  private Failures() {}

  static int wrongUsage(ParameterException wrong, String[] args) {
    CommandLine command = wrong.getCommandLine();
    command.getErr().println("zferry: " + wrong.getMessage());
    UnmatchedArgumentException.printSuggestions(wrong, command.getErr());
    command.getErr().println("See: " + command.getCommandSpec().qualifiedName() + " --help");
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
    Failure failure =
        ZferryException.within(thrown)
            .or(
                () ->
                    causes.stream().map(Failures::recognized).flatMap(Optional::stream).findFirst())
            .map(ZferryException::failure)
            .orElseGet(() -> Failure.of(thrown, FileStores::failure));
    command.getErr().println("zferry: " + failure.message());
    if (failure.trace() != null) {
      command.getErr().print(failure.trace());
      command.getErr().flush();
    }
    return ExitCode.SOFTWARE;
  }

  /** The failures for which the command has advice of its own. */
  private static Optional<ZferryException> recognized(Throwable cause) {
    if (cause instanceof OutOfMemoryError full) {
      return Optional.of(outOfMemory(full));
    }
    return Optional.ofNullable(cause.getMessage())
        .filter(message -> message.startsWith(UNKNOWN_SCHEME))
        .map(message -> message.substring(UNKNOWN_SCHEME.length()))
        .map(
            scheme ->
                ZferryException.setup("paths may be local or gs://, and not " + scheme + "://."));
  }

  static ZferryException outOfMemory(OutOfMemoryError full) {
    return ZferryException.setup(
            "Java ran out of memory ("
                + full.getMessage()
                + "). Give it more, as in ZFERRY_JAVA_OPTIONS=-Xmx4g.")
        .withCode(ErrorCode.OUT_OF_MEMORY)
        .causedBy(full);
  }
}
