package io.zferry.warehouse;

import static io.zferry.warehouse.Samples.row;

import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.LoadedInput;
import io.zferry.run.table.Matching;
import io.zferry.run.table.TableTarget.Mode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a table and its history should hold, worked out with lists. */
final class TableModel {
  /** A row. One whose note is D asks for a delete. */
  record Row(int id, String day, int cents, String note) {
    @Override
    public String toString() {
      return id + "," + day + "," + cents + "," + Objects.toString(note, "");
    }
  }

  final List<Row> rows = new ArrayList<>();
  private final List<Row> current = new ArrayList<>();
  private final List<Row> ended = new ArrayList<>();
  private final Set<String> inputs = new HashSet<>();
  private final Set<String> files = new HashSet<>();

  /** Applies a load and returns its changes, or nothing if it must be refused. */
  Optional<RowChanges> apply(Mode mode, Matching matching, LoadedInput input, List<Row> given) {
    if (rows.isEmpty() || mode == Mode.REPLACE) {
      rows.clear();
      inputs.clear();
      files.clear();
    }
    Optional<RowChanges> made =
        switch (mode) {
          case MERGE -> merge(matching, given);
          case OVERWRITE -> Optional.of(overwrite(given));
          default -> add(input, given);
        };
    if (made.isPresent() && !given.isEmpty()) {
      inputs.add(input.id());
      files.addAll(mode == Mode.APPEND ? input.files().keySet() : Set.of());
    }
    return made;
  }

  private Optional<RowChanges> add(LoadedInput input, List<Row> given) {
    if (!given.isEmpty()
        && (inputs.contains(input.id()) || !Collections.disjoint(files, input.files().keySet()))) {
      return Optional.empty();
    }
    rows.addAll(given);
    return Optional.of(new RowChanges(given.size(), 0, 0, 0));
  }

  private RowChanges overwrite(List<Row> given) {
    Predicate<Row> replaced = old -> given.stream().anyMatch(row -> row.day.equals(old.day));
    List<Row> gone = new ArrayList<>(rows.stream().filter(replaced).toList());
    long same = given.stream().filter(gone::remove).count();
    rows.removeIf(replaced);
    rows.addAll(given);
    return new RowChanges(given.size() - same, 0, same, gone.size());
  }

  private Optional<RowChanges> merge(Matching matching, List<Row> given) {
    List<Row> after = new ArrayList<>(rows);
    after.removeIf(old -> matching.deleteMissing() || !withId(given, old).isEmpty());
    long inserted = 0;
    long updated = 0;
    long unchanged = 0;
    for (Row row : given) {
      List<Row> old = withId(rows, row);
      if (old.size() > 1 || withId(given, row).size() > 1) {
        return Optional.empty();
      } else if (matching.deleteWhen().isEmpty() || !"D".equals(row.note)) {
        after.add(row);
        inserted += old.isEmpty() ? 1 : 0;
        unchanged += old.contains(row) ? 1 : 0;
        updated += old.isEmpty() || old.contains(row) ? 0 : 1;
      }
    }
    long deleted = rows.size() + inserted - after.size();
    if (matching.limit().stated() == null && deleted > 0 && deleted == rows.size()) {
      return Optional.empty();
    }
    rows.clear();
    rows.addAll(after);
    if (matching.history()) {
      current.stream().filter(version -> !rows.contains(version)).forEach(ended::add);
      current.clear();
      current.addAll(rows);
    }
    return Optional.of(new RowChanges(inserted, updated, unchanged, deleted));
  }

  private static List<Row> withId(List<Row> rows, Row wanted) {
    return rows.stream().filter(row -> row.id == wanted.id).toList();
  }

  /** The table's rows and the versions of its history, as sorted lines. */
  List<String> lines() {
    return Stream.of(
            rows.stream().map(row -> row + ",row"),
            current.stream().map(row -> row + ",current"),
            ended.stream().map(row -> row + ",ended"))
        .flatMap(lines -> lines)
        .sorted()
        .toList();
  }
}
