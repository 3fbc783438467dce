package io.zferry.zos.load;

import io.zferry.error.ErrorCode;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.Outcome;
import io.zferry.run.stats.RunStats;
import io.zferry.zos.ship.Shipment;

/**
 * How one dataset's load ended.
 *
 * @param earlier whether the job of an earlier submission loaded it
 * @param repeated whether it was refused because a step has already reported these rows as loaded
 */
public record LoadResult(Shipment shipment, Outcome outcome, boolean earlier, boolean repeated) {
  static LoadResult failed(Shipment shipment, ZferryException cause) {
    return new LoadResult(shipment, Outcome.failed(cause), false, false);
  }

  /** Accepts a success only if its counts add up to the number of records shipped. */
  static LoadResult of(Shipment shipment, Outcome outcome, boolean earlier) {
    RunStats stats = outcome.stats();
    long shipped = shipment.manifest().dataset().records();
    if (stats != null
        && stats.recordsWritten()
                + stats.recordsRejected()
                + stats.recordsFiltered()
                + stats.controlRecords()
            != shipped) {
      return failed(
          shipment,
          ZferryException.data(
              shipped
                  + " records were shipped, but "
                  + outcome.sidecar()
                  + " reports a different number. The target may have changed: check it."));
    }
    return new LoadResult(shipment, outcome, earlier, false);
  }

  public boolean loaded() {
    return outcome.failure() == null;
  }

  /** Whether the target already had these very rows, so that nothing was loaded. */
  public boolean isAlreadyLoaded() {
    Failure failure = outcome.failure();
    return repeated || failure != null && failure.code() == ErrorCode.ALREADY_LOADED;
  }
}
