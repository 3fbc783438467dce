package io.zferry.zos.doctor;

import static java.util.Objects.requireNonNull;

import io.zferry.cloud.bigquery.TableName;
import io.zferry.cloud.dataflow.DataflowJobs;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.ExportRequest;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Outcome;
import io.zferry.run.manifest.RawDataset;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.TableTarget;
import io.zferry.zos.fetch.Download;
import io.zferry.zos.fetch.OutputAttributes;
import io.zferry.zos.fetch.RemoteExport;
import io.zferry.zos.host.HostDataset;
import io.zferry.zos.host.Spool;
import io.zferry.zos.load.LoadResult;
import io.zferry.zos.load.Loader;
import io.zferry.zos.load.PlanRunner;
import io.zferry.zos.load.Site;
import io.zferry.zos.ship.Shipment;
import io.zferry.zos.ship.ShipmentSource;
import io.zferry.zos.ship.Shipper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes the sample through the templates, with the code that a real step uses. */
public final class JobChecks {
  private static final int PART_SIZE = 1 << 10;

  private final CheckFolder folder;
  private final Services services;
  private final Instant deadline;
  private final DataflowJobs jobs;
  private final Spool spool;
  private @Nullable LoadResult result;

  public JobChecks(CheckFolder folder, Services services, Instant deadline, Spool spool) {
    this.folder = folder;
    this.services = services;
    this.deadline = deadline;
    this.jobs = new DataflowJobs(services.to("dataflow"), deadline, spool::print);
    this.spool = spool;
  }

  public String template(Site site) {
    String uri = site.template().getContainerSpecGcsPath();
    if (folder.bucket().find(uri).isEmpty()) {
      throw ZferryException.setup("The template %s does not exist.", uri);
    }
    return "Found " + uri;
  }

  public String list(Site site) {
    jobs.active(site.newJob("doctor"));
    return "Listed jobs in " + site.project() + ", " + site.region() + ".";
  }

  /** Ships the sample and runs the job to its end. With no table, the job writes ORC files. */
  public String launch(Site site, Optional<TableName> table, Manifest.Origin origin) {
    Bucket bucket = folder.bucket();
    LoadTarget target =
        table
            .map(
                name ->
                    new TableTarget(
                        name.toString(), TableTarget.Mode.CREATE, false, null, List.of()))
            .map(scratch -> new LoadTarget(scratch, null, null))
            .orElseGet(
                () ->
                    new LoadTarget(
                        null,
                        new LoadTarget.Folder(
                            folder.staging().uri() + "/orc-" + UUID.randomUUID(), false),
                        null));
    Shipment shipment;
    try (HostDataset sample = Sample.open()) {
      shipment =
          new ShipmentSource(sample, Sample.COPYBOOK, Sample.OPTIONS)
              .ship(
                  new Shipper(bucket, spool, PART_SIZE, 1, true),
                  bucket,
                  folder.staging(),
                  target,
                  "",
                  origin);
    }
    result =
        new Loader(bucket, folder.staging(), new PlanRunner(services::to, site, deadline, spool))
            .load("doctor", List.of(shipment))
            .get(0);
    return "Launched a job, and saw it end.";
  }

  /** Compares what the launched job reported with the sample's count and totals. */
  public String load() {
    Outcome outcome = requireNonNull(result).outcome();
    Failure failure = outcome.failure();
    if (failure != null) {
      throw failure.toException();
    }
    TableStats table = requireNonNull(outcome.stats()).tables().get(0);
    long rows = Objects.requireNonNullElse(table.rowsLoaded(), table.rowsWritten());
    if (rows != Sample.ROWS.size()) {
      throw ZferryException.data(
          "The sample has %d rows, but %d were loaded.", Sample.ROWS.size(), rows);
    }
    Sample.totals().forEach((column, total) -> requireTotal(table, column, total));
    return rows + " rows with exact totals reached " + table.name();
  }

  private static void requireTotal(TableStats table, String name, BigDecimal expected) {
    Optional<BigDecimal> found =
        table.columns().stream()
            .filter(column -> column.name().equals(name))
            .findFirst()
            .map(TableStats.ColumnStats::total);
    if (found.filter(total -> total.compareTo(expected) == 0).isEmpty()) {
      throw ZferryException.data(
          "The total of %s is %s in the sample, but the job reported %s.",
          name, expected, found.map(BigDecimal::toPlainString).orElse("none"));
    }
  }

  /** Exports the table, which must give exactly the bytes that were shipped. */
  public String export(Site site, TableName table) throws IOException {
    Bucket bucket = folder.bucket();
    RemoteExport job = new RemoteExport(bucket, folder.staging(), site, "doctor");
    OutputAttributes attributes = new OutputAttributes("FB", Sample.LRECL);
    ExportRequest request =
        new ExportRequest(
            "SELECT * FROM " + table.sql() + " ORDER BY ROW_ID",
            Sample.COPYBOOK,
            attributes.complete(Sample.OPTIONS),
            attributes.recfm(),
            attributes.lrecl(),
            false,
            false,
            job.folder(),
            false);
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    for (RawDataset.Part part : job.run(request, jobs, spool).parts()) {
      try (InputStream in = Download.open(bucket, part.beside(request.outcome()), part)) {
        in.transferTo(records);
      }
    }
    int difference = Arrays.mismatch(records.toByteArray(), Sample.bytes());
    if (difference >= 0) {
      throw ZferryException.data(
          "The exported records differ from the sample at byte %d.", difference);
    }
    return Sample.ROWS.size() + " records came back, byte for byte.";
  }
}
