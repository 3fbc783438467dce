package io.zferry.journal.apply;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.reject.RowLimits;
import java.io.Serializable;

/**
 * How a landing is applied to a warehouse.
 *
 * @param prefix what goes before each table's name
 * @param byRecordNumber whether to merge by record number also where there is a primary key
 * @param allowExpired whether BigQuery's partition expiration may delete rows as they arrive
 */
public record ApplyOptions(
    String prefix, boolean byRecordNumber, BitData bitData, RowLimits limits, boolean allowExpired)
    implements Serializable {
  public ApplyOptions(String prefix, boolean byRecordNumber) {
    this(prefix, byRecordNumber, BitData.UNSTATED, RowLimits.DEFAULT, false);
  }
}
