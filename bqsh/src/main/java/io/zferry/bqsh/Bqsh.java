package io.zferry.bqsh;

import io.zferry.bqsh.flags.BqshSpelling;
import io.zferry.bqsh.script.StandardInput;
import io.zferry.bqsh.shell.Shell;
import io.zferry.bqsh.step.StepContext;
import io.zferry.zos.host.Operator;
import io.zferry.zos.host.Spool;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.stream.Collectors;

/** The program that the BQSH procedure runs. Its script is DD STDIN. */
public final class Bqsh {
  private Bqsh() {}

  public static void main(String[] arguments) throws InterruptedException {
    // Otherwise orc-core loads Zstandard's native library, whatever it is asked to write.
    System.setProperty("orc.compression.zstd.impl", "java");
    System.exit(run(System.in, System.getenv(), System.out));
  }

  /** Runs the script in DD STDIN, as the JZOS launcher supplies it, and returns the return code. */
  public static int run(InputStream stdin, Map<String, String> environment, PrintStream out)
      throws InterruptedException {
    return run(step -> StandardInput.read(stdin, step.textPage()), environment, out);
  }

  /** Runs a script that came from a file or a pipe. */
  public static int run(String script, Map<String, String> environment, PrintStream out)
      throws InterruptedException {
    String cards =
        script
            .replace("\uFEFF", "")
            .lines()
            .map(String::stripTrailing)
            .collect(Collectors.joining("\n"));
    return run(step -> cards, environment, out);
  }

  private static int run(
      Shell.ScriptSource script, Map<String, String> environment, PrintStream out)
      throws InterruptedException {
    Spool spool = new Spool(out, new BqshSpelling());
    return Operator.watch(
            spool, stopped -> new Shell(new StepContext(environment, spool)).run(script, stopped))
        .orElse(Shell.UNHANDLED);
  }
}
