package io.zferry.encode;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.codec.Codecs;
import io.zferry.codec.Int128;
import io.zferry.codec.NumberCodec;
import io.zferry.decode.FieldValue;
import io.zferry.error.Reason;
import io.zferry.error.ZferryException;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Overlays;
import io.zferry.layout.Table;
import io.zferry.options.ReadOption;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An OCCURS: it places each list's items, and slides what follows. */
final class TableWriter implements ItemWriter {
  private final Table table;
  private final ItemWriter items;
  private final @Nullable NumberCodec counter;
  private final boolean setsCounter;
  private final boolean varies;
  private final boolean hasColumn;

  TableWriter(Table table, ItemWriter items, boolean setsCounter) {
    this.table = table;
    this.items = items;
    this.setsCounter = setsCounter;
    Field count = table.counter();
    counter = count == null || table.fillsRecord() ? null : Codecs.number(count);
    varies = varies(table);
    hasColumn = !table.columns().isEmpty();
    if (counter != null && count != null && !hasColumn && !setsCounter) {
      throw ZferryException.setup(
          "%s has no column, so it is written with no occurrences. Add %s",
          table.name().path(), ReadOption.OMIT.with(count.name().cobol()));
    }
  }

  private static boolean varies(Item item) {
    return item instanceof Table table && table.counter() != null
        || !(item instanceof Overlays) && item.items().stream().anyMatch(TableWriter::varies);
  }

  @Override
  public void measure(List<Column> columns, int[] unused) {
    if (varies) {
      ListColumn list = list(columns, unused.length, row -> true);
      int[] unusedInItems = unusedInItems(list);
      for (int row = 0; row < unused.length; row++) {
        int count = Math.min(list.length(row), table.max());
        unused[row] += (table.max() - count) * table.stride();
        for (int item = 0; item < count; item++) {
          unused[row] += unusedInItems[list.offsets()[row] + item];
        }
      }
    }
  }

  private int[] unusedInItems(ListColumn list) {
    int[] unused = new int[list.items().size()];
    items.measure(list.items().fields(), unused);
    return unused;
  }

  /** The lists, where a fixed table's missing occurrences are NULL. */
  private ListColumn list(List<Column> columns, int count, IntPredicate written) {
    ListColumn given =
        hasColumn
            ? (ListColumn) columns.get(0)
            : new ListColumn(new int[count + 1], new StructColumn(List.of(), 0), count);
    IntPredicate isShort = row -> given.length(row) < table.max() && written.test(row);
    if (table.counter() != null || IntStream.range(0, count).noneMatch(isShort)) {
      return given;
    }
    int[] offsets = new int[count + 1];
    for (int row = 0; row < count; row++) {
      offsets[row + 1] = offsets[row] + (isShort.test(row) ? table.max() : given.length(row));
    }
    int[] sources = new int[offsets[count]];
    for (int row = 0; row < count; row++) {
      for (int item = 0; item < offsets[row + 1] - offsets[row]; item++) {
        sources[offsets[row] + item] = item < given.length(row) ? given.offsets()[row] + item : -1;
      }
    }
    return new ListColumn(offsets, given.items().select(sources, sources.length), count);
  }

  @Override
  public RowOffsets write(List<Column> columns, RowOffsets places, WritePass pass) {
    int count = places.bases.length;
    ListColumn list = list(columns, count, row -> places.bases[row] != RowOffsets.ABSENT);
    int[] unused = unusedInItems(list);
    int[] bases = new int[unused.length];
    int[] parents = new int[unused.length];
    int[] slid = places.bases.clone();
    Arrays.fill(bases, RowOffsets.ABSENT);
    for (int row = 0; row < count; row++) {
      if (places.bases[row] == RowOffsets.ABSENT) {
        continue;
      }
      int length = list.length(row);
      if (length > table.max()) {
        places.refuse(
            row,
            table.name(),
            "",
            () -> Reason.of("it has %s items, but holds at most %s.", length, table.max()));
      }
      int first = list.offsets()[row];
      for (int item = first; item < first + Math.min(length, table.max()); item++) {
        bases[item] = slid[row];
        parents[item] = row;
        slid[row] += table.stride() - unused[item];
      }
      slid[row] -= table.length();
    }
    items.write(list.items().fields(), places.occurrences(table, bases, parents), pass);
    if (counter != null) {
      count(list, places, requireNonNull(table.counter()), counter);
    }
    return varies ? places.after(table, slid) : places;
  }

  private void count(ListColumn list, RowOffsets places, Field field, NumberCodec codec) {
    byte[] data = places.buffer.data;
    if (setsCounter) {
      places.forEach(row -> codec.write(list.length(row), data, places.position(field, row)));
    }
    places.buffer.checkLater(
        () ->
            places.forEach(
                row -> {
                  int at = places.position(field, row);
                  Int128 stated = codec.number();
                  if (!codec.read(data, at).hasValue()
                      || stated.high() != 0
                      || stated.low() != list.length(row)) {
                    places.refuse(
                        row,
                        field.name(),
                        field.picture(),
                        () ->
                            Reason.of(
                                "it is %s, but %s has %s items.",
                                FieldValue.spell(field, data, at),
                                table.name().cobol(),
                                list.length(row)));
                  }
                }));
  }
}
