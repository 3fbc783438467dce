package io.zferry.zos;

import com.ibm.jzos.ZUtil;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.job.JobFile;
import io.zferry.run.manifest.Manifest;
import io.zferry.zos.control.Keyword;
import io.zferry.zos.control.Statements;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.Operator;
import io.zferry.zos.host.ReturnCode;
import io.zferry.zos.host.Spool;
import io.zferry.zos.network.CloudLog;
import io.zferry.zos.network.Connection;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The program that the ZFERRY procedure runs. All its input comes from the step's DDs. */
public final class Uploader {
  private Uploader() {}

  public static void main(String[] arguments) throws InterruptedException {
    if (arguments.length > 0) {
      System.out.println("The uploader takes no arguments. Put control statements in DD SYSIN.");
      System.exit(ReturnCode.SETUP.number());
    }
    System.exit(run(System.out));
  }

  /** Runs the step and returns its return code. */
  public static int run(PrintStream out) throws InterruptedException {
    Spool spool = new Spool(out);
    OptionalInt code = Operator.watch(spool, stopped -> step(spool, stopped).number());
    if (code.isPresent()) {
      return code.getAsInt();
    }
    spool.print(ReturnCode.SERVICE.toString());
    return ReturnCode.SERVICE.number();
  }

  private static ReturnCode step(Spool spool, BooleanSupplier stopped) {
    Manifest.Origin origin = origin();
    spool.print(
        "zferry: job "
            + origin.jobName()
            + " ("
            + origin.jobId()
            + "), step "
            + origin.step()
            + ", "
            + origin.shippedAt());
    Consumer<ReturnCode> log = code -> {};
    ReturnCode code;
    try {
      Statements cards = Statements.ofStep();
      JobFile jobFile = jobFile(cards);
      Statements statements = jobFile == null ? cards : JobFileEntry.site(jobFile, cards);
      if (Settings.actionOf(statements) == Settings.Action.VERIFY) {
        code = Doctor.runOnHost(statements, origin, spool);
      } else {
        Connection connection = new Connection(statements, spool);
        log =
            end ->
                statements
                    .text(Keyword.LOG_NAME)
                    .ifPresent(
                        name ->
                            CloudLog.write(
                                connection, name, origin, end.number(), spool.publicLines()));
        code = new UploaderStep(statements, jobFile, connection, origin, spool).run(stopped);
      }
    } catch (IOException | RuntimeException | Error thrown) {
      Failure failure = Failure.of(thrown);
      // After a STOP, the failure only reports the interrupt.
      if (!stopped.getAsBoolean()) {
        spool.print(failure);
      }
      code = ReturnCode.of(failure.kind());
    }
    if (stopped.getAsBoolean()) {
      code = ReturnCode.SERVICE;
    } else {
      spool.print(code.toString());
    }
    try {
      log.accept(code);
    } catch (RuntimeException failed) {
      // The return code describes the table, and a lost log entry does not change the table.
      spool.print(Failure.of(failed));
    }
    return code;
  }

  /** The running job and step, at this moment. */
  public static Manifest.Origin origin() {
    String step =
        (ZUtil.getCurrentStepname()
                + " "
                + Objects.requireNonNullElse(ZUtil.getCurrentProcStepname(), ""))
            .strip();
    return new Manifest.Origin(
        ZUtil.getCurrentJobname().strip(),
        ZUtil.getCurrentJobId(),
        step.replaceAll(" +", "."),
        Instant.now().toString());
  }

  private static @Nullable JobFile jobFile(Statements cards) throws IOException {
    Optional<Dd> dd = Dd.find("JOBFILE");
    if (dd.isEmpty()) {
      cards.refuse("it needs DD JOBFILE.", Keyword.SET);
      return null;
    }
    cards.refuse("DD JOBFILE names each dataset's table.", Keyword.TABLE, Keyword.OUTPUT);
    if (Settings.actionOf(cards) != Settings.Action.LOAD || Dd.find("INFILE").isPresent()) {
      throw ZferryException.setup(
          "DD JOBFILE names the datasets to load, so the step takes no INFILE and no other ACTION.");
    }
    return cards.jobFile(dd.get());
  }
}
