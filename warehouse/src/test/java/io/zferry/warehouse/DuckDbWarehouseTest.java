package io.zferry.warehouse;

import static io.zferry.run.table.TableTarget.Mode.APPEND;
import static io.zferry.run.table.TableTarget.Mode.CREATE;
import static io.zferry.run.table.TableTarget.Mode.REPLACE;
import static io.zferry.warehouse.Samples.AMOUNT;
import static io.zferry.warehouse.Samples.LEDGER;
import static io.zferry.warehouse.Samples.column;
import static io.zferry.warehouse.Samples.entries;
import static io.zferry.warehouse.Samples.row;
import static io.zferry.warehouse.Samples.schema;
import static io.zferry.warehouse.Samples.struct;
import static io.zferry.warehouse.Samples.target;
import static io.zferry.warehouse.WarehouseContract.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import io.zferry.run.table.Changes;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbWarehouseTest extends UpdateContract {
  @TempDir Path folder;

  private Path file() {
    return folder.resolve("it's; a=b.duckdb");
  }

  @Override
  Warehouse warehouse() {
    return new DuckDbWarehouse(file().toString());
  }

  @Override
  void cutOff(int calls, String key, LoadRequest load) {
    AtomicInteger left = new AtomicInteger(calls);
    try (Connection real = DuckDbSession.connect()) {
      InvocationHandler failing =
          (proxy, method, arguments) -> {
            if (method.getName().endsWith("Statement") && left.getAndDecrement() <= 0) {
              throw new SQLException("killed");
            }
            return method.invoke(real, arguments);
          };
      Connection connection =
          (Connection)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(), new Class<?>[] {Connection.class}, failing);
      try (DuckDbSession session =
          DuckDbSession.open(connection, file(), DuckDbSession.Access.WRITE)) {
        session.memory().limit(load.schema().columnCount());
        if (load.table().mode().matchesRows()) {
          new DuckDbUpdate(session, "file").run(new RunKey(key), List.of(load));
        } else {
          new DuckDbLoad(new RunKey(key), List.of(load)).run(session);
        }
      }
    } catch (SQLException | ZferryException stopped) {
      assertThat(left.get() < 0 || stopped instanceof ZferryException)
          .as(stopped.getMessage())
          .isTrue();
    }
  }

  @Override
  int mostCalls() {
    return 45;
  }

  @Override
  String stored(byte[] bytes) {
    try {
      Path parts = Files.createDirectories(folder.resolve("ID=9").resolve("[a]'s"));
      return Files.write(parts.resolve(UUID.randomUUID() + ".parquet"), bytes).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void keepsTheOrderOfFilesAndRows() {
    int[] ids = new Random(1).ints(150_000).toArray();
    List<String> files = new ArrayList<>();
    for (int first = 0; first < ids.length; first += 30_000) {
      files.addAll(ledger("t", CREATE, Arrays.copyOfRange(ids, first, first + 30_000)).files());
    }
    load(
        "a",
        new LoadRequest(target("t", CREATE), LEDGER, files, Samples.stats(LEDGER, entries(ids))));

    assertThat(json("SELECT ID FROM t"))
        .isEqualTo(IntStream.of(ids).mapToObj(id -> "{\"ID\":" + id + "}").toList());
  }

  @Test
  void aWideTableGoesInPortionsThatKeepTheOrderAndCommitTogether() throws SQLException {
    TableSchema schema =
        new TableSchema(
            IntStream.range(0, 30).mapToObj(i -> column("C" + i, ColumnType.INTEGER)).toList());
    List<List<Object>> rows =
        IntStream.of(5, 3, 9, 1, 7).mapToObj(id -> Collections.<Object>nCopies(30, id)).toList();
    List<String> files =
        rows.stream()
            .map(row -> delivery(target("t", CREATE), schema, List.of(row)).files().get(0))
            .toList();
    LoadRequest load =
        new LoadRequest(target("t", CREATE), schema, files, Samples.stats(schema, rows));
    DuckDbTable table = new DuckDbTable(load.table(), schema);
    try (DuckDbSession session = DuckDbSession.open(file(), DuckDbSession.Access.WRITE)) {
      session.memory().limit(30);
      String settings = "SELECT current_setting('threads'), current_setting('memory_limit')";
      List<List<String>> before = session.rows(settings);
      table.prepare(session);
      session.execute("BEGIN");
      DuckDbImport.run(session, table, load, table.sql(), 1);
      assertThat(session.rows("SELECT C29 FROM t"))
          .flatMap(row -> row)
          .containsExactly("5", "3", "9", "1", "7");
      assertThat(session.rows(settings)).isEqualTo(before);
      session.execute("ROLLBACK");
      assertThat(session.number("SELECT count(*) FROM t")).isZero();
    }
  }

  @Test
  void aWrongCentInAGroupIsRefusedAndLeavesNoFile() {
    TableSchema schema = schema(struct("G", AMOUNT));
    LoadRequest delivery = delivery(target("t", CREATE), schema, List.of(row(row("1.25"))));

    assertRefused(
        () -> load("a", expecting(delivery, List.of(row(row("1.26"))))),
        Kind.DATA,
        "total of G.AMOUNT is 1.26 as decoded, but 1.25");
    assertThat(folder.toFile().list()).containsExactly("ID=9");
  }

  @Test
  void aWrongCentInAListOfListsIsRefused() {
    TableSchema schema =
        schema(Samples.list("L", Samples.ID, struct("G", Samples.list("M", AMOUNT))));
    Function<String, List<List<Object>>> rows =
        last -> List.of(row(List.of()), row(List.of(row(7, row(List.of(row("1.25"), row(last)))))));
    LoadRequest delivery = delivery(target("t", APPEND), schema, rows.apply("0.01"));

    assertThat(load("a", delivery)).containsExactly(2L);
    assertRefused(
        () -> load("b", expecting(delivery, rows.apply("0.02"))),
        Kind.DATA,
        "total of L.G.M.AMOUNT is 1.27 as decoded, but 1.26");
  }

  @Test
  void reconcilesTotalsBeyond38Digits() {
    TableSchema schema = schema(column("N", ColumnType.decimal(38, 2)));
    List<Object> most = row("9".repeat(36) + ".99");
    List<List<Object>> rows = List.of(most, most, most, row("-0.07"), row("0.00"));

    assertThat(load("a", delivery(target("t", CREATE), schema, rows))).containsExactly(5L);
  }

  @Test
  void reconcilesLongDecimalsWhoseSumNoDecimalHolds() {
    TableSchema schema = schema(column("N", ColumnType.decimal(33, 2)));
    List<List<Object>> rows = Collections.nCopies(200_001, row("9".repeat(31) + ".99"));

    assertThat(load("a", delivery(target("t", CREATE), schema, rows))).containsExactly(200_001L);
  }

  @Test
  void appendsAfterDeletionsAndBesideAColumnNamedRowid() {
    TableSchema schema = schema(column("ROWID", ColumnType.INTEGER));
    load("a", ledger("t", CREATE, 1, 2, 3), delivery(target("u", CREATE), schema, List.of(row(9))));
    json("DELETE FROM t WHERE ID <> 2");

    assertThat(
            load(
                "b",
                ledger("t", APPEND, 4),
                delivery(target("u", APPEND), schema, List.of(row(5)))))
        .containsExactly(1L, 1L);
  }

  /** DuckDB keeps eight bytes for each row near a deleted one, which passes two cores' limit. */
  @Test
  void changesAllOverALargeTableAreMerged() {
    warehouse().merge("a", snapshot(0, ledger("t", CREATE, 0)));
    json("INSERT INTO t SELECT i, 1.25 FROM range(1, 70000000) r(i)");
    List<List<Object>> rows =
        IntStream.range(0, 35_000).mapToObj(i -> row(2000 * i, "2.25", Changes.UPSERT, 1)).toList();

    warehouse().merge("b", changes(1, false, LEDGER, rows));

    assertThat(delimited("SELECT count(*) n, sum(AMOUNT) s FROM t"))
        .containsExactly("n,s", "70000000,87535000.00");
  }

  @Test
  void aRowWithNoKeyIsAmongThoseThatTheSourceLacks() {
    warehouse().merge("a", snapshot(0, ledger("t", CREATE, 1)));
    json("INSERT INTO t VALUES (NULL, 9.99)");

    warehouse().merge("b", changes(1, true, LEDGER, List.of(row(1, "1.25", Changes.KEEP, 0))));

    assertThat(delimited("FROM t")).containsExactly("ID,AMOUNT", "1,1.25");
  }

  @Test
  void descriptionsBecomeCommentsAndNamesStayText() {
    load("a", ledger("sales.x\"; DROP", CREATE, 1));

    assertThat(json("SELECT table_name t, comment c FROM duckdb_columns WHERE schema_name='sales'"))
        .contains("{\"t\":\"x\\\"; DROP\",\"c\":\"AMOUNT's picture\"}");
  }

  @Test
  void aVeryWideTableHasItsDescriptionsInItsOwnComment() {
    TableSchema wide =
        new TableSchema(
            IntStream.rangeClosed(0, 1000)
                .mapToObj(i -> column("C" + i, ColumnType.TEXT))
                .toList());
    load("a", delivery(target("t", CREATE), wide, List.of()));

    assertThat(json("SELECT comment FROM duckdb_tables WHERE table_name = 't'").get(0))
        .contains("C1000: C1000's picture");
  }

  @Test
  void neitherCheckNorQueryCreatesTheFile() {
    warehouse().check(target("t", CREATE), LEDGER);

    assertThat(json("SELECT 1 AS one")).containsExactly("{\"one\":1}");
    assertRefused(() -> json("FROM t"), Kind.SETUP, "There is no warehouse");
    assertRefused(() -> json("CREATE TABLE t (i INT)"), Kind.SETUP, "There is no warehouse");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anErrorAfterTheFirstRowsIsNotTakenForTheEnd() {
    String sql = "SELECT if(i < 400000, i, error('late')) FROM range(400001) t(i)";

    assertRefused(() -> delimited(sql), Kind.SETUP, "late");
  }

  @Test
  void answersWhatNoTableCouldHold() {
    load("a", ledger("t", CREATE, 1));

    assertThat(json("SHOW TABLES")).containsExactly("{\"name\":\"t\"}");
    assertThat(json("SELECT (1, 'a') AS r")).containsExactly("{\"r\":[1,\"a\"]}");
    assertThat(json("SELECT 1; SELECT 2 AS n")).containsExactly("{\"n\":2}");
  }

  @Test
  void fetchesNoExtensions() {
    assertThat(
            json("SELECT DISTINCT value FROM duckdb_settings() WHERE name LIKE 'auto%_known_e%'"))
        .containsExactly("{\"value\":\"false\"}");
  }

  @Test
  void leavesAFileThatIsNoDatabaseAlone() throws IOException {
    Files.writeString(file(), "precious\n".repeat(2000));

    assertRefused(() -> load("a", ledger("t", REPLACE, 1)), Kind.SETUP, "not a DuckDB database");
    assertThat(file()).hasSize(18_000);
  }

  @Test
  void refusesWhatItCannotHonour() {
    TableTarget clustered = new TableTarget("t", CREATE, false, null, List.of("ID"));
    Warehouse lost = new DuckDbWarehouse(folder.resolve("no/w.duckdb").toString());
    load("a", ledger("t", CREATE, 1));
    json("CREATE VIEW v AS FROM t");

    assertRefused(() -> warehouse().check(clustered, LEDGER), Kind.SETUP, "bigquery");
    assertRefused(() -> warehouse().check(target("V", REPLACE), LEDGER), Kind.SETUP, "a view");
    assertRefused(() -> warehouse().check(target("a.b.c", CREATE), LEDGER), Kind.SETUP, "a.b.c");
    assertRefused(() -> lost.check(target("t", CREATE), LEDGER), Kind.SETUP, "no folder");
  }

  @Test
  void timestampsDoNotMoveWithTheMachinesZone() {
    TimeZone zone = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    try {
      for (String time : List.of("2024-03-10T02:30:00", "1582-10-10T00:00:00.5")) {
        assertThat(json("SELECT t, [{'t': t}] AS l FROM (SELECT TIMESTAMP '" + time + "' AS t);"))
            .containsExactly("{\"t\":\"%s\",\"l\":[{\"t\":\"%s\"}]}".formatted(time, time));
      }
    } finally {
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void namesTheProcessThatHoldsTheFile() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Process holder =
        new ProcessBuilder(java, "-cp", classes, Holder.class.getName(), file().toString()).start();
    try {
      assertThat(holder.getInputStream().read()).isEqualTo('!');
      assertRefused(
          () -> load("a", ledger("t", CREATE, 1)), Kind.SERVICE, "in use", "PID " + holder.pid());
    } finally {
      holder.destroyForcibly().waitFor();
    }
    assertThat(load("a", ledger("t", CREATE, 1))).containsExactly(1L);
  }

  /** Keeps a warehouse open until it is killed. */
  static final class Holder {
    public static void main(String[] arguments) throws IOException, SQLException {
      try (DuckDbSession session =
          DuckDbSession.open(Path.of(arguments[0]), DuckDbSession.Access.WRITE)) {
        session.execute("BEGIN; CREATE TABLE t AS SELECT 1");
        System.out.println('!');
        System.in.read();
      }
    }
  }
}
