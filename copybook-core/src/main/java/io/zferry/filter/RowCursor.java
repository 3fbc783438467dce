package io.zferry.filter;

import io.zferry.batch.StructColumn;
import java.util.List;

/** The row of a batch, or the item of a list, that a condition is looking at. */
final class RowCursor {
  StructColumn rows = new StructColumn(List.of(), 0);
  int row;
}
