package io.zferry.journal;

import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.journal.landing.TableLayout;
import io.zferry.layout.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Jobs that change a keyed and a keyless table at random. Beside the journal it keeps the model: a
 * transaction's writes reach the committed rows at its commit, and in no other way.
 */
public final class BusyIbmI extends FakeIbmI {
  private static final int RECORDS = 12;
  private static final QualifiedName NO_FILE = new QualifiedName("", "");

  private record Slot(Table table, long recordNumber) {}

  /** A change of a record. A null row is no record. */
  private record Change(Slot slot, List<String> before, List<String> after) {}

  private static final class Cycle {
    long id;
    int savepoint = -1;
    final List<Change> changes = new ArrayList<>();
  }

  private final Random random;
  private final List<Cycle> open = new ArrayList<>();
  private final Map<Slot, List<String>> committed = new HashMap<>();

  /** The committed rows, from the entry of each index onwards. */
  private final TreeMap<Integer, Map<Slot, List<String>>> history = new TreeMap<>();

  /** Whether a table may be altered or reorganised, once. */
  public boolean mayRestructure;

  public BusyIbmI(Random random) {
    this.random = random;
    FileColumn id = column("ID", "INTEGER", 4, 0);
    FileColumn amount = column("AMOUNT", "DECIMAL", 9, 2);
    create("KEYED", List.of("ID"), id, column("NAME", "VARCHAR", 6, 0), amount);
    create("PLAIN", List.of(), id, column("NAME", "CHAR", 6, 0), amount);
    remember();
  }

  /** The rows that were committed just after an entry, each with its record number last. */
  public List<List<String>> committedAt(int entry, String table) {
    return history.floorEntry(entry).getValue().entrySet().stream()
        .filter(row -> row.getKey().table.file.name().equals(table))
        .map(row -> plus(row.getValue(), "" + row.getKey().recordNumber))
        .toList();
  }

  private static List<String> plus(List<String> row, String value) {
    return Stream.concat(row.stream(), Stream.of(value)).toList();
  }

  private void remember() {
    history.put(entries.size() - 1, new HashMap<>(committed));
  }

  public void work(int steps) {
    for (int i = 0; i < steps; i++) {
      step(true);
    }
  }

  private void step(boolean exclusive) {
    Table table = tables.get(random.nextInt(3) == 0 ? "PLAIN" : "KEYED");
    Cycle cycle =
        open.isEmpty() || random.nextInt(4) == 0 ? null : open.get(random.nextInt(open.size()));
    int choice = random.nextInt(100);
    if (choice < 56) {
      change(cycle, slot(table));
    } else if (choice < 64 && open.size() < 3) {
      open.add(new Cycle());
      open.get(open.size() - 1).id = nextSequence();
      deposit("CSC", NO_FILE, nextSequence());
    } else if (choice < 71 && cycle != null) {
      end(cycle);
    } else if (choice < 81 && cycle != null) {
      savepoint(cycle);
    } else if (choice < 88 && cycle != null) {
      passKey(cycle, slot(table), slot(table));
    } else if (choice < 92) {
      changeReceiver(open.isEmpty());
    } else if (choice < 96) {
      deposit("FOP", table.file, 0);
      deposit(
          "RPT",
          new QualifiedName("PAYROLL", "KEYED"),
          1,
          0,
          0,
          Images.text("SECRET", random.nextInt(6, 3000)),
          new byte[0]);
    } else if (exclusive) {
      restructure(table);
    }
  }

  private Slot slot(Table table) {
    return new Slot(table, 1 + random.nextInt(RECORDS));
  }

  private Optional<Cycle> holder(Slot slot) {
    return open.stream()
        .filter(cycle -> cycle.changes.stream().anyMatch(change -> change.slot.equals(slot)))
        .findFirst();
  }

  private boolean isFree(Slot slot, Cycle cycle) {
    return holder(slot).map(holder -> holder == cycle).orElse(true);
  }

  private void change(Cycle cycle, Slot slot) {
    List<String> before = slot.table.rows.get(slot.recordNumber);
    String key =
        before != null && random.nextBoolean() ? before.get(0) : "" + random.nextInt(RECORDS + 3);
    boolean keeps = before != null && key.equals(before.get(0));
    boolean taken =
        Stream.concat(
                slot.table.rows.values().stream(),
                open.stream()
                    .filter(other -> other != cycle)
                    .flatMap(other -> other.changes.stream())
                    .map(Change::before))
            .anyMatch(row -> row != null && row.get(0).equals(key));
    if (isFree(slot, cycle) && (keeps || !taken || slot.table.layout.key().isEmpty())) {
      write(cycle, slot, before != null && random.nextInt(3) == 0 ? null : row(slot.table, key));
    }
  }

  private List<String> row(Table table, String key) {
    List<String> row = new ArrayList<>(List.of(key, "N" + random.nextInt(9999)));
    while (row.size() < table.layout.columns().size()) {
      row.add(
          random.nextInt(5) == 0
              ? null
              : BigDecimal.valueOf(random.nextInt(-99_999, 99_999), 2).toString());
    }
    return row;
  }

  /** A key is checked at the end of its statement, which then swaps two or fails and is undone. */
  private void passKey(Cycle cycle, Slot one, Slot other) {
    List<String> first = one.table.rows.get(one.recordNumber);
    List<String> second = one.table.rows.get(other.recordNumber);
    if (first != null
        && second != null
        && !one.equals(other)
        && isFree(one, cycle)
        && isFree(other, cycle)) {
      write(cycle, one, row(one.table, second.get(0)));
      if (random.nextBoolean()) {
        write(cycle, other, row(one.table, first.get(0)));
      } else {
        undo(cycle, cycle.changes.size() - 1);
      }
    }
  }

  private void write(Cycle cycle, Slot slot, List<String> after) {
    Change change = new Change(slot, slot.table.rows.get(slot.recordNumber), after);
    journal(
        slot,
        change.before,
        after,
        cycle == null ? 0 : cycle.id,
        List.of("RPX", "RUB", "RUP", "RDL"));
    if (cycle == null) {
      commit(List.of(change));
    } else {
      cycle.changes.add(change);
    }
  }

  private void journal(
      Slot slot, List<String> from, List<String> to, long cycle, List<String> kinds) {
    if (from != null) {
      deposit(kinds.get(to == null ? 3 : 1), slot.table, slot.recordNumber, cycle, from);
    }
    if (to != null) {
      deposit(kinds.get(from == null ? 0 : 2), slot.table, slot.recordNumber, cycle, to);
    }
    slot.table.rows.compute(slot.recordNumber, (number, old) -> to);
  }

  private void commit(List<Change> changes) {
    changes.forEach(change -> committed.compute(change.slot, (slot, old) -> change.after));
    remember();
  }

  private void undo(Cycle cycle, int kept) {
    while (cycle.changes.size() > kept) {
      Change change = cycle.changes.remove(cycle.changes.size() - 1);
      List<String> kinds = List.of(random.nextBoolean() ? "RUR" : "RPX", "RBR", "RUR", "RDR");
      journal(change.slot, change.after, change.before, cycle.id, kinds);
    }
  }

  private void savepoint(Cycle cycle) {
    if (cycle.savepoint < 0) {
      cycle.savepoint = cycle.changes.size();
      deposit("CSB", NO_FILE, cycle.id);
    } else {
      undo(cycle, cycle.savepoint);
      cycle.savepoint = -1;
      deposit("CSU", NO_FILE, cycle.id);
    }
  }

  private void end(Cycle cycle) {
    boolean commits = random.nextInt(3) > 0;
    undo(cycle, commits ? cycle.changes.size() : 0);
    deposit(commits ? "CCM" : "CRB", NO_FILE, cycle.id);
    commit(cycle.changes);
    open.remove(cycle);
  }

  /** Each of these needs the file to itself. */
  private void restructure(Table table) {
    List.copyOf(open).forEach(this::end);
    List<List<String>> rows = new ArrayList<>(table.rows.values());
    int choice = random.nextInt(mayRestructure ? 3 : 4);
    if (choice > 0 && !mayRestructure) {
      return;
    }
    if (choice == 0) {
      rows.clear();
    } else if (choice == 1) {
      List<FileColumn> columns = new ArrayList<>(table.layout.columns());
      columns.add(column("EXTRA" + columns.size(), "NUMERIC", 7, 2));
      table.layout = new TableLayout(columns, table.layout.key());
      rows.replaceAll(row -> plus(row, "1.50"));
    }
    mayRestructure &= choice == 0;
    deposit(List.of("FCR", "DCG", "FRG").get(choice), table.file, 0);
    table.rows.clear();
    committed.keySet().removeIf(slot -> slot.table == table);
    for (int i = 0; i < rows.size(); i++) {
      table.rows.put(i + 1L, rows.get(i));
      committed.put(new Slot(table, i + 1), rows.get(i));
    }
    remember();
  }

  @Override
  protected void await(Table table, long recordNumber) {
    super.await(table, recordNumber);
    step(false);
    holder(new Slot(table, recordNumber)).ifPresent(this::end);
  }
}
