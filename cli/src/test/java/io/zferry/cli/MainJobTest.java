package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats.ColumnStats;
import io.zferry.run.stats.TableStats.Profile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands of the main job, as a user calls them. */
class MainJobTest {
  private static final String EXAMPLE = "../examples/orders";
  private static final String STOCK = "01 R. 05 SKU PIC X(2). 05 PRICE PIC S9V99 COMP-3.";

  @TempDir Path folder;

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private String data(String name, String hex) throws IOException {
    return Files.write(folder.resolve(name), HexFormat.of().parseHex(hex.replace(" ", "")))
        .toString();
  }

  private String copybook(String entries) throws IOException {
    return "--copybook="
        + Files.writeString(folder.resolve("r.cpy"), entries.replace(". ", ".\n").indent(7));
  }

  private Ran inWarehouse(String... args) {
    return Ran.of(
        Stream.concat(Stream.of(args), Stream.of("--warehouse", path("w.duckdb")))
            .toArray(String[]::new));
  }

  private String query(String sql) {
    return inWarehouse("query", sql, "--format", "csv")
        .done()
        .lines()
        .skip(1)
        .collect(Collectors.joining(";"));
  }

  private List<String> files(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private RunStats stats(String stem) throws IOException {
    return StoredFiles.required(RunStats.class, folder.resolve(stem + ".stats.json").toString());
  }

  @Test
  void loadsTheExampleAndReconcilesIt() throws IOException {
    Ran load =
        inWarehouse(
            "load",
            EXAMPLE + ".dat",
            "--copybook",
            EXAMPLE + ".cpy",
            "--options",
            EXAMPLE + ".yaml",
            "--split-size",
            "5000");
    assertThat(load.done())
        .contains("Read 200 records", "Loaded 200 rows into orders", "total of AMOUNT: 165092.66");
    assertThat(load.err()).contains("fixed records of 110 bytes");
    assertThat(
            query("select count(*), sum(AMOUNT), min(ORDERED_ON), max(CUSTOMER.CITY) from orders"))
        .isEqualTo("200,165092.66,2026-03-02,Winnipeg");
    CRC32C crc = new CRC32C();
    crc.update(Files.readAllBytes(Path.of(EXAMPLE + ".dat")));
    assertThat(stats("orders").inputs())
        .containsExactly(
            new RunStats.Input(
                EXAMPLE + ".dat", "fixed", 22_000, 200, "%08x".formatted(crc.getValue())));
    assertThat(files("")).containsExactly("orders.stats.json", "w.duckdb");
  }

  @Test
  void createsReplacesAndAppendsAndKeepsTheTableOnFailure() throws IOException {
    String stock = copybook(STOCK);
    String good = data("stock.dat", "C1C1 100C C2C2 250D");
    inWarehouse("load", good, stock).done();
    assertThat(inWarehouse("load", good, stock).ended(1)).contains("--mode");
    assertThat(inWarehouse("load", good, stock, "--mode", "append").ended(1))
        .contains("already loaded", "--run-id");
    inWarehouse("load", good, stock, "--mode", "append", "--run-id", "2").done();
    assertThat(
            inWarehouse(
                    "load",
                    data("bad.dat", "C1C1 100C C2C2 2F0D"),
                    stock,
                    "--table",
                    "stock",
                    "--mode",
                    "replace")
                .ended(1))
        .contains("bad.dat, record 2 (byte 4): R.PRICE, S9V99 COMP-3 at offset 2: X'2F0D'");
    assertThat(query("select count(*), sum(PRICE) from stock")).isEqualTo("4,-3.00");
    inWarehouse("load", data("empty.dat", ""), stock, "--table", "stock", "--mode", "replace")
        .done();
    assertThat(query("select count(PRICE) from stock")).isEqualTo("0");
    assertThat(files("")).noneMatch(name -> name.startsWith("."));
  }

  @Test
  void setsRejectsAsideAndLoadsThemAgain() throws IOException {
    String data = data("t.dat", "F1F1 F2D2 F3F3 F4D4");
    assertThat(
            inWarehouse(
                    "load",
                    data,
                    copybook("01 R. 05 N PIC 99."),
                    "--max-rejects",
                    "50%",
                    "--split-size",
                    "2")
                .done())
        .contains("2 written, 2 rejected");
    assertThat(Files.readAllLines(folder.resolve("t.rejects.jsonl")))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith("{\"record\":2,\"offset\":2,")
                    .contains("R.N", "minus", "F2D2"),
            line -> assertThat(line).startsWith("{\"record\":4,\"offset\":6,"));
    inWarehouse(
            "load",
            path("t.rejects.jsonl"),
            copybook("01 R. 05 N PIC S99."),
            "--table",
            "t",
            "--mode",
            "append")
        .done();
    assertThat(query("select N from t")).isEqualTo("11;33;-22;-44");
    assertThat(folder.resolve("t.rejects.jsonl")).exists();
  }

  @Test
  void givesEachRecordTypeItsOwnTable() throws IOException {
    inWarehouse(
            "load",
            data("ims.dat", "C1F7 C2F1 C2F2 C1F8 C2F3"),
            copybook(
                "01 R. 05 K PIC X. 05 HEAD. 10 NO1 PIC 9. 05 ITEM REDEFINES HEAD. 10 QTY PIC 9."),
            "--when",
            "K=A:HEAD",
            "--when",
            "K=B:ITEM",
            "--split-tables",
            "--carry",
            "NO1",
            "--split-size",
            "3")
        .done();
    assertThat(query("select NO1, QTY from ims_ITEM")).isEqualTo("7,1;7,2;8,3");
    assertThat(query("select NO1 from ims_HEAD")).isEqualTo("7;8");
  }

  @Test
  void convertsGlobsInInputOrderAndReplacesOnlyItsOwnFiles() throws IOException {
    String stock = copybook(STOCK);
    data("b.dat", "C3C3 300C");
    data("a.dat", "C1C1 100C C2C2 4040");
    Ran.of(
            "convert",
            path("*.dat"),
            stock,
            "--output",
            path("out"),
            "--format",
            "jsonl",
            "--split-size",
            "4")
        .done();
    assertThat(files("out"))
        .containsExactly("part-000000.jsonl", "part-000001.jsonl", "part-000002.jsonl");
    assertThat(folder.resolve("out/part-000002.jsonl"))
        .hasContent("{\"SKU\":\"CC\",\"PRICE\":3.00}");
    assertThat(stats("out").tables().get(0).columns())
        .contains(
            new ColumnStats(
                "PRICE",
                1,
                0,
                new BigDecimal("4.00"),
                new Profile("DECIMAL(3,2)", 3, "1.00", "3.00", null, null)));
    assertThat(Ran.of("convert", path("a.dat"), stock, "--output", path("out")).ended(1))
        .contains("--replace");
    Ran.of("convert", path("a.dat"), stock, "--output", path("out/"), "--replace").done();
    assertThat(files("out")).containsExactly("part-000000.orc");
    assertThat(Ran.of("convert", path("a.dat"), stock, "--output", path(""), "--replace").ended(1))
        .contains("which this run reads");
  }

  @Test
  void namesMistakesWithoutATrace() throws IOException {
    String stock = copybook(STOCK);
    String data = data("d.dat", "C1C1 100C");
    assertThat(inWarehouse("load", path("none.dat"), stock).ended(1)).contains("no data file");
    assertThat(inWarehouse("load", data, data, stock).ended(1)).contains("named twice");
    assertThat(inWarehouse("load", data, "--copybook", path("none.cpy")).ended(1))
        .contains("no copybook");
    assertThat(inWarehouse("load", data, stock, "--lrecl", "3").ended(1))
        .contains("ends inside a record");
    assertThat(inWarehouse("load", data, stock, "--recfm", "XYZ").ended(2)).contains("--recfm");
    assertThat(inWarehouse("load", data, stock, "--max-reject=1").ended(2))
        .contains("--max-reject");
    assertThat(Ran.of("convert", data, stock, "--output", data + "/out").ended(1))
        .contains("d.dat");
    assertThat(Ran.of("lode").ended(2)).contains("load");
    assertThat(files("")).containsExactly("d.dat", "d.failed.json", "none.failed.json", "r.cpy");
  }

  @Test
  void showsRecordsUpToTheLimitAndNoFaultBeyondIt() throws IOException {
    String stock = copybook(STOCK);
    String data = data("d.dat", "C1C1 100C C2C2 200C C3C3 FFF0");
    assertThat(Ran.of("show", data, stock, "--limit", "2", "--format", "jsonl").done().lines())
        .containsExactly("{\"SKU\":\"AA\",\"PRICE\":1.00}", "{\"SKU\":\"BB\",\"PRICE\":2.00}");
    assertThat(Ran.of("show", data, stock, "--all").ended(1)).contains("record 3");
    assertThat(Ran.of("show", data, stock, "--max-rejects", "1").err())
        .contains("Rejected", "record 3");
    assertThat(Ran.of("show", data, stock, "--format", "hex").done())
        .contains("record 3 (byte 8, 4 bytes)")
        .containsPattern("FF F0 .* PRICE");
  }

  @Test
  void takesFalseForAFlag() throws IOException {
    assertThat(
            Ran.of(
                    "show",
                    data("d.dat", "F1F26BF3F4"),
                    copybook("01 R. 05 N PIC Z9,99."),
                    "--decimal-comma=false",
                    "--format=jsonl")
                .done())
        .isEqualTo("{\"N\":1234}\n");
  }

  @Test
  void printsALayoutInEachFormat() {
    assertThat(Ran.of("layout", EXAMPLE + ".cpy").done())
        .contains("110 bytes")
        .containsPattern("AMOUNT +99 +6 +S9\\(9\\)V99 COMP-3 +AMOUNT +DECIMAL\\(11,2\\)");
    assertThat(Ran.of("layout", EXAMPLE + ".cpy", "--format", "json").done())
        .contains("\"offset\": 99");
    assertThat(Ran.of("layout", EXAMPLE + ".cpy", "--format", "bigquery").done())
        .contains("REPEATED", "NUMERIC");
  }
}
