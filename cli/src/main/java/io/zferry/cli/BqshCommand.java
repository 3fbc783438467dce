package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.jzos.BatchLauncher;
import io.zferry.bqsh.Bqsh;
import io.zferry.bqsh.check.Finding;
import io.zferry.bqsh.check.LibraryCheck;
import io.zferry.cloud.Backoff;
import io.zferry.layout.CodePage;
import io.zferry.options.Dialect;
import io.zferry.print.Wording;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run a script of Google's Mainframe Connector, or check a library of its jobs.")
final class BqshCommand implements Subcommand {
  private final Terminal terminal;
  private int status;

  @Parameters(
      arity = "0..1",
      paramLabel = "SCRIPT",
      description = "Default: the file that the variable STDIN names, or else standard input.")
  @Nullable Path script;

  @Option(
      names = "--dialect",
      paramLabel = "open-source|successor",
      description =
          "The connector's version. Default: the variable BQSH_DIALECT, or else successor.")
  @Nullable String dialect;

  BqshCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() throws IOException {
    Map<String, String> environment = environment(dialect);
    if (environment.containsKey("ENCODING")
        && CodePage.of(environment.get("ENCODING")).isEbcdic()) {
      // Text files then stand for datasets in that page.
      System.setProperty("JZOS_ENCODING", CodePage.of(environment.get("ENCODING")).name());
    }
    PrintStream out = new PrintStream(terminal.out(), true, UTF_8);
    try {
      status =
          script == null && environment.containsKey("STDIN")
              ? Bqsh.run(BatchLauncher.standardInput(), environment, out)
              : Bqsh.run(
                  new String(
                      script == null ? System.in.readAllBytes() : Files.readAllBytes(script),
                      UTF_8),
                  environment,
                  out);
    } catch (InterruptedException stopped) {
      throw Backoff.interrupted();
    }
  }

  @Override
  public Integer call() throws IOException {
    Subcommand.super.call();
    return status;
  }

  @Command(
      description =
          "Report what would behave differently in a folder of JCL and copybooks. The exit status is 1 if something is not supported.")
  int check(
      @Parameters(paramLabel = "FOLDER") Path folder,
      @Option(names = "--dialect", paramLabel = "open-source|successor") @Nullable String version)
      throws IOException {
    String name =
        environment(version == null ? dialect : version)
            .getOrDefault("BQSH_DIALECT", Dialect.SUCCESSOR.toString());
    LibraryCheck.Report report = LibraryCheck.of(folder, Dialect.of(name));
    PrintStream out = new PrintStream(terminal.out(), true, UTF_8);
    report.findings().forEach(out::println);
    long refused = report.findings().stream().filter(Finding::refused).count();
    terminal
        .err()
        .printf(
            Locale.ROOT,
            "Read %s, with %s and %s, as %s. Refused: %d. Different: %d.%n",
            Wording.count(report.files(), "file"),
            Wording.count(report.commands(), "command"),
            Wording.count(report.copybooks(), "copybook"),
            name,
            refused,
            report.findings().size() - refused);
    return refused == 0 ? 0 : 1;
  }

  private static Map<String, String> environment(@Nullable String dialect) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    if (dialect != null) {
      environment.put("BQSH_DIALECT", dialect);
    }
    return environment;
  }
}
