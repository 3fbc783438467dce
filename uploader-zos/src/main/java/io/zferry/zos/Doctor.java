package io.zferry.zos;

import com.google.common.base.Suppliers;
import io.zferry.cloud.bigquery.TableName;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.Failure;
import io.zferry.error.Message;
import io.zferry.run.manifest.Manifest;
import io.zferry.zos.control.Keyword;
import io.zferry.zos.control.Statements;
import io.zferry.zos.doctor.AccessChecks;
import io.zferry.zos.doctor.CheckFolder;
import io.zferry.zos.doctor.Checklist;
import io.zferry.zos.doctor.HostReport;
import io.zferry.zos.doctor.JobChecks;
import io.zferry.zos.doctor.Remedies;
import io.zferry.zos.doctor.Services;
import io.zferry.zos.doctor.TableChecks;
import io.zferry.zos.host.ReturnCode;
import io.zferry.zos.host.Spool;
import io.zferry.zos.load.Site;
import io.zferry.zos.network.CloudLog;
import io.zferry.zos.network.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Checks a site's set-up, for ACTION=VERIFY and for {@code zferry doctor}. With a template, the
 * workers load the sample. Without one, the caller's own access to BigQuery is checked.
 */
public final class Doctor {
  private static final int WAIT_MINUTES = 30;
  private static final Message NETWORK_ADVICE =
      Message.of(
          "Check DNS and the firewall. Set a proxy with %s, a private endpoint with %s, and your own certificate authority with %s.",
          Keyword.PROXY.option(), Keyword.ENDPOINT.option(), Keyword.TRUST.option());
  private static final Message NEW_KEY =
      Message.plain("  gcloud iam service-accounts keys create key.json --iam-account=ACCOUNT");
  private static final Message DEPLOY_ADVICE =
      Message.plain("Correct the name, or deploy the templates with: templates/deploy");
  private static final Message WORKER_ADVICE =
      Message.plain(
          "If the message names no cause, read the job's log in the Dataflow console. templates/deploy grants the workers' roles.");

  private static final Message CLOUD_RUN_ADVICE =
      Message.plain(
          "If the message names no cause, read the execution's log. templates/deploy makes the job and grants its roles.");

  private final Statements statements;
  private final Spool spool;
  private final Checklist checks;
  private final Services services;
  private final Settings settings;
  private final Optional<TableName> table;
  private final Remedies remedies;

  private Doctor(Statements statements, Services services, Spool spool, Checklist checks) {
    this.statements = statements;
    this.services = services;
    this.spool = spool;
    this.checks = checks;
    settings = new Settings(statements, services::project);
    table = scratchTable();
    remedies =
        new Remedies(
            services.project(),
            services.member(),
            settings.staging().uri(),
            table.map(name -> name.project() + "." + name.dataset()));
  }

  /** Runs the checks off the host. {@code credentials} may fail, which the first check reports. */
  public static ReturnCode run(Statements statements, Supplier<Services> credentials, Spool spool) {
    Checklist checks = new Checklist(spool);
    Manifest.Origin origin = new Manifest.Origin("DOCTOR", "", "DOCTOR", Instant.now().toString());
    start(statements, credentials, spool, checks).ifPresent(doctor -> doctor.checkCloud(origin));
    return checks.finish();
  }

  /** Runs the checks in a job step, with those of the host before them. */
  static ReturnCode runOnHost(Statements statements, Manifest.Origin origin, Spool spool) {
    Checklist checks = new Checklist(spool);
    HostReport.print(statements, checks);
    Supplier<Connection> connection = Suppliers.memoize(() -> new Connection(statements, spool));
    Supplier<Services> credentials =
        () -> new Services(connection.get()::to, connection.get().project());
    start(statements, credentials, spool, checks)
        .ifPresent(
            doctor -> {
              doctor.checkCloud(origin);
              doctor.checkLogging(connection.get(), origin);
            });
    return checks.finish();
  }

  /** Returns a doctor if Google can be reached and accepts the credentials. */
  private static Optional<Doctor> start(
      Statements statements, Supplier<Services> credentials, Spool spool, Checklist checks) {
    Supplier<Services> services = Suppliers.memoize(credentials::get);
    if (!checks.run(
        "Key",
        failure -> List.of(Message.plain("To make a key for a service account:"), NEW_KEY),
        () -> services.get().member() + " in project " + services.get().project() + ".")) {
      return Optional.empty();
    }
    AccessChecks access = new AccessChecks(services.get());
    List<String> needed =
        new ArrayList<>(
            List.of(
                "storage",
                statements.text(Keyword.TEMPLATE).isPresent() ? "dataflow" : "bigquery"));
    statements.text(Keyword.CLOUD_RUN_JOB).ifPresent(job -> needed.add("run"));
    boolean ready =
        checks.run("Network", failure -> List.of(NETWORK_ADVICE), () -> access.network(needed))
            && checks.run("Sign-in", Doctor::signInAdvice, access::signIn);
    return ready
        ? Optional.of(new Doctor(statements, services.get(), spool, checks))
        : Optional.empty();
  }

  private static List<Message> signInAdvice(Failure failure) {
    return failure.isRetryable()
        ? List.of(NETWORK_ADVICE)
        : List.of(
            Message.plain(
                "Check the system's clock. If the key was deleted or has expired, make another:"),
            NEW_KEY);
  }

  private void checkCloud(Manifest.Origin origin) {
    CheckFolder folder = new CheckFolder(new Bucket(services.to("storage")), settings.staging());
    TableChecks tables = new TableChecks(services);
    boolean writable = checks.run("Bucket", remedies, folder::check);
    boolean tableUsed;
    if (statements.text(Keyword.TEMPLATE).isPresent()) {
      tableUsed = checkJobs(folder, writable, origin);
    } else {
      String skipped =
          statements.text(Keyword.CLOUD_RUN_JOB).isPresent()
              ? "Dataflow and Cloud Run"
              : "Dataflow";
      checks.skip(
          "Template", Message.of("Set %s to check %s.", Keyword.TEMPLATE.option(), skipped));
      tableUsed = checks.run("BigQuery", remedies, tables::query);
      boolean ready = tableUsed;
      table.ifPresent(
          name -> checks.runIf(ready, "Table", datasetAdvice(name), () -> tables.roundTrip(name)));
    }
    if (table.isEmpty()) {
      checks.skip(
          "Table",
          Message.of("Set %s to load a scratch table in that dataset.", Keyword.DATASET.option()));
    } else if (tableUsed) {
      checks.run("Clean-up", remedies, () -> tables.delete(table.get()));
    }
    if (folder.isUsed()) {
      checks.run("Clean-up", remedies, folder::delete);
    }
  }

  private Checklist.Advice datasetAdvice(TableName name) {
    return remedies.orElse(
        Message.of(
            "If the dataset does not exist, create it with: bq mk --dataset %s:%s",
            name.project(), name.dataset()));
  }

  /** Returns whether a job was launched. */
  private boolean checkJobs(CheckFolder folder, boolean writable, Manifest.Origin origin) {
    Instant deadline =
        Instant.now().plus(Duration.ofMinutes(statements.number(Keyword.WAIT, WAIT_MINUTES)));
    JobChecks jobs = new JobChecks(folder, services, deadline, spool);
    Site site = settings.site(Keyword.TEMPLATE, folder.staging());
    Checklist.Advice workers = workerRemedies().orElse(WORKER_ADVICE);
    site.cloudRun()
        .ifPresent(
            small ->
                checkCloudRun(jobs, site.alwaysOn(Optional.of(small.job())), writable, origin));
    boolean found = checkTemplate(jobs, site);
    boolean listed = checks.run("Dataflow", remedies, () -> jobs.list(site));
    boolean launched =
        checks.runIf(
            writable && found && listed,
            "Launch",
            remedies,
            () -> jobs.launch(site.alwaysOn(Optional.empty()), table, origin));
    boolean loaded = checks.runIf(launched, "Load", workers, jobs::load);
    if (statements.text(Keyword.EXPORT_TEMPLATE).isEmpty() || table.isEmpty()) {
      checks.skip(
          "Export",
          Message.of(
              "Set %s and %s to bring the rows back.",
              Keyword.EXPORT_TEMPLATE.option(), Keyword.DATASET.option()));
    } else {
      Site exporter = settings.site(Keyword.EXPORT_TEMPLATE, folder.staging());
      checks.runIf(
          checkTemplate(jobs, exporter) && loaded,
          "Export",
          workers,
          () -> jobs.export(exporter, table.get()));
    }
    return launched;
  }

  private Remedies workerRemedies() {
    return remedies.of(
        "serviceAccount:"
            + statements
                .text(Keyword.SERVICE_ACCOUNT)
                .orElse("PROJECT_NUMBER-compute@developer.gserviceaccount.com"));
  }

  /** Loads the sample with the Cloud Run job, into a scratch table of its own. */
  private void checkCloudRun(JobChecks jobs, Site site, boolean writable, Manifest.Origin origin) {
    Optional<TableName> own = scratchTable();
    boolean launched =
        checks.runIf(
            writable,
            "Cloud Run",
            remedies.orElse(DEPLOY_ADVICE),
            () -> jobs.launch(site, own, origin));
    checks.runIf(launched, "Load", workerRemedies().orElse(CLOUD_RUN_ADVICE), jobs::load);
    if (launched && own.isPresent()) {
      checks.run("Clean-up", remedies, () -> new TableChecks(services).delete(own.get()));
    }
  }

  private Optional<TableName> scratchTable() {
    return statements
        .text(Keyword.DATASET)
        .map(name -> TableName.scratch(services.project(), name));
  }

  private boolean checkTemplate(JobChecks jobs, Site site) {
    Remedies inItsBucket = remedies.in(site.template().getContainerSpecGcsPath());
    return checks.run("Template", inItsBucket.orElse(DEPLOY_ADVICE), () -> jobs.template(site));
  }

  private void checkLogging(Connection connection, Manifest.Origin origin) {
    statements
        .text(Keyword.LOG_NAME)
        .ifPresent(
            name ->
                checks.run(
                    "Logging",
                    remedies,
                    () -> {
                      CloudLog.write(
                          connection,
                          name,
                          origin,
                          checks.returnCode().number(),
                          spool.publicLines());
                      return "Wrote this report to the log " + name + ".";
                    }));
  }
}
