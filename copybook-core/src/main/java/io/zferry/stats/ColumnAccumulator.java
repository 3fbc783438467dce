package io.zferry.stats;

import io.zferry.batch.Column;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Keeps the sum and the bounds of one column. Its loops rely on a NULL row's holding zero. */
sealed interface ColumnAccumulator
    permits LongAccumulator, WideAccumulator, DoubleAccumulator, LengthAccumulator {
  /** The gauge for a type, or null for a struct. */
  static @Nullable ColumnAccumulator of(ColumnType type) {
    return switch (type.kind()) {
      case INTEGER, DECIMAL, BOOLEAN, DATE, TIMESTAMP -> new LongAccumulator(type);
      case WIDE_DECIMAL -> new WideAccumulator(type.scale());
      case DOUBLE -> new DoubleAccumulator();
      case TEXT, BYTES, LIST -> new LengthAccumulator();
      case STRUCT -> null;
    };
  }

  /** Takes a batch in which some row is not NULL. */
  void add(Column column);

  @Nullable BigDecimal total();

  @Nullable Bounds bounds();
}
