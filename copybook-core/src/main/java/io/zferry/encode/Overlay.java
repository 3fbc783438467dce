package io.zferry.encode;

import io.zferry.batch.Column;
import io.zferry.batch.RowMap;
import io.zferry.convert.Presence;
import io.zferry.layout.Item;
import io.zferry.layout.Name;
import java.util.List;

/**
 * One item of a REDEFINES set, whose columns are those of the set from {@code first} to {@code
 * end}.
 */
record Overlay(Item item, ItemWriter writer, int first, int end, int reach) {
  boolean[] present(List<Column> columns, RowOffsets places, boolean blanksCount) {
    return Presence.of(columns.subList(first, end), places.bases.length, blanksCount);
  }

  void write(List<Column> columns, RowOffsets places, WritePass pass) {
    write(columns, places, places.rows(), pass);
  }

  /** With many record types an overlay has few of the rows, so its codecs are given only those. */
  void write(List<Column> columns, RowOffsets places, int[] rows, WritePass pass) {
    if (rows.length == 0) {
      return;
    }
    List<Column> own = columns.subList(first, end);
    if (rows.length == places.bases.length) {
      writer.write(own, places, pass).reach(reach);
    } else {
      RowMap kept = new RowMap(rows, rows.length);
      writer
          .write(own.stream().map(column -> column.select(kept)).toList(), places.only(rows), pass)
          .reach(reach);
    }
  }

  Name name() {
    return item.firstName();
  }
}
