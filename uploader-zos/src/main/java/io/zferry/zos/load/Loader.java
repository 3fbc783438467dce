package io.zferry.zos.load;

import static java.util.Objects.requireNonNull;

import io.zferry.cloud.dataflow.JobName;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Outcome;
import io.zferry.run.manifest.Plan;
import io.zferry.run.manifest.Staging;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.zos.load.RestartLedger.Claim;
import io.zferry.zos.ship.Shipment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;

/** Loads shipped datasets with one job. The step can be killed at any point and resubmitted. */
public final class Loader {

  private final Bucket bucket;
  private final Staging staging;
  private final RestartLedger ledger;
  private final PlanRunner runner;
  private final Map<JobName, Boolean> foundActive = new HashMap<>();

  public Loader(Bucket bucket, Staging staging, PlanRunner runner) {
    this.bucket = bucket;
    this.staging = staging;
    this.ledger = new RestartLedger(bucket, staging);
    this.runner = runner;
  }

  /**
   * Returns each dataset's result, in order.
   *
   * @param subject what the job's name is made from
   */
  public List<LoadResult> load(String subject, List<Shipment> shipments) {
    JobName job = runner.newJob(subject, shipments);
    Map<Integer, LoadResult> results = new TreeMap<>();
    Map<Integer, Plan.Load> loads = new TreeMap<>();
    for (int i = 0; i < shipments.size(); i++) {
      Shipment shipment = shipments.get(i);
      Optional<Claim> earlier = ledger.find(shipment.manifest());
      Optional<LoadResult> settled = earlier.flatMap(claim -> settle(shipment, claim));
      if (settled.isPresent()) {
        results.put(i, settled.get());
      } else {
        loads.put(i, claim(shipment, earlier, job, staging.job(job.name()) + (i + 1)));
      }
    }
    if (!loads.isEmpty()) {
      String plan = staging.plan(job.name());
      bucket.write(plan, new Plan(List.copyOf(loads.values())));
      PlanRunner.Ending ending = runner.run(job, plan);
      loads.forEach((i, load) -> results.put(i, result(shipments.get(i), load, ending)));
    }
    return List.copyOf(results.values());
  }

  /** Records that the step reported this success. The same rows are then a new request. */
  public void markReported(LoadResult result) {
    Manifest manifest = result.shipment().manifest();
    String time = requireNonNull(result.outcome().stats()).finishedAt();
    if (!manifest.target().mode().isRepeatable()) {
      ledger
          .find(manifest)
          .filter(claim -> isUnreported(claim, manifest))
          .ifPresent(
              claim ->
                  ledger.write(
                      manifest,
                      new Claim(
                          claim.identity(), claim.origin(), claim.job(), claim.load(), time)));
    }
  }

  /** Waits for any earlier job, and returns its result if no new job is needed. */
  private Optional<LoadResult> settle(Shipment shipment, Claim claim) {
    Manifest manifest = shipment.manifest();
    Mode mode = manifest.target().mode();
    // All empty datasets have the same identity, so an empty append is never a repeat.
    if (mode == Mode.APPEND && claim.loadedAt() != null && manifest.dataset().records() > 0) {
      String message =
          "These rows were already loaded at "
              + claim.loadedAt()
              + ", by job "
              + claim.origin().jobName()
              + " ("
              + claim.origin().jobId()
              + "). Nothing was appended now. To append them again, set a new RUNID.";
      return Optional.of(
          new LoadResult(shipment, Outcome.failed(ZferryException.data(message)), false, true));
    }
    // This also waits for a job with other data, which could otherwise overwrite this load.
    boolean reattached = awaitEarlier(claim);
    // Anything may have changed the table since an old repeatable load, and a repeat does no harm.
    if (!isUnreported(claim, manifest) || mode.isRepeatable() && !reattached) {
      return Optional.empty();
    }
    return bucket
        .read(Outcome.class, claim.load().outcome())
        .filter(outcome -> outcome.failure() == null)
        .map(outcome -> LoadResult.of(shipment, outcome, true));
  }

  private boolean awaitEarlier(Claim claim) {
    JobName job = claim.job();
    // That one load has ended on Cloud Run says nothing of the job's other loads.
    Boolean known = foundActive.get(job);
    if (known != null && (known || job.cloudRunJob() == null)) {
      return known;
    }
    boolean active = runner.awaitEarlier(job, staging.plan(job.name()), claim.load());
    foundActive.put(job, active);
    return active;
  }

  private Plan.Load claim(Shipment shipment, Optional<Claim> earlier, JobName job, String folder) {
    Manifest manifest = shipment.manifest();
    Mode mode = manifest.target().mode();
    Function<Plan.Load, Claim> claim =
        load -> new Claim(manifest.identity(), manifest.origin(), job, load, null);
    Plan.Load fresh =
        new Plan.Load(shipment.uri(), UUID.randomUUID().toString().replace("-", ""), false, folder);
    boolean firstAppend = mode == Mode.APPEND && earlier.isEmpty();
    // An earlier job may have published without reporting it. Reusing its key prevents a repeat.
    String key =
        firstAppend
            ? ledger.claimAppend(manifest, claim.apply(fresh))
            : earlier
                .filter(found -> !mode.isRepeatable() && isUnreported(found, manifest))
                .map(Claim::load)
                .orElse(fresh)
                .runKey();
    Plan.Load load = new Plan.Load(shipment.uri(), key, !key.equals(fresh.runKey()), folder);
    if (!firstAppend) {
      ledger.write(manifest, claim.apply(load));
    }
    return load;
  }

  private static boolean isUnreported(Claim claim, Manifest manifest) {
    return claim.loadedAt() == null && claim.identity().equals(manifest.identity());
  }

  private LoadResult result(Shipment shipment, Plan.Load load, PlanRunner.Ending ending) {
    if (ending.refusal().isPresent()) {
      return LoadResult.failed(shipment, ending.refusal().get());
    }
    Message cause;
    try {
      Optional<Outcome> outcome = bucket.read(Outcome.class, load.outcome());
      if (outcome.isPresent()) {
        return LoadResult.of(shipment, outcome.get(), false);
      }
      cause = Message.plain(String.join(" ", ending.errors()));
    } catch (ZferryException unreadable) {
      if (unreadable.kind() == ZferryException.Kind.INTERNAL) {
        return LoadResult.failed(shipment, unreadable);
      }
      cause = unreadable.text();
    }
    return LoadResult.failed(
        shipment,
        ZferryException.service(
            "%s ended as %s with no result to read, so the rows may or may not be loaded. %s",
            ending.job(), ending.state(), cause));
  }
}
