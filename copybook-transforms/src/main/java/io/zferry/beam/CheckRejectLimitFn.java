package io.zferry.beam;

import io.zferry.error.ZferryException;
import io.zferry.options.RejectLimit;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.PCollectionView;

/** Takes the count of rejected rows, and fails if it is past the limit. */
final class CheckRejectLimitFn extends DoFn<Long, Long> {
  private static final long serialVersionUID = 1L;

  private final RejectLimit limit;
  private final PCollectionView<Long> rowCount;

  CheckRejectLimitFn(RejectLimit limit, PCollectionView<Long> rowCount) {
    this.limit = limit;
    this.rowCount = rowCount;
  }

  @ProcessElement
  public void judge(ProcessContext context) {
    long rows = context.sideInput(rowCount);
    long rejected = context.element();
    if (rejected > limit.allowed(rows)) {
      throw ZferryException.data(
          "No dataset was written: "
              + rejected
              + " of the "
              + rows
              + " rows were rejected, and max-rejects is "
              + limit
              + ".");
    }
    context.output(rejected);
  }
}
