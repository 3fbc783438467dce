package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.cloud.GoogleAccess;
import io.zferry.error.Spelling;
import io.zferry.error.ZferryException;
import io.zferry.zos.Doctor;
import io.zferry.zos.control.Keyword;
import io.zferry.zos.control.Statements;
import io.zferry.zos.doctor.Services;
import io.zferry.zos.host.ReturnCode;
import io.zferry.zos.host.Spool;
import java.io.IOException;
import java.io.PrintStream;
import java.util.EnumMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Check your Google Cloud set-up with a built-in sample, and say what is missing.")
final class DoctorCommand implements Subcommand {
  /** The statements that have no flag of their own name. */
  private static final Map<String, String> OTHER_SPELLINGS =
      Map.of(
          "endpoint", "--google-endpoint",
          "proxy", "-Dhttps.proxyHost in ZFERRY_JAVA_OPTIONS",
          "trust", "-Djavax.net.ssl.trustStore");

  private final Terminal terminal;
  private final Map<Keyword, String> statements =
      new EnumMap<>(Map.of(Keyword.REGION, "us-central1"));
  private ReturnCode code = ReturnCode.DONE;

  @Mixin CloudFlags cloud = new CloudFlags();

  DoctorCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Option(
      names = "--staging",
      required = true,
      paramLabel = "gs://BUCKET/FOLDER",
      description = "The staging folder. The checks write only below its temp/ folder.")
  void staging(String uri) {
    statements.put(Keyword.STAGING, uri);
  }

  @Option(
      names = "--dataset",
      paramLabel = "NAME",
      description = "A BigQuery dataset for a scratch table.")
  void dataset(String name) {
    statements.put(Keyword.DATASET, name);
  }

  @Option(
      names = "--template",
      paramLabel = "gs://...",
      description = "The ingest template. With it, a Dataflow job loads the sample.")
  void template(String uri) {
    statements.put(Keyword.TEMPLATE, uri);
  }

  @Option(
      names = "--export-template",
      paramLabel = "gs://...",
      description = "The export template. With it, a second job brings the sample back.")
  void exportTemplate(String uri) {
    statements.put(Keyword.EXPORT_TEMPLATE, uri);
  }

  @Option(
      names = "--cloud-run-job",
      paramLabel = "NAME",
      description = "The Cloud Run job for small plans. With --template, it loads the sample too.")
  void cloudRunJob(String name) {
    statements.put(Keyword.CLOUD_RUN_JOB, name);
  }

  @Option(
      names = "--region",
      paramLabel = "REGION",
      description = "The region of the jobs. Default: us-central1.")
  void region(String name) {
    statements.put(Keyword.REGION, name);
  }

  @Option(
      names = "--service-account",
      paramLabel = "EMAIL",
      description = "The workers' service account.")
  void serviceAccount(String email) {
    statements.put(Keyword.SERVICE_ACCOUNT, email);
  }

  @Option(names = "--subnetwork", paramLabel = "PATH", description = "The workers' subnetwork.")
  void subnetwork(String path) {
    statements.put(Keyword.SUBNETWORK, path);
  }

  @Option(names = "--private-ips", description = "Give the workers no public addresses.")
  void privateIps(boolean on) {
    statements.put(Keyword.PRIVATE_IPS, Boolean.toString(on));
  }

  @Option(
      names = "--kms-key",
      paramLabel = "NAME",
      description = "The key that encrypts the job's state.")
  void kmsKey(String name) {
    statements.put(Keyword.KMS_KEY, name);
  }

  @Option(
      names = "--wait",
      paramLabel = "MINUTES",
      description = "How long to wait for the jobs. Default: 30.")
  void waitMinutes(String minutes) {
    statements.put(Keyword.WAIT, minutes);
  }

  @Override
  public void run() {
    String project = cloud.project;
    if (project == null) {
      throw ZferryException.setup("Name the project to check with %s.", Keyword.PROJECT.option());
    }
    statements.put(Keyword.PROJECT, project);
    GoogleAccess access = cloud.access();
    Spelling spelling =
        option -> OTHER_SPELLINGS.getOrDefault(option.name(), Spelling.FLAG.spell(option));
    code =
        Doctor.run(
            Statements.ofOptions(statements),
            () -> new Services(service -> access, project),
            new Spool(new PrintStream(terminal.out(), true, UTF_8), spelling));
  }

  @Override
  public Integer call() throws IOException {
    Subcommand.super.call();
    return code == ReturnCode.DONE ? 0 : 1;
  }
}
