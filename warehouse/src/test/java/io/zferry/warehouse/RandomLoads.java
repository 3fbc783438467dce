package io.zferry.warehouse;

import static io.zferry.warehouse.Samples.ID;
import static io.zferry.warehouse.Samples.NOTE;
import static io.zferry.warehouse.Samples.column;
import static io.zferry.warehouse.Samples.row;
import static io.zferry.warehouse.Samples.schema;
import static io.zferry.warehouse.Samples.target;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import io.zferry.options.DeleteLimit;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.ColumnValue;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.LoadedInput;
import io.zferry.run.table.Matching;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import io.zferry.warehouse.TableModel.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** A seeded sequence of loads into one table. Some are killed, and some are run again. */
final class RandomLoads {
  private final UpdateContract test;
  private final Random random;
  private final String table;

  /** With a history the keys must stay unique, so such a table gets only merges and replaces. */
  private final boolean history;

  private final TableModel model = new TableModel();
  private final List<Load> earlier = new ArrayList<>();
  private final List<List<Row>> files = new ArrayList<>();

  private record Load(
      Mode mode, Matching matching, LoadedInput input, List<Row> rows, int digits) {}

  RandomLoads(UpdateContract test, int seed) {
    this.test = test;
    random = new Random(seed * 7919L);
    table = "seed" + seed;
    history = seed % 2 == 0;
  }

  void run(int steps) {
    check(new Load(Mode.MERGE, merging(), UpdateContract.input(0), List.of(), 5), false);
    for (int step = 0; step < steps; step++) {
      Load load =
          step > 0 && random.nextInt(4) == 0 ? earlier.get(random.nextInt(earlier.size())) : next();
      earlier.add(load);
      check(load, random.nextBoolean());
    }
  }

  private Load next() {
    int digits = 5 + random.nextInt(3) * 10;
    int choice = random.nextInt(history ? 5 : 11);
    if (choice >= 8) {
      files.add(rows(100 + 10 * files.size(), 2));
      int[] some =
          IntStream.of(files.size() - 1, random.nextInt(files.size()))
              .limit(1 + random.nextInt(2))
              .distinct()
              .toArray();
      return new Load(
          Mode.APPEND,
          null,
          UpdateContract.input(
              0, IntStream.of(some).mapToObj(file -> "file" + file).toArray(String[]::new)),
          IntStream.of(some).boxed().flatMap(file -> files.get(file).stream()).toList(),
          digits);
    }
    LoadedInput input = UpdateContract.input(0, "input" + earlier.size());
    List<Row> rows = rows(0, 0);
    if (choice == 0) {
      return new Load(Mode.REPLACE, null, input, rows, digits);
    } else if (!rows.isEmpty() && random.nextInt(6) == 0) {
      rows.add(rows.get(0));
    }
    return choice < 5
        ? new Load(Mode.MERGE, merging(), input, rows, digits)
        : new Load(Mode.OVERWRITE, UpdateContract.BY_DAY, input, rows, digits);
  }

  private Matching merging() {
    return new Matching(
        List.of("ID"),
        List.of(),
        random.nextBoolean(),
        random.nextBoolean() ? List.of(new ColumnValue(NOTE, "D")) : List.of(),
        history,
        random.nextBoolean() ? DeleteLimit.DEFAULT : DeleteLimit.UNLIMITED);
  }

  /** Few keys and values, so that rows often match and are often equal. */
  private List<Row> rows(int firstId, int least) {
    List<Row> rows = new ArrayList<>();
    random
        .ints(firstId, firstId + 7)
        .distinct()
        .limit(least + random.nextInt(6))
        .boxed()
        .toList()
        .forEach(
            id ->
                rows.add(
                    new Row(
                        id,
                        "2027-01-0" + (1 + (id + random.nextInt(6) / 5) % 3),
                        random.nextInt(3) / 2 - 1,
                        random.nextInt(4) == 0 ? "D" : null)));
    return rows;
  }

  private void check(Load load, boolean kills) {
    String what = table + ", " + load + " after " + model.rows;
    List<String> before = model.lines();
    Optional<RowChanges> expected = model.apply(load.mode, load.matching, load.input, load.rows);
    String key = UpdateContract.newKey();
    if (kills) {
      test.cutOff(random.nextInt(test.mostCalls()), key, request(load));
      List<String> found = lines();
      assertThat(found).as("killed: " + what).isIn(before, model.lines());
      // A runner repeats a step with the same key, and a user runs the command with a new one.
      Optional<RowChanges> made =
          perform(random.nextBoolean() ? key : UpdateContract.newKey(), load);
      if (!before.equals(model.lines()) && found.equals(before)) {
        assertThat(made).as("rerun: " + what).isEqualTo(expected);
      }
    } else {
      assertThat(perform(key, load)).as(what).isEqualTo(expected);
    }
    assertThat(lines()).as(what).isEqualTo(model.lines());
  }

  private Optional<RowChanges> perform(String key, Load load) {
    try {
      return Optional.of(
          load.mode.matchesRows()
              ? test.warehouse().update(key, List.of(request(load))).get(0)
              : new RowChanges(test.load(key, request(load)).get(0), 0, 0, 0));
    } catch (ZferryException refused) {
      assertThat(refused.kind()).as(refused.getMessage()).isEqualTo(Kind.DATA);
      return Optional.empty();
    }
  }

  private LoadRequest request(Load load) {
    TableSchema columns =
        schema(
            ID,
            column("DAY", ColumnType.DATE),
            column("AMOUNT", ColumnType.decimal(load.digits, 2)),
            NOTE);
    List<List<Object>> rows =
        load.rows.stream()
            .map(
                each ->
                    row(each.id(), each.day(), BigDecimal.valueOf(each.cents(), 2), each.note()))
            .toList();
    return UpdateContract.with(
        test.delivery(target(table, load.mode), columns, rows), load.matching, load.input);
  }

  private List<String> lines() {
    String select = "SELECT ID, DAY, CAST(AMOUNT * 100 AS INT64), NOTE, ";
    String versions =
        " UNION ALL "
            + select
            + "IF(valid_to IS NULL, 'current', 'ended') FROM "
            + table
            + "_history";
    return test.delimited(select + "'row' FROM " + table + (history ? versions : "")).stream()
        .skip(1)
        .sorted()
        .toList();
  }
}
