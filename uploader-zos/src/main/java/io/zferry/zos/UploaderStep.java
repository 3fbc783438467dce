package io.zferry.zos;

import io.zferry.cloud.ManagedSecrets;
import io.zferry.cloud.dataflow.DataflowJobs;
import io.zferry.cloud.storage.Bucket;
import io.zferry.copybook.Copybook;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.files.Secrets;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.job.JobFile;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.table.TableTarget;
import io.zferry.zos.control.Keyword;
import io.zferry.zos.control.Statements;
import io.zferry.zos.host.Allocated;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.HostCopybook;
import io.zferry.zos.host.HostDataset;
import io.zferry.zos.host.ReturnCode;
import io.zferry.zos.host.Spool;
import io.zferry.zos.load.Batch;
import io.zferry.zos.load.LoadResult;
import io.zferry.zos.load.Loader;
import io.zferry.zos.load.PlanRunner;
import io.zferry.zos.load.Site;
import io.zferry.zos.network.Connection;
import io.zferry.zos.ship.Shipment;
import io.zferry.zos.ship.ShipmentSource;
import io.zferry.zos.ship.Shipper;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Performs the ACTION of one step. */
final class UploaderStep {
  private static final int THREADS = 4;
  private static final int WAIT_MINUTES = 360;
  private static final int MAX_AGE_HOURS = 20;

  private final Statements statements;
  private final @Nullable JobFile jobFile;
  private final Settings settings;
  private final Connection connection;
  private final Bucket bucket;
  private final Manifest.Origin origin;
  private final Spool spool;

  UploaderStep(
      Statements statements,
      @Nullable JobFile jobFile,
      Connection connection,
      Manifest.Origin origin,
      Spool spool) {
    this.statements = statements;
    this.jobFile = jobFile;
    this.settings = new Settings(statements, connection::project);
    this.connection = connection;
    this.bucket = connection.bucket();
    this.origin = origin;
    this.spool = spool;
  }

  ReturnCode run(BooleanSupplier stopped) {
    return switch (settings.action()) {
      case VERIFY -> throw new IllegalStateException("VERIFY runs before there is a connection");
      case SHIP -> {
        ship();
        yield ReturnCode.DONE;
      }
      case EXPORT ->
          new ExportStep(statements, bucket, spool)
              .run(settings.staging(), settings.site(), jobs());
      case STAGE -> {
        batch().stage(ship());
        yield ReturnCode.DONE;
      }
      case LOAD -> {
        if (jobFile != null) {
          yield loadAll(jobFile, stopped);
        }
        Site site = settings.site();
        Shipment shipment = ship();
        Loader loader = loader(site);
        yield report(
            loader, loader.load(shipment.manifest().target().name(), List.of(shipment)), stopped);
      }
      case LOAD_BATCH -> {
        if (Dd.find("INFILE").isPresent()) {
          throw ZferryException.setup(
              "ACTION=LOAD-BATCH does not read INFILE. Stage that dataset in a separate step.");
        }
        Loader loader = loader(settings.site());
        Duration maxAge = Duration.ofHours(statements.number(Keyword.MAX_AGE, MAX_AGE_HOURS));
        yield report(loader, batch().load(loader, maxAge), stopped);
      }
    };
  }

  /** Ships each dataset of the job file, and loads those that arrived with one job. */
  private ReturnCode loadAll(JobFile file, BooleanSupplier stopped) {
    Site site = settings.site();
    Map<JobFileEntry, LoadTarget> targets = new LinkedHashMap<>();
    JobFileEntry.allOf(file, statements)
        .forEach(
            entry ->
                targets.put(entry, new Settings(entry.statements(), connection::project).target()));
    Map<String, LoadTarget> seen = new HashMap<>();
    for (LoadTarget target : targets.values()) {
      LoadTarget other = seen.put(target.name(), target);
      if (other != null
          && (other.mode() != TableTarget.Mode.APPEND
              || target.mode() != TableTarget.Mode.APPEND)) {
        throw ZferryException.setup(
            "%s loads %s twice. Only appends may share a table.", file.name(), target.name());
      }
    }
    List<Shipment> shipments = new ArrayList<>();
    List<ReturnCode> codes = new ArrayList<>();
    targets.forEach(
        (entry, target) -> {
          try (Allocated data = Allocated.of(entry.data(), Allocated.Disposition.SHR)) {
            shipments.add(ship(entry.statements(), target, entry.readCopybook(), data.dd()));
          } catch (ZferryException failed) {
            if (stopped.getAsBoolean()) {
              throw failed;
            }
            spool.print(entry.data() + " to " + target.name() + ": FAILED.");
            spool.print(failed.failure());
            codes.add(ReturnCode.of(failed.kind()));
          }
        });
    Loader loader = loader(site);
    List<LoadResult> results = new ArrayList<>();
    for (LoadResult result : loader.load(file.name(), shipments)) {
      if (result.isAlreadyLoaded()) {
        spool.print(
            result.shipment().manifest().dataset().name()
                + " is already in "
                + result.shipment().manifest().target().name()
                + ".");
      } else {
        results.add(result);
      }
    }
    long failures = codes.size() + results.stream().filter(result -> !result.loaded()).count();
    boolean shipped = codes.isEmpty();
    codes.add(
        results.isEmpty()
            ? ReturnCode.DONE
            : report(loader, results, () -> !shipped || stopped.getAsBoolean()));
    spool.print(
        failures + " of the " + targets.size() + " datasets of " + file.name() + " failed.");
    return Collections.max(codes);
  }

  private Shipment ship() {
    LoadTarget target = settings.target();
    Copybook copybook =
        HostCopybook.read(Dd.require("COPYBOOK", "the records' layout"), statements.readOptions());
    return ship(statements, target, copybook, Dd.require("INFILE", "the dataset to ship"));
  }

  private Shipment ship(Statements own, LoadTarget target, Copybook copybook, Dd data) {
    ReadOptions options = own.readOptions();
    if (options.get(ReadOption.MASK_KEY).isPresent()) {
      Secrets.register(name -> ManagedSecrets.read(connection.to("secretmanager"), name));
    }
    Shipper shipper =
        new Shipper(
            bucket,
            spool,
            Math.toIntExact(statements.size(Keyword.PART_SIZE, Shipper.USUAL_PART_SIZE)),
            statements.number(Keyword.THREADS, THREADS),
            statements.flag(Keyword.GZIP));
    try (HostDataset dataset = new HostDataset(data)) {
      spool.print(
          "Reading "
              + dataset.dd()
              + ", RECFM="
              + dataset.recfm()
              + ", LRECL="
              + dataset.lrecl()
              + ", "
              + copybook.complete(options).encoding().name()
              + ".");
      Shipment shipment =
          new ShipmentSource(dataset, copybook, options)
              .ship(
                  shipper,
                  bucket,
                  settings.staging(),
                  target,
                  own.text(Keyword.RUNID).orElse(""),
                  origin);
      spool.print("Manifest: " + shipment.uri());
      return shipment;
    }
  }

  private Batch batch() {
    return new Batch(bucket, settings.staging(), statements.require(Keyword.BATCH), spool);
  }

  private Instant deadline() {
    return Instant.now().plus(Duration.ofMinutes(statements.number(Keyword.WAIT, WAIT_MINUTES)));
  }

  private DataflowJobs jobs() {
    return new DataflowJobs(connection.to("dataflow"), deadline(), spool::print);
  }

  private Loader loader(Site site) {
    return new Loader(
        bucket, settings.staging(), new PlanRunner(connection::to, site, deadline(), spool));
  }

  private ReturnCode report(Loader loader, List<LoadResult> results, BooleanSupplier stopped) {
    ReturnCode worst =
        Collections.max(results.stream().map(result -> SpoolSummary.print(result, spool)).toList());
    // A step that fails is submitted again, and must then find its successful loads unreported.
    if (results.stream().allMatch(LoadResult::loaded) && !stopped.getAsBoolean()) {
      try {
        results.forEach(loader::markReported);
      } catch (ZferryException failed) {
        spool.print(
            Message.of(
                "The rows are loaded, but the restart ledger could not be updated. %s", failed));
      }
    }
    return worst;
  }
}
