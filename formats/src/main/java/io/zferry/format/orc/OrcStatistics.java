package io.zferry.format.orc;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.batch.LongSummary;
import java.math.BigDecimal;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;

/** What ORC states of a column in a stripe or a file, so that engines can skip either. */
final class OrcStatistics {
  private static final int MICROS_IN_A_MILLI = 1000;

  private final TypeDescription type;
  private long values;
  private boolean hasNull;
  private LongSummary range = LongSummary.EMPTY;

  OrcStatistics(TypeDescription type) {
    this.type = type;
  }

  void add(Column column) {
    values += column.size() - column.nullCount();
    hasNull |= column.nullCount() > 0;
    if (column instanceof LongColumn numbers) {
      range = range.and(numbers.summary());
    }
  }

  long values() {
    return values;
  }

  /** Adds a stripe's statistics to its file's, and starts on the next stripe. */
  void moveTo(OrcStatistics file) {
    file.values += values;
    file.hasNull |= hasNull;
    file.range = file.range.and(range);
    values = 0;
    hasNull = false;
    range = LongSummary.EMPTY;
  }

  OrcProto.ColumnStatistics.Builder message() {
    OrcProto.ColumnStatistics.Builder all =
        OrcProto.ColumnStatistics.newBuilder().setNumberOfValues(values).setHasNull(hasNull);
    if (range.isEmpty()) {
      return all;
    }
    long least = range.least();
    long greatest = range.greatest();
    return switch (type.getCategory()) {
      case LONG ->
          all.setIntStatistics(
              OrcProto.IntegerStatistics.newBuilder().setMinimum(least).setMaximum(greatest));
      case DATE ->
          all.setDateStatistics(
              OrcProto.DateStatistics.newBuilder()
                  .setMinimum((int) least)
                  .setMaximum((int) greatest));
      case DECIMAL ->
          all.setDecimalStatistics(
              OrcProto.DecimalStatistics.newBuilder()
                  .setMinimum(decimal(least))
                  .setMaximum(decimal(greatest)));
      // Readers extend the maximum to the end of its millisecond.
      case TIMESTAMP ->
          all.setTimestampStatistics(
              OrcProto.TimestampStatistics.newBuilder()
                  .setMinimumUtc(Math.floorDiv(least, MICROS_IN_A_MILLI))
                  .setMaximumUtc(Math.floorDiv(greatest, MICROS_IN_A_MILLI)));
      default -> all;
    };
  }

  private String decimal(long unscaled) {
    return BigDecimal.valueOf(unscaled, type.getScale()).toPlainString();
  }
}
