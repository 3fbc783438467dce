package io.zferry.cli;

import io.zferry.error.Failure;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** A subcommand that fails by throwing. */
interface Subcommand extends Callable<Integer> {
  void run() throws IOException;

  /** Adds the options that no annotation declares. */
  default void describe(CommandSpec command) {}

  default CommandLine commandLine() {
    CommandLine line = new CommandLine(this);
    describe(line.getCommandSpec());
    return line;
  }

  @Override
  default Integer call() throws IOException {
    try {
      run();
    } catch (OutOfMemoryError full) {
      throw Failure.of(full).toException();
    }
    return 0;
  }
}
