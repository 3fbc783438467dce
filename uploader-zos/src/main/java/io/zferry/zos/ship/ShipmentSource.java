package io.zferry.zos.ship;

import io.zferry.cloud.storage.Bucket;
import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.masking.Masking;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.RecordFormat;
import io.zferry.overrides.LengthField;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.RawDataset;
import io.zferry.run.manifest.Staging;
import io.zferry.run.table.Matching;
import io.zferry.zos.host.HostDataset;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** An open dataset with a copybook and reading options that fit it. */
public final class ShipmentSource {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final HostDataset dataset;
  private final Copybook copybook;
  private final Framing framing;
  private final ReadOptions options;
  private final DatasetLayout layout;
  private final LengthCheck check;

  public ShipmentSource(HostDataset dataset, Copybook copybook, ReadOptions given) {
    this.dataset = dataset;
    this.copybook = copybook;
    framing = framing(dataset, given);
    options = completed(copybook.complete(given));
    layout = copybook.layout(options);
    refuseFileOptions();
    check = new LengthCheck(dataset, layout, options);
    check.refuseShortRecords();
  }

  /** Refuses what can only describe a file that has lost its records' ends. */
  private void refuseFileOptions() {
    for (ReadOption<?> option : List.of(ReadOption.LENGTH_FIELD, ReadOption.HOST_ENCODING)) {
      if (options.get(option).isPresent()) {
        throw ZferryException.setup(
            "%s does not suit %s. The system knows where its records end: leave it out.",
            option, dataset.dd());
      }
    }
    LengthField.of(layout, options);
  }

  /** Uploads the parts, without their omitted and masked values, and then the manifest. */
  public Shipment ship(
      Shipper shipper,
      Bucket bucket,
      Staging staging,
      LoadTarget target,
      String runId,
      Manifest.Origin origin) {
    Matching.check(target.mode(), options, layout);
    HostMasking masking = Masking.isAskedFor(options) ? new HostMasking(layout, options) : null;
    HostDataset records = masking == null ? dataset : masking.apply(dataset, framing);
    RawDataset raw =
        shipper.ship(records, framing, staging, target, check::refuseSurplus, masking != null);
    ReadOptions shipped = masking == null ? options : masking.shippedOptions();
    return store(new Manifest(raw, copybook, shipped, target, runId, origin), bucket, staging);
  }

  /** The bytes of the longest record that the copybook describes. A delimited one has no end. */
  public int length() {
    return layout.delimited() == null ? layout.length() : dataset.lrecl();
  }

  /** The reading options, with all that is known of the records. */
  public ReadOptions options() {
    return options;
  }

  /** Writes the manifest of parts that are in the target's raw folder. */
  public Shipment declare(
      RawDataset raw,
      Bucket bucket,
      Staging staging,
      LoadTarget target,
      String runId,
      Manifest.Origin origin) {
    return store(new Manifest(raw, copybook, options, target, runId, origin), bucket, staging);
  }

  private static Shipment store(Manifest manifest, Bucket bucket, Staging staging) {
    String uri =
        staging.raw(manifest.target())
            + STAMP.format(Instant.parse(manifest.origin().shippedAt()))
            + "-"
            + manifest.identity().substring(0, 8)
            + Manifest.SUFFIX;
    bucket.write(uri, manifest);
    return new Shipment(uri, manifest);
  }

  private static Framing framing(HostDataset dataset, ReadOptions given) {
    RecordFormat actual =
        dataset.isFixed()
            ? RecordFormat.FIXED
            : dataset.recfm().startsWith("V") ? RecordFormat.VARIABLE : RecordFormat.UNDEFINED;
    if (given.get(ReadOption.RECFM).orElse(actual) != actual
        || given.get(ReadOption.LRECL).orElse(dataset.lrecl()) != dataset.lrecl()) {
      throw ZferryException.setup(
          dataset.dd()
              + " has RECFM="
              + dataset.recfm()
              + " and LRECL="
              + dataset.lrecl()
              + ", unlike what the statements say.");
    }
    Framing natural =
        dataset.isFixed() ? Framing.FIXED : dataset.isPlainVariable() ? Framing.RDW : Framing.ZOWE;
    Framing framing = given.get(ReadOption.FRAMING).orElse(natural);
    if (framing != natural && framing != Framing.RDW && framing != Framing.ZOWE) {
      throw ZferryException.setup(
          "FRAMING="
              + framing
              + " does not suit "
              + dataset.dd()
              + ". The system knows where its records end: leave FRAMING out.");
    }
    return framing;
  }

  /** The options that describe the parts, which may differ from those that describe the dataset. */
  private ReadOptions completed(ReadOptions given) {
    List<String> settled =
        Stream.of(ReadOption.RECFM, ReadOption.LRECL, ReadOption.FRAMING, ReadOption.ENCODING)
            .map(ReadOption::name)
            .toList();
    ReadOptions stated =
        new ReadOptions(
                given.settings().stream()
                    .filter(setting -> !settled.contains(setting.name()))
                    .toList())
            .with(ReadOption.ENCODING, given.encoding().name())
            .with(ReadOption.FRAMING, framing.spelling());
    return framing == Framing.FIXED
        ? stated
            .with(ReadOption.RECFM, "FB")
            .with(ReadOption.LRECL, Integer.toString(dataset.lrecl()))
        : stated;
  }
}
