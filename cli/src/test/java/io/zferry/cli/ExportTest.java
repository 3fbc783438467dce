package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.files.FileStores;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
  private static final Path EXAMPLE = Path.of("../examples/orders.dat");
  private static final String ORDERS = "--copybook=../examples/orders.cpy";
  private static final String OPTIONS = "--options=../examples/orders.yaml";

  @TempDir Path folder;

  private Path output() {
    return folder.resolve("out.dat");
  }

  private String warehouse() {
    return "--warehouse=" + folder.resolve("w.duckdb");
  }

  private String copybook(String entries) throws IOException {
    return "--copybook="
        + Files.writeString(folder.resolve("r.cpy"), entries.replace(". ", ".\n").indent(7));
  }

  private Ran export(String... options) {
    return Ran.of(
        Stream.concat(Stream.of("export", "--output=" + output(), warehouse()), Stream.of(options))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet", "jsonl", "csv"})
  void turnsAFolderOfAnyFormatBackIntoItsDataset(String format) {
    Ran.of(
            "convert",
            EXAMPLE.toString(),
            ORDERS,
            OPTIONS,
            "--split-size=2000",
            "--format=" + format,
            "--output=" + folder + "/rows")
        .done();
    export("--input=" + folder + "/rows", ORDERS, OPTIONS).done();
    assertThat(output()).hasSameBinaryContentAs(EXAMPLE);
  }

  @Test
  void keepsTheEmptyLinesOfASingleColumnAndCountsOtherEmptyRows() throws IOException {
    Path rows = Files.writeString(folder.resolve("rows.csv"), "n\r\n1\r\n\r\n2\r\n");
    export("--input=" + rows, copybook("01 R. 05 N PIC 9.")).done();
    assertThat(output()).hasSize(3);
    Files.writeString(rows, "n,m\r\n1,2\r\n,\r\n");
    assertThat(
            export("--input=" + rows, copybook("01 R. 05 N PIC 9. 05 M PIC 9."), "--replace")
                .ended(0))
        .contains("skipped: 1.");
  }

  @Test
  void noticesAShardThatIsLostOrCut() throws IOException {
    Path rows = folder.resolve("rows");
    Ran.of(
            "convert",
            EXAMPLE.toString(),
            ORDERS,
            OPTIONS,
            "--split-size=1000",
            "--format=jsonl",
            "--output=" + rows)
        .done();
    List<Path> parts = FileStores.list(rows.toString()).stream().map(Path::of).toList();
    Path last = parts.get(parts.size() - 1);
    String[] input = {"--input=" + rows, ORDERS, OPTIONS};

    Files.writeString(last, "");
    assertThat(export(input).ended(1)).contains(last + " is cut short");
    Files.delete(last);
    assertThat(export(input).ended(1)).contains(last + " is missing");
    assertThat(Ran.of("merge", rows + "/*", "--no-header", "--output=" + output()).ended(1))
        .contains(last + " is missing");
    Files.delete(folder.resolve("rows.stats.json"));
    Files.delete(parts.get(0));
    assertThat(export(input).ended(1)).contains("shard 0 is missing", "--allow-gaps");
    Files.writeString(parts.get(0), "{}");
    assertThat(export(input).ended(1)).contains("ends inside a row");
    Files.delete(parts.get(0));
    export("--input=" + rows, ORDERS, OPTIONS, "--allow-gaps").done();
  }

  @Test
  void keepsThePermissionsOfTheFileThatItReplaces() throws IOException {
    Set<PosixFilePermission> own = PosixFilePermissions.fromString("rw-------");
    Files.createFile(output(), PosixFilePermissions.asFileAttribute(own));
    Path rows = Files.writeString(folder.resolve("rows.csv"), "t\nA\n");
    export("--input=" + rows, copybook("01 R. 05 T PIC X."), "--encoding=ascii", "--replace")
        .done();
    assertThat(output()).hasContent("A");
    assertThat(Files.getPosixFilePermissions(output())).isEqualTo(own);
  }

  @Test
  void turnsATableBackIntoItsDataset() {
    Ran.of("load", EXAMPLE.toString(), ORDERS, OPTIONS, warehouse()).done();
    export("--table=orders", ORDERS, OPTIONS).done();
    assertThat(output()).hasSameBinaryContentAs(EXAMPLE);
  }

  @Test
  void keepsAQuerysOrderAcrossRowGroupsAndItsSumsExact() throws IOException {
    export(
            copybook("01 R. 05 N PIC 9(9) COMP. 05 S PIC 9(18) COMP."),
            "--query=SELECT n, sum(9007199254740993) s FROM range(300000) t(n) GROUP BY n ORDER BY n DESC; -- last first")
        .done();
    ByteBuffer expected = ByteBuffer.allocate(12 * 300_000);
    IntStream.range(0, 300_000)
        .forEach(i -> expected.putInt(299_999 - i).putLong(9_007_199_254_740_993L));
    assertThat(Arrays.mismatch(Files.readAllBytes(output()), expected.array())).isEqualTo(-1);
  }

  @Test
  void writesNothingForAQueryThatFailsLate() throws IOException {
    Ran ran =
        export(
            copybook("01 R. 05 N PIC 9(9)."),
            "--query=SELECT IF(n < 290000, n, error('late')) n FROM range(300000) t(n)");
    assertThat(ran.ended(1)).contains("late");
    assertThat(folder.toFile().list()).containsExactly("out.dat.failed.json", "r.cpy");
  }

  @Test
  void takesFilesInTheOrderOfTheirNumbers() throws IOException {
    Path rows = Files.createDirectory(folder.resolve("rows"));
    Files.writeString(rows.resolve("data_10.csv"), "t\nC\n");
    Files.writeString(rows.resolve("data_2.jsonl"), "{\"t\":\"A\"}\n{\"t\":\"B\"}\n");
    Files.writeString(rows.resolve("_SUCCESS"), "");
    export("--input=" + rows, copybook("01 R. 05 T PIC X."), "--encoding=ascii").done();
    assertThat(output()).hasContent("ABC");
  }

  @Test
  void leavesTheOldDatasetUntilTheRejectsAreWithinTheLimit() throws IOException {
    String copybook = copybook("01 R. 05 N PIC 9.");
    String query = "--query=SELECT n FROM range(8, 11) t(n)";
    Files.writeString(output(), "old");
    assertThat(export(copybook, query).ended(1)).contains("--replace");
    assertThat(export(copybook, query, "--replace").ended(1))
        .contains("the query, row 3: R.N, 9: 10 is too large", "No dataset was written");
    assertThat(output()).hasContent("old");

    export(copybook, query, "--replace", "--max-rejects=1", "--encoding=ascii").done();
    assertThat(output()).hasContent("89");
    assertThat(folder.resolve("out.dat.rejects.jsonl"))
        .content()
        .contains("\"row\":3", "\"values\":{\"n\":10}");
    assertThat(folder.resolve("out.dat.stats.json"))
        .content()
        .contains("\"rows\": 3", "\"records\": 2", "\"rejected\": 1");
  }

  @Test
  void writesACopybookThatExportAccepts() throws IOException {
    String query =
        "SELECT 7 AS cust_no, -1.50::DECIMAL(9, 2) AS amount, '日本' AS \"value\", DATE '2024-02-29' AS opened, NULL::DOUBLE AS rate,"
            + " true AS closed, [1, 2] AS scores, {'city': 'Köln', 'phones': [{'kind': 'home'}]} AS home";
    String text = Ran.of("layout", "--from-table=" + query, warehouse()).done();
    assertThat(text).contains("--by-position", "PIC S9(7)V9(2) COMP-3", "PIC N(2)", "OCCURS 2");
    String copybook = "--copybook=" + Files.writeString(folder.resolve("fitted.cpy"), text);
    export("--query=" + query, copybook, "--by-position").done();
    assertThat(
            Ran.of("show", output().toString(), copybook, "--format=jsonl")
                .done()
                .replace('"', '\''))
        .isEqualTo(
            "{'CUST_NO':7,'AMOUNT':-1.50,'VALUE_3':'日本','OPENED':'2024-02-29','RATE':null,'CLOSED':1,"
                + "'SCORES':[{'SCORES':1},{'SCORES':2}],'HOME':{'CITY':'Köln','PHONES':[{'KIND':'home'}]}}\n");
  }

  @Test
  void saysHowManyEmptyRowsItSkipped() throws IOException {
    Path rows = Files.writeString(folder.resolve("rows.csv"), "a,b\n1,2\n,\n");
    assertThat(export("--input=" + rows, copybook("01 R. 05 A PIC 9. 05 B PIC 9.")).ended(0))
        .contains("skipped: 1.");
  }
}
