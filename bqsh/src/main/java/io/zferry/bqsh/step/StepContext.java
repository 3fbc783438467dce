package io.zferry.bqsh.step;

import io.zferry.bqsh.script.Variables;
import io.zferry.cloud.storage.Bucket;
import io.zferry.layout.CodePage;
import io.zferry.options.Dialect;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.manifest.Manifest;
import io.zferry.zos.Uploader;
import io.zferry.zos.control.Statements;
import io.zferry.zos.host.Allocated;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.SmallDataset;
import io.zferry.zos.host.Spool;
import io.zferry.zos.network.Connection;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the commands of one job step share. Nothing connects until a command needs it. */
public final class StepContext {
  private final Map<String, String> environment;
  private final Spool spool;
  private final Manifest.Origin origin = Uploader.origin();
  private final ZonedDateTime start = ZonedDateTime.now(ZoneId.systemDefault());
  private final Variables variables;
  private final List<Allocated> allocated = new ArrayList<>();
  private @Nullable Connection connection;
  private @Nullable Bucket bucket;

  public StepContext(Map<String, String> environment, Spool spool) {
    this.environment = environment;
    this.spool = spool;
    variables = new Variables(environment, start);
  }

  public Variables variables() {
    return variables;
  }

  public Spool spool() {
    return spool;
  }

  public Manifest.Origin origin() {
    return origin;
  }

  public ZonedDateTime start() {
    return start;
  }

  public Dialect dialect() {
    return Environment.dialect(variables);
  }

  /** Prints only when debug logging is on. */
  public void debug(String message) {
    if (Stream.of("BQSH_ROOT_LOGGER", "LOG_LEVEL", "LOG_LEVEL_COM_GOOGLE_CLOUD")
        .anyMatch(name -> variables.get(name).orElse("").matches("(?i)DEBUG|TRACE|ALL"))) {
      spool.printPrivately(message);
    }
  }

  /** The variable ENCODING, which a script cannot change. */
  public Optional<CodePage> encoding() {
    return Optional.ofNullable(environment.get("ENCODING"))
        .filter(name -> !name.isEmpty())
        .map(CodePage::of);
  }

  /** The code page of the script, SQL and copybooks. */
  public CodePage textPage() {
    return encoding()
        .filter(CodePage::isEbcdic)
        .orElseGet(() -> dialect().isOpenSource() ? CodePage.BQSH : SmallDataset.platformPage());
  }

  /** The options with which SQL and copybooks are read. */
  public ReadOptions textOptions() {
    return ReadOptions.DEFAULTS.with(ReadOption.COPYBOOK_ENCODING, textPage().name());
  }

  /** The uploader's statements, which here are the variables that start with ZFERRY_. */
  public Statements statements() {
    return Statements.ofVariables("ZFERRY", variables.all());
  }

  public Connection connection() {
    if (connection == null) {
      connection = connect(statements());
    }
    return connection;
  }

  public Connection connect(Statements statements) {
    return new Connection(
        statements,
        variables.get("GOOGLE_APPLICATION_CREDENTIALS").or(() -> variables.get("GKEYFILE")),
        spool);
  }

  public synchronized Bucket bucket() {
    if (bucket == null) {
      bucket = connection().bucket();
    }
    return bucket;
  }

  /** A DD for a dataset, until the command ends. */
  public Dd allocate(String dataset, Allocated.Disposition disposition) {
    Allocated made = Allocated.of(dataset, disposition);
    allocated.add(made);
    return made.dd();
  }

  /** The dataset that a flag names, or else a DD. */
  public Dd input(Optional<String> dataset, String dd, String purpose) {
    return dataset
        .map(name -> allocate(name, Allocated.Disposition.SHR))
        .orElseGet(() -> Dd.require(dd, purpose));
  }

  public void endCommand() {
    allocated.forEach(Allocated::close);
    allocated.clear();
  }

  /** A new job ID that identifies this step. */
  public String newJobId(String type) {
    return String.join(
            "_",
            origin.jobName(),
            origin.step(),
            origin.jobId(),
            type,
            UUID.randomUUID().toString())
        .replaceAll("[^\\w-]", "_");
  }
}
