package io.zferry.bqsh.shell;

import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.script.Script;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.Backoff;
import io.zferry.cloud.ServiceFailure;
import io.zferry.error.Failure;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.zos.host.ReturnCode;
import io.zferry.zos.network.CloudLog;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs a script's commands in order, until one fails. */
public final class Shell {
  public static final int DONE = 0;
  public static final int HANDLED = 1;
  public static final int UNHANDLED = 100;

  /** Reads the text of a script. */
  public interface ScriptSource {
    String read(StepContext step) throws IOException;
  }

  private final StepContext step;

  public Shell(StepContext step) {
    this.step = step;
  }

  /** Runs a script, and returns the step's return code. */
  public int run(ScriptSource script, BooleanSupplier stopped) {
    int code = DONE;
    String place = "";
    try {
      List<Script.Line> lines = Script.parse(script.read(step));
      List<String> unset =
          step.variables().unsetIn(lines).stream()
              .map(each -> "Line " + each.line() + ": " + each.problem())
              .toList();
      if (!unset.isEmpty()) {
        throw new UsageException(String.join("\n", unset) + " No command was run.");
      }
      for (Script.Line line : lines) {
        place = "Line " + line.number() + ": ";
        if (stopped.getAsBoolean()) {
          throw Backoff.interrupted();
        }
        run(step.variables().expand(line.words()));
      }
    } catch (IOException | RuntimeException | Error thrown) {
      Failure failure = Failure.of(thrown, failed -> ServiceFailure.of("The command", failed));
      step.spool().print(failure.reworded("%s%s", place, failure));
      if (failure.kind() == ZferryException.Kind.INTERNAL) {
        code = ReturnCode.INTERNAL.number();
      } else {
        // Only the frames, because a library's message may contain an upload session's id.
        Stream.of(thrown.getStackTrace()).forEach(frame -> step.debug("at " + frame));
        boolean handled = ZferryException.within(thrown).orElse(null) instanceof UsageException;
        code = handled ? HANDLED : UNHANDLED;
      }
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
        step.spool().print(Message.of("Warning: %s", failed));
      }
    }
  }
}
