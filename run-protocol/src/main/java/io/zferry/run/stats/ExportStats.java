package io.zferry.run.stats;

import io.zferry.options.Framing;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The sidecar of an exported dataset. A count that an older one lacks is 0.
 *
 * @param lrecl the length of a fixed record, or the most of a variable one with its RDW
 * @param records the data records, without a header or trailer
 * @param emptyRows the rows of CSV files that had no value and were passed over
 * @param controlRecords the header and the trailer
 * @param crc32c of the whole file, as eight hexadecimal digits
 */
public record ExportStats(
    String dataset,
    String copybookSha256,
    String encoding,
    Framing framing,
    int lrecl,
    long rows,
    long records,
    long rejected,
    @Nullable Long emptyRows,
    @Nullable Integer controlRecords,
    long bytes,
    String crc32c,
    @Nullable String rejectsFile)
    implements Serializable {
  @Override
  public Long emptyRows() {
    return emptyRows == null ? 0 : emptyRows;
  }

  @Override
  public Integer controlRecords() {
    return controlRecords == null ? 0 : controlRecords;
  }
}
