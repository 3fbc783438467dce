package io.zferry.zos.load;

import io.zferry.cloud.dataflow.JobName;
import io.zferry.cloud.storage.Bucket;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Plan;
import io.zferry.run.manifest.Staging;
import io.zferry.run.table.TableTarget;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The record of a target's loads, kept in the bucket. Each distinct append has its own claim. The
 * other modes share one claim for the latest load, so that older data can be loaded again.
 */
final class RestartLedger {
  /**
   * A load that was about to be launched. It is written before the launch, so every job is
   * recorded.
   *
   * @param loadedAt when its rows were published, once a step has reported that as a success
   */
  record Claim(
      String identity,
      Manifest.Origin origin,
      JobName job,
      Plan.Load load,
      @Nullable String loadedAt) {}

  private final Bucket bucket;
  private final Staging staging;

  RestartLedger(Bucket bucket, Staging staging) {
    this.bucket = bucket;
    this.staging = staging;
  }

  Optional<Claim> find(Manifest manifest) {
    return bucket.read(Claim.class, uri(manifest));
  }

  void write(Manifest manifest, Claim claim) {
    bucket.write(uri(manifest), claim);
  }

  /**
   * Claims a first append, and returns its run key, which is another step's if that step was first.
   */
  String claimAppend(Manifest manifest, Claim claim) {
    bucket.writeIfAbsent(uri(manifest), claim);
    return find(manifest).orElse(claim).load().runKey();
  }

  private String uri(Manifest manifest) {
    boolean append = manifest.target().mode() == TableTarget.Mode.APPEND;
    return staging.ledger(manifest.target()) + (append ? manifest.identity() : "latest") + ".json";
  }
}
