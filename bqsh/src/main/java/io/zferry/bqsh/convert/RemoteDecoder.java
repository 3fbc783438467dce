package io.zferry.bqsh.convert;

import static java.util.Objects.requireNonNull;

import io.zferry.bqsh.data.StagedDataset;
import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.options.Framing;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.manifest.RawDataset;
import io.zferry.run.manifest.Staging;
import io.zferry.run.stats.RunStats;
import io.zferry.zos.Settings;
import io.zferry.zos.load.LoadResult;
import io.zferry.zos.load.Loader;
import io.zferry.zos.load.PlanRunner;
import io.zferry.zos.load.Site;
import io.zferry.zos.ship.Shipment;
import io.zferry.zos.ship.ShipmentSource;
import io.zferry.zos.ship.Shipper;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Ships raw records, and sleeps until the Flex Template has made ORC files of them. */
final class RemoteDecoder {
  private final StepContext step;
  private final Staging staging;
  private final Site site;
  private final LoadTarget target;

  RemoteDecoder(StepContext step, OutputFolder folder) {
    this.step = step;
    for (String needed : List.of("ZFERRY_STAGING", "ZFERRY_TEMPLATE", "ZFERRY_REGION")) {
      if (step.variables().get(needed).isEmpty()) {
        throw new UsageException(
            "Decoding off the host needs the variable "
                + needed
                + ". Set it in the procedure's STDENV.");
      }
    }
    Settings settings = new Settings(step.statements(), step.connection()::project);
    staging = settings.staging();
    site = settings.site();
    // One name for each folder, so that a step that is submitted again finds its parts and its job.
    String key = Staging.key(new LoadTarget(null, new LoadTarget.Folder(folder.uri(), true), null));
    target =
        new LoadTarget(null, new LoadTarget.Folder(staging.job("bqsh-" + key) + "orc", true), null);
  }

  /** Where the job leaves its files. */
  String scratch() {
    return target.name() + "/";
  }

  Shipment ship(ShipmentSource source, Shipper shipper) {
    return source.ship(shipper, step.bucket(), staging, target, "", step.origin());
  }

  /** Makes parts of a staged dataset's objects, inside the service. */
  Shipment adopt(ShipmentSource source, StagedDataset staged) {
    List<RawDataset.Part> parts = new ArrayList<>();
    for (Bucket.Stored object : staged.objects()) {
      if (object.size() % staged.lrecl() != 0) {
        throw ZferryException.data(
            object.version().uri()
                + " has "
                + object.size()
                + " bytes, so it ends inside a record of "
                + staged.lrecl()
                + ".");
      }
      String checksum = HexFormat.of().toHexDigits(object.crc32c());
      String name = "parts/staged-" + parts.size() + "-" + checksum + "-" + object.size();
      step.bucket().copy(object.version(), staging.raw(target) + name);
      parts.add(
          new RawDataset.Part(
              name, false, object.size(), object.size() / staged.lrecl(), checksum));
    }
    String checksums = parts.stream().map(RawDataset.Part::crc32c).collect(Collectors.joining());
    RawDataset raw =
        new RawDataset(staged.dsn(), "FB", staged.lrecl(), Framing.FIXED, checksums, parts);
    return source.declare(raw, step.bucket(), staging, target, "", step.origin());
  }

  Converted convert(Shipment shipment, Instant deadline) {
    PlanRunner runner = new PlanRunner(step.connection()::to, site, deadline, step.spool());
    LoadResult result =
        new Loader(step.bucket(), staging, runner)
            .load(shipment.manifest().dataset().name(), List.of(shipment))
            .get(0);
    Failure failure = result.outcome().failure();
    if (failure != null) {
      throw failure.toException();
    }
    RunStats stats = requireNonNull(result.outcome().stats());
    List<Bucket.Version> files =
        stats.tables().get(0).files().stream()
            .map(
                file ->
                    step.bucket()
                        .find(file)
                        .orElseThrow(
                            () ->
                                new ZferryException(
                                    ZferryException.Kind.SERVICE,
                                    file
                                        + " has vanished. Does another step write the same folder?"))
                        .version())
            .toList();
    return new Converted(
        stats.inputs().get(0),
        stats.recordsWritten(),
        files,
        Optional.ofNullable(stats.rejectsFile()),
        stats.undecodedOverlays(),
        stats.controlRecords(),
        stats.recordsFiltered());
  }
}
