package io.zferry.encode;

import io.zferry.batch.Column;
import java.util.List;

/** A part of a layout, ready to encode. It is given just its own columns. */
interface ItemWriter {
  /** Writes the part, and returns the places of what follows it. */
  RowOffsets write(List<Column> columns, RowOffsets places, WritePass pass);

  /** Adds to each row's count the bytes of the occurrences that its variable tables leave out. */
  default void measure(List<Column> columns, int[] unused) {}
}
