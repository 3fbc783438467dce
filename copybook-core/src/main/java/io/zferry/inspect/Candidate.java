package io.zferry.inspect;

import io.zferry.copybook.Copybook;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A copybook, or one record of a program, that may describe a dataset.
 *
 * @param record the record that is taken from a program, or nothing
 */
record Candidate(Copybook copybook, String record, DatasetLayout dataset) {
  /** These options take records out of a layout, or split it. A sample is measured without them. */
  private static final List<ReadOption<?>> OF_THE_TABLES =
      List.of(
          ReadOption.HEADER,
          ReadOption.TRAILER,
          ReadOption.CONTROL_COUNT,
          ReadOption.CONTROL_TOTAL,
          ReadOption.SPLIT_TABLES,
          ReadOption.CARRY,
          ReadOption.PARENT);

  static Candidate of(Copybook copybook, String record, ReadOptions options) {
    ReadOptions whole = record.isEmpty() ? options : options.with(ReadOption.RECORD, record);
    for (ReadOption<?> option : OF_THE_TABLES) {
      whole = whole.without(option);
    }
    return new Candidate(copybook, record, copybook.layout(whole));
  }

  Candidate with(ReadOptions options) {
    return of(copybook, "", options);
  }

  String name() {
    return record.isEmpty() ? copybook.name() : copybook.name() + " (" + record + ")";
  }

  Layout layout() {
    return dataset.tables().get(0);
  }

  /** Whether its records are cut and routed in a way of their own, as an unload's may be. */
  boolean isSelfDescribed() {
    return dataset.tables().size() > 1 || dataset.delimited() != null;
  }

  /** The lengths that fixed records could have: its own, and each 01 level's. */
  IntStream lengths() {
    return IntStream.concat(
            IntStream.of(dataset.length()),
            layout().items().stream()
                .filter(item -> item instanceof Overlays set && set.wholeRecords())
                .flatMap(set -> set.items().stream())
                .mapToInt(Item::end))
        .distinct();
  }

  /** Whether the other has the same fields in the same places, whatever it calls them. */
  boolean hasSameBytes(Candidate other) {
    return bytes().equals(other.bytes());
  }

  private record Place(int offset, int length, @Nullable Storage storage) {}

  private List<Place> bytes() {
    return layout()
        .walk()
        .filter(item -> item instanceof Table || item instanceof Field)
        .map(
            item ->
                new Place(
                    item.offset(),
                    item.length(),
                    item instanceof Field field ? field.storage() : null))
        .toList();
  }
}
