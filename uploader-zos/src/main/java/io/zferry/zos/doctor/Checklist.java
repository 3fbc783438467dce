package io.zferry.zos.doctor;

import io.zferry.cloud.ServiceFailure;
import io.zferry.error.Failure;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.zos.host.ReturnCode;
import io.zferry.zos.host.Spool;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Runs checks, and prints a line for each. After a failure it prints how to correct it. */
public final class Checklist {
  /** One check. It fails by throwing. */
  public interface Check {
    /** Returns what it found. */
    String run() throws IOException;
  }

  /** The lines that tell a user how to correct a failure. */
  public interface Advice {
    Advice NONE = failure -> List.of();

    List<Message> after(Failure failure);
  }

  private final Spool spool;
  private ReturnCode worst = ReturnCode.DONE;
  private int passed;
  private int failed;
  private int skipped;

  public Checklist(Spool spool) {
    this.spool = spool;
  }

  /** Returns whether the check passed. */
  public boolean run(String name, Advice advice, Check check) {
    try {
      spool.print(label("OK", name) + check.run());
      passed++;
      return true;
    } catch (IOException | RuntimeException thrown) {
      Failure failure = Failure.of(thrown, cause -> ServiceFailure.of("The request", cause));
      spool.print(failure.reworded("%s%s", label("FAILED", name), failure));
      if (failure.kind() != ZferryException.Kind.INTERNAL) {
        advice.after(failure).forEach(line -> spool.print(Message.of("        %s", line)));
      }
      worst = Collections.max(List.of(worst, ReturnCode.of(failure.kind())));
      failed++;
      return false;
    }
  }

  /** Runs a check if those that it depends on have passed. */
  public boolean runIf(boolean ready, String name, Advice advice, Check check) {
    if (!ready) {
      skip(name, Message.plain("An earlier check must pass first."));
    }
    return ready && run(name, advice, check);
  }

  public void skip(String name, Message reason) {
    spool.print(Message.of("%s%s", label("SKIPPED", name), reason));
    skipped++;
  }

  /** The code of the most severe failure so far. */
  public ReturnCode returnCode() {
    return worst;
  }

  /** Prints the counts, and returns the code of the most severe failure. */
  public ReturnCode finish() {
    spool.print(Message.of("Checks: %d passed, %d failed, %d skipped.", passed, failed, skipped));
    return worst;
  }

  private static String label(String result, String name) {
    return String.format(Locale.ROOT, "%-7s %-9s ", result, name);
  }
}
