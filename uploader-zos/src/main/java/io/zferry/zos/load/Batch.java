package io.zferry.zos.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.cloud.storage.Bucket;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Staging;
import io.zferry.run.table.TableTarget;
import io.zferry.zos.host.Spool;
import io.zferry.zos.ship.Shipment;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A batch of datasets. Several steps stage them, and a later step loads them with one job. */
public final class Batch {
  /**
   * A staged dataset. It stays until it is loaded.
   *
   * @param badData whether a load has refused its records
   */
  record Entry(String manifest, boolean badData) {}

  private record Staged(Bucket.Version entry, Shipment shipment) {
    LoadTarget target() {
      return shipment.manifest().target();
    }
  }

  private final Bucket bucket;
  private final String name;
  private final String folder;
  private final Spool spool;

  public Batch(Bucket bucket, Staging staging, String name, Spool spool) {
    this.bucket = bucket;
    this.name = name.toUpperCase(Locale.ROOT);
    this.folder = staging.batch(this.name);
    this.spool = spool;
  }

  /**
   * Adds a dataset. It replaces what the same step staged for the same target. In a mode that keeps
   * rows, different records are all kept, unless they were refused.
   */
  public void stage(Shipment shipment) {
    Manifest manifest = shipment.manifest();
    String step =
        folder
            + Staging.key(manifest.target())
            + "/"
            + manifest.origin().jobName()
            + "."
            + manifest.origin().step()
            + "/";
    String records =
        manifest.dataset().checksum()
            + "-"
            + HexFormat.of().formatHex(manifest.runId().getBytes(UTF_8));
    String uri = step + (manifest.target().mode().keepsRows() ? records : "whole") + ".json";
    bucket.write(uri, new Entry(shipment.uri(), false));
    for (Bucket.Version other : bucket.versions(step)) {
      Optional<Entry> refused = bucket.read(Entry.class, other.uri()).filter(Entry::badData);
      if (refused.isPresent()) {
        bucket.delete(other);
        spool.print("It replaces " + refused.get().manifest() + ", whose records were refused.");
      }
    }
    spool.print(
        "Staged in batch "
            + name
            + ". The target is unchanged until a step has ACTION=LOAD-BATCH.");
  }

  /**
   * Loads the datasets staged within {@code maxAge}, and removes the loaded ones from the batch.
   */
  public List<LoadResult> load(Loader loader, Duration maxAge) {
    List<Bucket.Version> entries = bucket.versions(folder);
    if (entries.isEmpty()) {
      throw ZferryException.setup(
          "Batch "
              + name
              + " is empty: nothing was staged in "
              + folder
              + ", or everything in it has been loaded.");
    }
    List<LoadResult> results = new ArrayList<>();
    List<Staged> fresh = new ArrayList<>();
    for (Bucket.Version entry : entries) {
      Staged staged = read(entry);
      String time = staged.shipment().manifest().origin().shippedAt();
      if (Instant.parse(time).plus(maxAge).isAfter(Instant.now())) {
        fresh.add(staged);
      } else {
        results.add(
            refuse(
                staged,
                "It was staged at "
                    + time
                    + ", so it may belong to an earlier run. Stage it again, increase MAX-AGE"));
      }
    }
    List<Staged> ready = new ArrayList<>();
    for (List<Staged> sameTarget :
        fresh.stream()
            .collect(
                Collectors.groupingBy(
                    staged -> staged.target().name(), TreeMap::new, Collectors.toList()))
            .values()) {
      if (sameTarget.size() == 1 || areDistinctAppends(sameTarget)) {
        ready.addAll(sameTarget);
      } else {
        sameTarget.forEach(
            staged ->
                results.add(
                    refuse(
                        staged,
                        "The batch has "
                            + sameTarget.size()
                            + " datasets for this target. Use MODE=APPEND with different records")));
      }
    }
    List<LoadResult> loaded = loader.load(name, ready.stream().map(Staged::shipment).toList());
    for (int i = 0; i < ready.size(); i++) {
      close(ready.get(i), loaded.get(i));
    }
    results.addAll(loaded);
    return results;
  }

  private static boolean areDistinctAppends(List<Staged> sameTarget) {
    return sameTarget.stream()
            .filter(staged -> staged.target().mode() == TableTarget.Mode.APPEND)
            .map(staged -> staged.shipment().manifest().identity())
            .distinct()
            .count()
        == sameTarget.size();
  }

  private Staged read(Bucket.Version entry) {
    return bucket
        .read(Entry.class, entry.uri())
        .flatMap(
            found ->
                bucket
                    .read(Manifest.class, found.manifest())
                    .map(manifest -> new Staged(entry, new Shipment(found.manifest(), manifest))))
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "The dataset that "
                        + entry.uri()
                        + " lists no longer exists. Stage it again, or delete that object."));
  }

  private static LoadResult refuse(Staged staged, String reason) {
    return LoadResult.failed(
        staged.shipment(), ZferryException.setup(reason + ", or delete " + staged.entry().uri()));
  }

  private void close(Staged staged, LoadResult result) {
    Failure failure = result.outcome().failure();
    if (failure == null || result.isAlreadyLoaded()) {
      bucket.delete(staged.entry());
    } else if (failure.kind() == ZferryException.Kind.DATA) {
      bucket.replace(staged.entry(), new Entry(staged.shipment().uri(), true));
    }
  }
}
