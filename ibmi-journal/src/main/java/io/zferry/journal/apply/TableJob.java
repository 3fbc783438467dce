package io.zferry.journal.apply;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.BitData;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.TableLayout;
import io.zferry.journal.landing.TrackedTable;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one run does for one table.
 *
 * @param target the warehouse table's name
 * @param earlier null where the table is new to the warehouse
 * @param merges the sequence of the table's position
 */
record TableJob(
    TrackedTable table,
    String target,
    boolean byRecordNumber,
    @Nullable ApplyCheckpoint earlier,
    long merges)
    implements Serializable {

  TrackedTable.Snapshot snapshot() {
    return requireNonNull(table.snapshot());
  }

  /** Whether the rows are made anew, from the snapshot and all entries after it. */
  boolean replaces() {
    return earlier == null
        || !earlier.snapshot().equals(snapshot().file())
        || earlier.byRecordNumber() != byRecordNumber;
  }

  /** The cycles that ended in this buffer or before it are in the warehouse, or were given up. */
  int through() {
    return Math.max(table.since(), earlier == null ? 0 : earlier.through());
  }

  int firstBuffer() {
    int resume = Math.max(table.since() + 1, earlier == null ? 0 : earlier.resume());
    return replaces() ? Math.min(resume, snapshot().after() + 1) : resume;
  }

  String changeTable(TableLayout layout) {
    return target + "_changes_v" + table.versionOf(layout);
  }

  /** The page of each binary column that is read as text. */
  Map<String, String> pages(BitData bitData) {
    Map<String, String> pages = new TreeMap<>();
    snapshot()
        .layout()
        .columns()
        .forEach(
            column ->
                column.textPage(bitData).ifPresent(page -> pages.put(column.name(), page.name())));
    return pages;
  }

  /** Else one column would hold values of two readings. */
  void requireSamePages(BitData bitData) {
    if (earlier == null || !earlier.snapshot().equals(snapshot().file())) {
      return;
    }
    Map<String, String> used = Objects.requireNonNullElse(earlier.pages(), Map.of());
    if (!used.equals(pages(bitData))) {
      throw ZferryException.setup(
          "Table %s was filled with %s. Keep that, or drop the table and its change tables, which are then rebuilt from the landing.",
          target,
          used.isEmpty()
              ? Message.of("no %s", option("bit-data"))
              : option(
                  "bit-data",
                  used.entrySet().stream().map(Object::toString).collect(Collectors.joining(","))));
    }
  }

  Optional<Message> advice(BitData bitData) {
    List<String> names =
        snapshot().layout().columns().stream()
            .filter(column -> column.isUntagged() && !bitData.covers(column.name(), true))
            .map(FileColumn::name)
            .toList();
    return names.isEmpty() ? Optional.empty() : Optional.of(BitData.advice(table.name(), names));
  }
}
