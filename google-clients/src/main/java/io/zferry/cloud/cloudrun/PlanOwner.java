package io.zferry.cloud.cloudrun;

import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which execution of a Cloud Run job may load a plan. A launch has no request id, so one whose
 * answer is lost may be made twice. The owner is an object beside the plan that can be created only
 * once, and every other execution ends without loading.
 *
 * @param execution its id, or null if the plan was withdrawn before any execution had it
 */
public record PlanOwner(@Nullable String execution) {
  /** Offers the plan to an execution, and returns its owner, which may be another or none. */
  public static Optional<String> offer(Bucket bucket, String plan, String execution) {
    return settle(bucket, plan, new PlanOwner(execution));
  }

  /** Returns the plan's owner. If it has none yet, it never will. */
  public static Optional<String> withdraw(Bucket bucket, String plan) {
    return settle(bucket, plan, new PlanOwner(null));
  }

  private static Optional<String> settle(Bucket bucket, String plan, PlanOwner proposed) {
    String uri = plan.substring(0, plan.lastIndexOf('/') + 1) + "owner.json";
    bucket.writeIfAbsent(uri, proposed);
    return Optional.ofNullable(
        bucket
            .read(PlanOwner.class, uri)
            .orElseThrow(() -> ZferryException.service("%s was deleted while it was in use.", uri))
            .execution());
  }
}
