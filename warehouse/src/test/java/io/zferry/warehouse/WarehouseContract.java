package io.zferry.warehouse;

import static io.zferry.run.table.Changes.DELETE;
import static io.zferry.run.table.Changes.KEEP;
import static io.zferry.run.table.Changes.UPSERT;
import static io.zferry.run.table.TableTarget.Mode.APPEND;
import static io.zferry.run.table.TableTarget.Mode.CREATE;
import static io.zferry.run.table.TableTarget.Mode.REPLACE;
import static io.zferry.warehouse.Samples.AMOUNT;
import static io.zferry.warehouse.Samples.ID;
import static io.zferry.warehouse.Samples.LEDGER;
import static io.zferry.warehouse.Samples.NOTE;
import static io.zferry.warehouse.Samples.column;
import static io.zferry.warehouse.Samples.entries;
import static io.zferry.warehouse.Samples.list;
import static io.zferry.warehouse.Samples.row;
import static io.zferry.warehouse.Samples.schema;
import static io.zferry.warehouse.Samples.struct;
import static io.zferry.warehouse.Samples.target;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import io.zferry.layout.CodePage;
import io.zferry.options.DeleteLimit;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.Changes;
import io.zferry.run.table.FirstRow;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.MergeResult;
import io.zferry.run.table.Position;
import io.zferry.run.table.QueryValue;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.SerializationUtils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every warehouse must do. */
abstract class WarehouseContract {
  abstract Warehouse warehouse();

  /** Puts a file where the warehouse can read it, under a new name. */
  abstract String stored(byte[] file);

  LoadRequest delivery(TableTarget table, TableSchema schema, List<List<Object>> rows) {
    String file = stored(Samples.file(warehouse().format(), schema, rows));
    return new LoadRequest(table, schema, List.of(file), Samples.stats(schema, rows));
  }

  LoadRequest ledger(String table, Mode mode, int... ids) {
    return delivery(target(table, mode), LEDGER, entries(ids));
  }

  List<Long> load(String key, LoadRequest... deliveries) {
    return warehouse().load(key, List.of(deliveries));
  }

  List<String> printed(QueryPrinter.Format format, String sql) {
    StringBuilder text = new StringBuilder();
    QueryPrinter printer = new QueryPrinter(format, text);
    warehouse().query(sql, printer);
    printer.finish();
    return text.toString().lines().toList();
  }

  List<String> json(String sql) {
    return printed(QueryPrinter.Format.JSONL, sql);
  }

  List<String> delimited(String sql) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    warehouse()
        .query(
            sql,
            new DelimitedWriter(
                new DelimitedWriter.Style(
                    CodePage.UTF8, ',', DelimitedWriter.LineEnd.LF, true, false),
                text));
    return text.toString(UTF_8).lines().toList();
  }

  String ids(String table) {
    List<String> lines = delimited("SELECT ID FROM " + table + " ORDER BY 1");
    return String.join(" ", lines.subList(1, lines.size()));
  }

  static void assertRefused(ThrowingCallable call, Kind kind, String... words) {
    assertThatThrownBy(call)
        .hasMessageContainingAll(words)
        .isInstanceOfSatisfying(
            ZferryException.class, refusal -> assertThat(refusal.kind()).isEqualTo(kind));
  }

  static LoadRequest expecting(LoadRequest delivery, List<List<Object>> rows) {
    TableStats other = Samples.stats(delivery.schema(), rows);
    return new LoadRequest(delivery.table(), delivery.schema(), delivery.files(), other);
  }

  @Test
  void keepsEveryTypeExact() {
    TableSchema schema =
        schema(
            ID,
            column("WIDE", ColumnType.decimal(31, 0)),
            column("FINE", ColumnType.decimal(18, 10)),
            column("RATE", ColumnType.DOUBLE),
            column("SELECT", ColumnType.TEXT),
            column("RAW", ColumnType.BYTES),
            column("DAY", ColumnType.DATE),
            column("AT", ColumnType.TIMESTAMP),
            struct("口座", AMOUNT, list("LINES", NOTE, list("PARTS", ID))));
    String wide = "-" + "9".repeat(31);
    List<Object> account =
        row("-0.01", row(row("a", row(row(1), row((Object) null))), row("", row())));
    List<Object> full =
        row(
            Long.MIN_VALUE,
            wide,
            "0.0000000001",
            1.5,
            "é\"'",
            "AB",
            "0001-01-01",
            "9999-12-31T23:59:59.999999",
            account);
    List<Object> empty = row(2, null, null, null, null, null, null, null, null);

    assertThat(load("a", delivery(target("t", CREATE), schema, List.of(full, empty))))
        .containsExactly(2L);
    assertThat(json("SELECT * FROM t ORDER BY ID"))
        .containsExactly(
            """
            {"ID":-9223372036854775808,"WIDE":%s,"FINE":0.0000000001,"RATE":1.5,"SELECT":"é\\"'",\
            "RAW":"QUI=","DAY":"0001-01-01","AT":"9999-12-31T23:59:59.999999","口座":{"AMOUNT":-0.01,\
            "LINES":[{"NOTE":"a","PARTS":[{"ID":1},{"ID":null}]},{"NOTE":"","PARTS":[]}]}}"""
                .formatted(wide),
            """
            {"ID":2,"WIDE":null,"FINE":null,"RATE":null,"SELECT":null,"RAW":null,"DAY":null,\
            "AT":null,"口座":null}""");
  }

  @Test
  void aSelectionsValuesAreBoundAndStayExact() {
    load("a", ledger("t", CREATE, 1, 2));
    String names = warehouse() instanceof BigQueryWarehouse ? "@$1" : "$1()";
    String sql = "SELECT ID + :highest AS id, :money AS money, :note AS note FROM t ORDER BY 1";
    FirstRow row = new FirstRow();
    Map<String, QueryValue> values =
        Map.of(
            "highest",
            new QueryValue.Numeric("9007199254740992"),
            "money",
            new QueryValue.Numeric("0.01"),
            "note",
            new QueryValue.Text("' OR 1; --"));
    warehouse().select(new Selection(sql.replaceAll(":(\\w+)", names), List.of(), values), row);
    assertThat(row.text(0)).contains("9007199254740993");
    assertThat(row.text(1).map(BigDecimal::new).orElseThrow()).isEqualByComparingTo("0.01");
    assertThat(row.text(2)).contains("' OR 1; --");
  }

  @Test
  void emptyInputGivesAnEmptyTableThatCreateMayFill() {
    assertThat(load("a", ledger("t", CREATE))).containsExactly(0L);
    assertThat(delimited("SELECT * FROM t")).containsExactly("ID,AMOUNT");

    load("b", ledger("t", CREATE, 1));
    assertThat(ids("t")).isEqualTo("1");
    load("c", ledger("t", REPLACE));
    assertThat(ids("t")).isEmpty();
  }

  @Test
  void createRefusesATableWithRows() {
    load("a", ledger("t", CREATE, 1));

    assertRefused(() -> warehouse().check(target("t", CREATE), LEDGER), Kind.SETUP, "has rows");
    assertRefused(() -> load("b", ledger("t", CREATE, 2)), Kind.SETUP, "--mode replace");
    assertThat(ids("t")).isEqualTo("1");
  }

  @Test
  void appendCountsItsOwnRowsAndReplaceDropsTheOld() {
    load("a", ledger("t", APPEND, 1, 2));
    assertThat(load("b", ledger("t", APPEND, 3))).containsExactly(1L);
    assertThat(ids("t")).isEqualTo("1 2 3");

    assertThat(load("c", ledger("t", REPLACE, 4, 5))).containsExactly(2L);
    assertThat(ids("t")).isEqualTo("4 5");
  }

  @ParameterizedTest
  @EnumSource(names = {"CREATE", "REPLACE", "APPEND"})
  void aRepeatWithOtherFileNamesChangesNothing(Mode mode) {
    load("a", ledger("t", mode, 1, 2));
    load("b", ledger("t", APPEND, 3));

    assertThat(load("a", ledger("t", mode, 1, 2))).containsExactly(2L);
    assertThat(ids("t")).isEqualTo("1 2 3");
  }

  @ParameterizedTest
  @EnumSource(names = {"CREATE", "REPLACE", "APPEND"})
  void copiesOfOneRunAtOnceLoadItOnce(Mode mode) {
    List<CompletableFuture<List<Long>>> copies = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Warehouse copy = SerializationUtils.clone(warehouse());
      List<LoadRequest> deliveries = List.of(ledger("t", mode, 1, 2));
      copies.add(
          CompletableFuture.supplyAsync(
              () -> copy.load("a", deliveries), task -> new Thread(task).start()));
    }

    assertThat(copies).allSatisfy(copy -> assertThat(copy.join()).containsExactly(2L));
    assertThat(ids("t")).isEqualTo("1 2");
  }

  @Test
  void oneTableThatDoesNotReconcileStopsAllAndLeavesTheKeyUsable() {
    load("a", ledger("t", CREATE, 1), ledger("u", CREATE, 1));
    LoadRequest missingRow = expecting(ledger("u", APPEND, 2), entries(2, 0));

    assertRefused(
        () -> load("b", ledger("t", REPLACE, 2), missingRow),
        Kind.DATA,
        "row count is 2 as decoded, but 1");
    assertThat(List.of(ids("t"), ids("u"))).containsExactly("1", "1");

    load("b", ledger("t", REPLACE, 2), ledger("u", APPEND, 2));
    assertThat(List.of(ids("t"), ids("u"))).containsExactly("2", "1 2");
  }

  @Test
  void refusesTwoDeliveriesToOneTable() {
    assertRefused(
        () -> load("a", ledger("t", APPEND, 1), ledger("t", APPEND, 2)), Kind.SETUP, "twice");
  }

  @Test
  void appendRefusesOtherColumnsAndTypes() {
    load("a", delivery(target("t", CREATE), schema(ID, list("L", AMOUNT)), List.of()));
    Consumer<TableSchema> check = schema -> warehouse().check(target("t", APPEND), schema);

    assertRefused(() -> check.accept(schema(ID)), Kind.SETUP, "the data has no L");
    assertRefused(() -> check.accept(schema(ID, struct("L", AMOUNT))), Kind.SETUP, "L is ");
    assertRefused(
        () -> check.accept(schema(ID, list("L", column("AMOUNT", ColumnType.TEXT)))),
        Kind.SETUP,
        "L.AMOUNT is ");
    assertRefused(
        () -> check.accept(schema(ID, list("L", AMOUNT, NOTE))),
        Kind.SETUP,
        "lacks L.NOTE",
        "--add-columns");
  }

  @Test
  void appendMatchesColumnsByNameAndAddsThemWhenAsked() {
    TableSchema before = schema(ID, list("L", ID, AMOUNT));
    TableSchema after = schema(NOTE, list("L", AMOUNT, NOTE, ID), ID);
    load("a", delivery(target("t", CREATE), before, List.of(row(1, row(row(7, "0.25"))))));

    TableTarget growing = new TableTarget("t", APPEND, true, null, List.of());
    load("b", delivery(growing, after, List.of(row("x", row(row("0.75", "y", 8)), 2))));

    assertThat(json("SELECT ID, NOTE, L FROM t ORDER BY ID"))
        .satisfiesExactly(
            old -> assertThat(old).contains("1,\"NOTE\":null", "\"ID\":7", "\"AMOUNT\":0.25"),
            added -> assertThat(added).contains("2,\"NOTE\":\"x\"", "\"ID\":8", "\"NOTE\":\"y\""));
  }

  @Test
  void replaceTakesAChangedSchema() {
    load("a", ledger("t", CREATE, 1));
    TableSchema changed = schema(column("ID", ColumnType.TEXT), NOTE);

    load("b", delivery(target("t", REPLACE), changed, List.of(row("x", "y"))));

    assertThat(json("SELECT * FROM t")).containsExactly("{\"ID\":\"x\",\"NOTE\":\"y\"}");
  }

  @Test
  void aMistakeInSqlIsTheUsersToMend() {
    load("a", ledger("t", CREATE, 1));

    assertRefused(() -> json("SELECT NOSUCH FROM t"), Kind.SETUP, "NOSUCH");
  }

  @Test
  void aStatementChangesRowsAndPrintsNothing() {
    load("a", ledger("t", CREATE, 1, 2));

    assertThat(printed(QueryPrinter.Format.TABLE, "DELETE FROM t WHERE ID = 1")).isEmpty();
    assertThat(ids("t")).isEqualTo("2");
  }

  Changes snapshot(long after, LoadRequest rows) {
    return new Changes(rows, List.of("ID"), false, null, after, "at " + after);
  }

  Changes changes(long after, boolean dropsOthers, TableSchema columns, List<List<Object>> rows) {
    LoadRequest staged = delivery(target("t", Mode.APPEND), Changes.schema(columns), rows);
    String version = columns.equals(LEDGER) ? "AMOUNT" : null;
    return new Changes(staged, List.of("ID"), dropsOthers, version, after, "it's;\n\\" + after);
  }

  @Test
  void aMergeAppliesTheLastChangeOfEachKeyOnceAndMovesThePosition() {
    assertThat(warehouse().position("t")).isEmpty();
    warehouse().merge("a", snapshot(0, ledger("t", Mode.CREATE, 1, 2, 3)));
    Changes changes =
        changes(
            1,
            false,
            LEDGER,
            List.of(
                row(1, "9.99", UPSERT, 2),
                row(1, null, DELETE, 1),
                row(2, "5.55", UPSERT, 3),
                row(2, null, DELETE, 4),
                row(4, "4.44", UPSERT, 5),
                row(5, null, DELETE, 6)));
    assertThat(warehouse().merge("b", changes).changes()).isEqualTo(new RowChanges(1, 1, 0, 1));
    assertThat(warehouse().merge("b", changes)).isEqualTo(MergeResult.MADE_EARLIER);
    assertThat(delimited("SELECT * FROM t ORDER BY 1"))
        .containsExactly("ID,AMOUNT", "1,9.99", "3,1.25", "4,4.44");
    assertThat(warehouse().position("t")).contains(new Position(2, "b", "it's;\n\\1"));
    assertThatThrownBy(() -> warehouse().merge("c", changes)).hasMessageContaining("Another run");
  }

  @Test
  void aMergeKeepsOnlyTheKeysThatItNamesAndStopsAtAStaleVersion() {
    warehouse().merge("a", snapshot(0, ledger("t", Mode.CREATE, 1, 2, 3)));
    List<List<Object>> stale =
        List.of(row(1, "1.25", KEEP, 0), row(2, "7.77", KEEP, 0), row(9, "6.66", KEEP, 0));
    assertThat(warehouse().merge("b", changes(1, true, LEDGER, stale)).stale()).contains("6.66");
    assertThat(ids("t")).isEqualTo("1 2 3");
    assertThat(warehouse().merge("b", changes(1, true, LEDGER, stale.subList(0, 1))).changes())
        .isEqualTo(new RowChanges(0, 0, 0, 2));
    assertThat(json("SELECT * FROM t")).containsExactly("{\"ID\":1,\"AMOUNT\":1.25}");
  }

  @Test
  void aKeyThatIsNullOrRepeatedMovesNeitherRowsNorPosition() {
    warehouse().merge("a", snapshot(0, ledger("t", Mode.CREATE, 1)));
    for (Changes unsound :
        List.of(
            snapshot(1, ledger("t", Mode.REPLACE, 2, 2)),
            changes(1, true, LEDGER, List.of(row(null, "1.25", UPSERT, 1))),
            changes(
                1, true, LEDGER, List.of(row(2, "1.25", UPSERT, 1), row(2, "1.26", UPSERT, 1))))) {
      assertThatThrownBy(() -> warehouse().merge("b", unsound))
          .hasMessageContaining("is not a valid key");
    }
    assertThat(ids("t")).isEqualTo("1");
    assertThat(warehouse().position("t").map(Position::runKey)).isEqualTo(Optional.of("a"));
  }

  @Test
  void aMergeAddsAndWidensColumnsButOnlyASnapshotChangesTheirKind() {
    warehouse().merge("a", changes(0, false, LEDGER, List.of(row(1, "1.25", UPSERT, 1))));
    warehouse().merge("b", changes(1, false, schema(ID, NOTE), List.of(row(1, "new", UPSERT, 1))));
    assertThat(json("SELECT * FROM t"))
        .containsExactly("{\"ID\":1,\"AMOUNT\":1.25,\"NOTE\":\"new\"}");
    TableSchema wider = schema(ID, column("AMOUNT", ColumnType.decimal(15, 3)));
    warehouse()
        .merge("c", changes(2, false, wider, List.of(row(1, "123456789012.345", UPSERT, 1))));
    assertThat(json("SELECT AMOUNT FROM t")).containsExactly("{\"AMOUNT\":123456789012.345}");
    TableSchema retyped = schema(ID, column("AMOUNT", ColumnType.BOOLEAN));
    assertThatThrownBy(() -> warehouse().merge("d", changes(3, false, retyped, List.of())))
        .hasMessageContaining("Cannot merge into table");
    warehouse()
        .merge("d", snapshot(3, delivery(target("t", Mode.REPLACE), retyped, List.of(row(7, 1)))));
    assertThat(json("SELECT * FROM t")).containsExactly("{\"ID\":7,\"AMOUNT\":true}");
    assertThat(warehouse().position("t")).contains(new Position(4, "d", "at 3"));
  }

  @Test
  void aMergeThatDeletesMoreThanItsLimitChangesNothing() {
    warehouse().merge("a", snapshot(0, ledger("t", Mode.CREATE, 1, 2, 3)));
    LoadRequest rows = changes(1, true, LEDGER, List.of(row(1, "1.25", UPSERT, 0))).rows();
    Function<String, MergeResult> limited =
        limit ->
            warehouse()
                .merge(
                    "b",
                    new Changes(rows, List.of("ID"), true, null, 1, "", DeleteLimit.of(limit)));

    assertThatThrownBy(() -> limited.apply("1"))
        .hasMessageContaining("would delete 2 of the 3 rows");
    assertThat(ids("t")).isEqualTo("1 2 3");
    assertThat(limited.apply("67%").changes()).isEqualTo(new RowChanges(0, 0, 1, 2));
  }
}
