package io.zferry.bqsh.shell;

import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.script.Script;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.Backoff;
import io.zferry.cloud.ServiceFailure;
import io.zferry.error.ZferryException;
import io.zferry.zos.network.CloudLog;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs a script's commands in order, until one fails. */
public final class Shell {
  public static final int DONE = 0;
  public static final int HANDLED = 1;
  public static final int UNHANDLED = 100;

  private final StepContext step;

  public Shell(StepContext step) {
    this.step = step;
  }

  /** Runs the script that a function reads, and gives the step's return code. */
  public int run(Function<StepContext, String> script, BooleanSupplier stopped) {
    int code = DONE;
    String place = "";
    try {
      for (Script.Line line : Script.parse(script.apply(step))) {
        place = "Line " + line.number() + ": ";
        if (stopped.getAsBoolean()) {
          throw Backoff.interrupted();
        }
        run(step.variables().expand(line.words()));
      }
    } catch (IOException | RuntimeException thrown) {
      ZferryException failure =
          ZferryException.within(thrown).orElseGet(() -> ServiceFailure.of("The command", thrown));
      step.spool().print(failure.kind(), place + failure.getMessage());
      // The frames alone, since a library's message may hold an upload session's id.
      Stream.of(thrown.getStackTrace()).forEach(frame -> step.debug("at " + frame));
      code = failure instanceof UsageException ? HANDLED : UNHANDLED;
    }
    step.spool().print("Return code " + code + ".");
    log(code);
    return code;
  }

  private void run(List<String> words) throws IOException {
    step.debug("+ " + String.join(" ", words));
    if (words.isEmpty()) {
      return;
    }
    if (step.variables().assign(words.get(0))) {
      if (words.size() > 1) {
        step.spool()
            .print(
                "Warning: the words after an assignment are ignored. Quote a value that has blanks.");
      }
    } else if (words.get(0).equals("echo")) {
      step.spool().printPrivately(String.join(" ", words.subList(1, words.size())));
    } else {
      Commands.Call call = Commands.find(words);
      if (call.rest().contains("--help")) {
        call.command().syntax().help().lines().forEach(step.spool()::printPrivately);
        return;
      }
      try (Closeable unused = step::endCommand) {
        call.command().run(call.command().syntax().parse(call.rest()), step);
      }
    }
  }

  private void log(int code) {
    Optional<String> name = step.variables().get("LOG_ID");
    Optional<String> project = step.variables().get("LOG_PROJECT");
    if (name.isPresent() && project.isPresent()) {
      try {
        step.variables().set("ZFERRY_PROJECT", project.get());
        CloudLog.write(
            step.connect(step.statements()),
            name.get(),
            step.origin(),
            code,
            step.spool().publicLines());
      } catch (ZferryException failed) {
        step.spool().print("Warning: " + failed.getMessage());
      }
    }
  }
}
