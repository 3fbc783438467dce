package io.zferry.warehouse;

import static io.zferry.warehouse.Samples.AMOUNT;
import static io.zferry.warehouse.Samples.ID;
import static io.zferry.warehouse.Samples.LEDGER;
import static io.zferry.warehouse.Samples.NOTE;
import static io.zferry.warehouse.Samples.column;
import static io.zferry.warehouse.Samples.entries;
import static io.zferry.warehouse.Samples.list;
import static io.zferry.warehouse.Samples.row;
import static io.zferry.warehouse.Samples.schema;
import static io.zferry.warehouse.Samples.target;
import static io.zferry.warehouse.WarehouseContract.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ErrorCode;
import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import io.zferry.options.DeleteLimit;
import io.zferry.run.manifest.Staging;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.ColumnValue;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.LoadedInput;
import io.zferry.run.table.Matching;
import io.zferry.run.table.Position;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every warehouse must do to keep a table: merges, overwrites, guards and wider columns. */
abstract class UpdateContract extends WarehouseContract {
  private static final ColumnSpec DAY = column("DAY", ColumnType.DATE);
  private static final TableSchema DAILY = schema(ID, DAY);
  static final Matching BY_ID = merging(false, false);
  static final Matching BY_DAY =
      new Matching(List.of("DAY"), List.of(), false, List.of(), false, DeleteLimit.DEFAULT);

  /** Starts a load that loses its warehouse after so many calls, as if it were killed. */
  abstract void cutOff(int calls, String key, LoadRequest load);

  /** The most calls that a load makes. */
  abstract int mostCalls();

  static Matching merging(boolean deleteMissing, boolean history) {
    return new Matching(
        List.of("ID"), List.of(), deleteMissing, List.of(), history, DeleteLimit.DEFAULT);
  }

  /** An input of these files. Its id stands for their names. */
  static LoadedInput input(long rejects, String... files) {
    SortedMap<String, String> byId = new TreeMap<>();
    Stream.of(files).forEach(name -> byId.put("id" + name, name));
    return new LoadedInput(Staging.digest(List.copyOf(byId.keySet())), byId, rejects);
  }

  static LoadRequest with(LoadRequest load, Matching matching, LoadedInput input) {
    return new LoadRequest(
        load.table(),
        load.schema(),
        load.files(),
        load.expected(),
        load.sizes(),
        load.options(),
        matching,
        input);
  }

  static String newKey() {
    return RunKey.random().text();
  }

  RowChanges update(LoadRequest load, Matching matching) {
    return warehouse().update(newKey(), List.of(with(load, matching, null))).get(0);
  }

  private RowChanges merge(Matching matching, TableSchema schema, List<List<Object>> rows) {
    return update(
        delivery(new TableTarget("t", Mode.MERGE, true, null, List.of()), schema, rows), matching);
  }

  private LoadRequest days(String table, List<List<Object>> rows) {
    return delivery(target(table, Mode.OVERWRITE), DAILY, rows);
  }

  private void append(LoadedInput input, int... ids) {
    load(newKey(), with(ledger("t", Mode.APPEND, ids), null, input));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void randomLoadsKillsAndRerunsEqualTheModel(int seed) {
    int rounds = Integer.getInteger("rounds", 1);
    for (int round = 0; round < rounds; round++) {
      new RandomLoads(this, seed + 2 * round).run(16);
    }
  }

  @Test
  void aMergeSeesAChangeInAListAndTakesNullForAValue() {
    TableSchema nested = schema(ID, NOTE, list("L", AMOUNT));
    List<Object> same = row(1, null, row(row((Object) null)));
    merge(BY_ID, nested, List.of(same, row(2, "", row()), row(3, "a", row(row("1.00")))));

    assertThat(
            merge(BY_ID, nested, List.of(same, row(2, null, row()), row(3, "a", row(row("1.01"))))))
        .isEqualTo(new RowChanges(0, 2, 1, 0));
    assertThat(json("SELECT * FROM t WHERE ID > 1 ORDER BY ID"))
        .containsExactly(
            "{\"ID\":2,\"NOTE\":null,\"L\":[]}",
            "{\"ID\":3,\"NOTE\":\"a\",\"L\":[{\"AMOUNT\":1.01}]}");
  }

  @Test
  void rowsAreMatchedByTheMembersOfStructs() {
    TableSchema nested =
        schema(Samples.struct("t", ID, NOTE), Samples.struct("B", ID, list("L", AMOUNT)));
    List<String> key = List.of("t.ID", "B.ID");
    Matching full =
        new Matching(
            key,
            List.of(),
            true,
            List.of(new ColumnValue(column("t.NOTE", ColumnType.TEXT), "D")),
            true,
            DeleteLimit.UNLIMITED);
    BiFunction<Integer, String, List<Object>> entry =
        (id, note) -> row(row(1, note), row(id, row()));
    merge(
        full,
        nested,
        List.of(
            entry.apply(1, "a"), entry.apply(2, "a"), entry.apply(3, "a"), entry.apply(4, "a")));

    assertThat(
            merge(
                full,
                nested,
                List.of(
                    entry.apply(1, "a"),
                    entry.apply(2, "b"),
                    entry.apply(3, "D"),
                    entry.apply(5, "a"))))
        .isEqualTo(new RowChanges(1, 1, 1, 2));
    assertThat(
            update(
                delivery(target("t", Mode.OVERWRITE), nested, List.of(entry.apply(6, "b"))),
                new Matching(
                    List.of("t.NOTE"), List.of(), false, List.of(), false, DeleteLimit.DEFAULT)))
        .isEqualTo(new RowChanges(1, 0, 0, 1));
    assertThat(ids("(SELECT B.ID FROM t)")).isEqualTo("1 5 6");
    assertThat(ids("(SELECT B.ID FROM t_history WHERE valid_to IS NOT NULL)")).isEqualTo("2 3 4");
  }

  @Test
  void aMergeRefusesKeysThatAreNullOrRepeatOnEitherSide() {
    load("a", ledger("t", Mode.CREATE, 1, 2, 2));

    assertRefused(() -> merge(BY_ID, LEDGER, entries(3, 3)), Kind.DATA, "ID is not a valid key");
    assertRefused(
        () -> merge(BY_ID, LEDGER, List.of(row(null, "1.00"))), Kind.DATA, "ID is not a valid key");
    assertRefused(
        () -> merge(BY_ID, LEDGER, entries(2, 3)), Kind.DATA, "several rows with one value of ID");
    assertThat(ids("t")).isEqualTo("1 2 2");
  }

  @Test
  void anExtractThatIsEmptyShortOrHasRejectsDeletesNothing() {
    Matching full = merging(true, false);
    merge(full, LEDGER, entries(IntStream.range(0, 100).toArray()));
    LoadRequest rejected =
        with(ledger("t", Mode.MERGE, IntStream.range(0, 99).toArray()), full, input(1, "a"));

    assertRefused(() -> merge(full, LEDGER, entries()), Kind.DATA, "delete 100 of the 100 rows");
    assertRefused(
        () -> merge(full, LEDGER, entries(IntStream.range(0, 49).toArray())),
        Kind.DATA,
        "--max-deletes 51");
    assertRefused(
        () -> warehouse().update("a", List.of(rejected)), Kind.DATA, "rejected 1 of the records");
    assertThat(merge(full, LEDGER, entries(IntStream.range(0, 50).toArray())))
        .isEqualTo(new RowChanges(0, 0, 50, 50));
  }

  @Test
  void aDeletingValueStaysText() {
    String odd = "D' OR '\\";
    Matching flagged =
        new Matching(
            List.of("ID"),
            List.of(),
            false,
            List.of(new ColumnValue(NOTE, odd)),
            false,
            DeleteLimit.DEFAULT);
    merge(flagged, schema(ID, NOTE), List.of(row(1, "D"), row(2, null), row(3, "x")));

    assertThat(merge(flagged, schema(ID, NOTE), List.of(row(3, odd), row(4, odd))))
        .isEqualTo(new RowChanges(0, 0, 0, 1));
    assertThat(ids("t")).isEqualTo("1 2");
  }

  @Test
  void historyStartsLateAndFollowsNewAndWiderColumns() {
    merge(BY_ID, schema(ID, column("N", ColumnType.INTEGER)), List.of(row(1, 5), row(2, 6)));
    merge(merging(false, true), schema(ID, column("N", ColumnType.INTEGER)), List.of(row(1, 5)));
    merge(
        merging(false, true),
        schema(ID, column("N", ColumnType.decimal(21, 2)), NOTE),
        List.of(row(1, "5.25", "new")));

    assertThat(
            delimited(
                    "SELECT ID, CAST(N * 100 AS INT64), NOTE, valid_to IS NULL FROM t_history ORDER BY ID, valid_from")
                .stream()
                .skip(1))
        .containsExactly("1,500,,false", "1,525,new,true", "2,600,,true");
    assertThat(
            ids(
                "(SELECT a.ID FROM t_history AS a JOIN t_history AS b ON a.valid_to = b.valid_from)"))
        .isEqualTo("1");
  }

  @Test
  void anOverwriteClearsItsDayInATableThatTheCorrectionLacks() {
    List<List<Object>> both = List.of(row(1, "2027-01-04"), row(2, "2027-01-05"));
    warehouse()
        .update(
            "a", List.of(with(days("t", both), BY_DAY, null), with(days("u", both), BY_DAY, null)));

    assertThat(
            warehouse()
                .update(
                    "b",
                    List.of(
                        with(days("t", List.of(row(3, "2027-01-05"))), BY_DAY, null),
                        with(days("u", List.of()), BY_DAY, null))))
        .containsExactly(new RowChanges(1, 0, 0, 1), new RowChanges(0, 0, 0, 1));
    assertRefused(
        () -> update(days("t", List.of(row(4, null))), BY_DAY), Kind.DATA, "DAY, which is NULL");
    assertThat(List.of(ids("t"), ids("u"))).containsExactly("1 3", "1");
  }

  @Test
  void theChildTableOfAMergeFollowsItsParent() {
    List<ColumnValue> closed = List.of(new ColumnValue(DAY, "1999-01-01"));
    Matching some =
        new Matching(List.of("ID"), List.of(), false, closed, false, DeleteLimit.DEFAULT);

    mergeFamily(
        some,
        List.of(row(1, "2027-01-04"), row(2, "2027-01-04"), row(3, "2027-01-04")),
        1,
        1,
        2,
        3);
    assertThat(mergeFamily(some, List.of(row(1, "2027-01-04"), row(2, "1999-01-01")), 1, 2))
        .isEqualTo(new RowChanges(0, 0, 1, 2));
    assertThat(List.of(ids("t"), ids("u"))).containsExactly("1 3", "1 3");
    mergeFamily(merging(true, false), List.of(row(1, "2027-01-04"), row(4, "2027-01-04")), 4);
    assertThat(List.of(ids("t"), ids("u"))).containsExactly("1 4", "4");
  }

  private RowChanges mergeFamily(Matching matching, List<List<Object>> parents, int... children) {
    return warehouse()
        .update(
            newKey(),
            List.of(
                with(delivery(target("t", Mode.MERGE), DAILY, parents), matching, null),
                with(ledger("u", Mode.OVERWRITE, children), matching, null)))
        .get(1);
  }

  @Test
  void anEmptyInputClearsTheDayOfItsConstantOnlyWhenAllowed() {
    update(days("t", List.of(row(1, "2027-01-04"), row(2, "2027-01-05"))), BY_DAY);
    Function<DeleteLimit, Matching> day =
        limit ->
            new Matching(
                List.of("DAY"),
                List.of(new ColumnValue(DAY, "2027-01-05")),
                false,
                List.of(),
                false,
                limit);

    assertThat(update(days("t", List.of()), BY_DAY)).isEqualTo(RowChanges.NONE);
    assertRefused(
        () -> update(days("t", List.of()), day.apply(DeleteLimit.DEFAULT)),
        Kind.DATA,
        "--max-deletes 1");
    assertThat(update(days("t", List.of()), day.apply(DeleteLimit.of("1"))))
        .isEqualTo(new RowChanges(0, 0, 0, 1));
    assertThat(ids("t")).isEqualTo("1");
  }

  @Test
  void anAppendIsRefusedForAnyOldFileUntilTheTableIsEmptied() {
    append(input(0, "a"), 1);

    assertThatThrownBy(() -> append(input(0, "a"), 1))
        .isInstanceOfSatisfying(
            ZferryException.class,
            refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.ALREADY_LOADED));
    assertThatThrownBy(() -> append(input(0, "a", "late"), 1, 2))
        .hasMessageStartingWith("The records of a were already loaded")
        .isInstanceOfSatisfying(
            ZferryException.class, refusal -> assertThat(refusal.code()).isNull());
    json("DELETE FROM t WHERE TRUE");
    append(input(0, "b"), 3);
    append(input(0, "a", "late"), 1, 2);
    assertThat(ids("t")).isEqualTo("1 2 3");
  }

  @Test
  void ofSeveralRunsThatAppendOneInputAtOnceOneSucceeds() {
    append(input(0, "a"), 1);
    List<CompletableFuture<Boolean>> runs =
        Stream.generate(
                () ->
                    CompletableFuture.runAsync(
                            () -> append(input(0, "b"), 2), task -> new Thread(task).start())
                        .handle((done, failed) -> failed == null))
            .limit(3)
            .toList();

    assertThat(runs.stream().map(CompletableFuture::join))
        .containsExactlyInAnyOrder(true, false, false);
    assertThat(ids("t")).isEqualTo("1 2");
  }

  @Test
  void aWiderNumberIsAcceptedAndSoIsTheOldCopybookAfterIt() {
    TableSchema wide =
        schema(
            column("ID", ColumnType.decimal(20, 0)), column("AMOUNT", ColumnType.decimal(15, 3)));
    load("a", ledger("t", Mode.CREATE, 1));
    load(
        "b",
        delivery(target("t", Mode.APPEND), wide, List.of(row("9".repeat(20), "123456789012.345"))));
    load("c", ledger("t", Mode.APPEND, 3));

    assertThat(ids("t")).isEqualTo("1 3 " + "9".repeat(20));
    assertThat(delimited("SELECT SUM(AMOUNT) FROM t")).endsWith("123456789014.845");
  }

  @Test
  void anyOtherChangeIsRefusedWithEveryColumnThatDiffers() {
    load("a", delivery(target("t", Mode.CREATE), schema(ID, AMOUNT, DAY), List.of()));
    TableSchema other =
        schema(column("ID", ColumnType.TEXT), column("AMOUNT", ColumnType.DOUBLE), NOTE);

    assertRefused(
        () -> warehouse().check(target("t", Mode.MERGE), other),
        Kind.SETUP,
        "Cannot merge into table t",
        "ID is ",
        "AMOUNT is ",
        "the data has no DAY",
        "the table has no NOTE",
        "ALTER TABLE",
        "--mode replace");
  }

  /** Loads one row into t, in any mode. */
  void loadOne(String key, Mode mode, int id) {
    LoadRequest load = ledger("t", mode, id);
    if (mode.matchesRows()) {
      warehouse().update(key, List.of(with(load, BY_ID, null)));
    } else {
      load(key, load);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"REPLACE", "APPEND", "MERGE", "OVERWRITE"})
  void aLoadEndsThePositionEachTime(Mode mode) {
    for (int id = 2; id <= 3; id++) {
      warehouse().merge("sync" + id, snapshot(0, ledger("t", Mode.REPLACE, 1)));
      assertThat(warehouse().position("t")).contains(new Position(1, "sync" + id, "at 0"));
      loadOne("load" + id, mode, id);
      assertThat(warehouse().position("t")).isEmpty();
    }
    assertRefused(
        () -> warehouse().merge("late", changes(1, true, LEDGER, List.of())),
        Kind.SERVICE,
        "Another run");
    assertThat(ids("t")).isEqualTo(mode == Mode.REPLACE ? "3" : "1 3");
  }

  @Test
  void aRefusedLoadLeavesThePosition() {
    warehouse().merge("a", snapshot(0, ledger("t", Mode.CREATE, 1)));
    assertRefused(
        () -> load("b", expecting(ledger("t", Mode.REPLACE, 2), entries(2, 3))),
        Kind.DATA,
        "row count");
    assertThatThrownBy(() -> update(ledger("t", Mode.MERGE, 2, 2), BY_ID))
        .hasMessageContaining("key");
    assertThat(warehouse().position("t")).contains(new Position(1, "a", "at 0"));
  }
}
