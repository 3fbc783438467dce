package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.Comparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompareTest {
  private static final String COPYBOOK =
      """
             01 R.
               05 ID PIC 9(3).
               05 HOLDER.
                 10 FULL-NAME PIC X(4).
                 10 BORN PIC 9(8).
               05 AMOUNT PIC 9(3)V99.
               05 FEES OCCURS 2.
                 10 FEE PIC 9V9.
      """;
  private static final String ANN = "001Ann 19800101001501020";
  private static final String BOB = "002<b> 19900202000503040";
  private static final String CYD = "003Cyd 20000303999995060";

  @TempDir Path folder;

  @BeforeEach
  void write() throws IOException {
    Files.writeString(folder.resolve("r.cpy"), COPYBOOK);
    dataset("old.dat", ANN, BOB, CYD);
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private String dataset(String name, String... records) throws IOException {
    return Files.write(folder.resolve(name), String.join("", records).getBytes("IBM037"))
        .toString();
  }

  private Ran zferry(String... arguments) {
    Stream<String> reading =
        Stream.of("--copybook", path("r.cpy"), "--framing=fixed", "--date=BORN=yyyyMMdd");
    return Ran.of(Stream.concat(Stream.of(arguments), reading).toArray(String[]::new));
  }

  private Ran compare(String right, String... more) {
    Stream<String> usual =
        Stream.of(
            "compare",
            path("old.dat"),
            right,
            "--output",
            path("result"),
            "--warehouse",
            path("w.duckdb"));
    return zferry(Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
  }

  private Comparison result() throws IOException {
    return StoredFiles.required(Comparison.class, path("result.compare.json"));
  }

  @Test
  void findsOneCentAndTheRowsThatOneSideLacks() throws IOException {
    Ran ran =
        compare(
            dataset(
                "new.dat",
                "004Dee 20100404000000000",
                BOB.replace("00050", "00051").replace("<b>", "Bob"),
                ANN),
            "--key=id");

    ran.ended(1);
    assertThat(ran.out())
        .startsWith("Different: 1 row only on the left, 1 only on the right, 1 changed.")
        .containsPattern("ID=2 +AMOUNT +0.50 +0.51");
    assertThat(result().columns())
        .filteredOn(column -> column.differences() > 0)
        .extracting(Comparison.Column::name)
        .containsExactly("HOLDER.FULL_NAME", "AMOUNT");
    assertThat(result().examples())
        .extracting(Comparison.Example::row)
        .containsExactly("ID=3", "ID=4", "ID=2", "ID=2");
    assertThat(Ran.of("report", path("result.compare.json"), "--output=-").done())
        .contains("Different", "0.51", "&lt;b&gt;")
        .doesNotContain("<b>\"");
  }

  @Test
  void withoutAKeyRowsAreMultisets() throws IOException {
    assertThat(compare(dataset("new.dat", CYD, ANN, BOB)).done())
        .startsWith("Equal: 3 rows on each side.");

    compare(dataset("new.dat", ANN, ANN, ANN, BOB)).ended(1);
    assertThat(List.of(result().left().rowsOnlyHere(), result().right().rowsOnlyHere()))
        .containsExactly(1L, 2L);
    assertThat(compare(path("new.dat"), "--key=ID").ended(1)).contains("the key ID=1 repeats");
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet", "jsonl"})
  void aDatasetEqualsItsOwnFilesAndNoOthers(String format) throws IOException {
    zferry("convert", path("old.dat"), "--output", path("same"), "--format", format).done();
    zferry(
            "convert",
            dataset("new.dat", ANN, BOB, CYD.replace("5060", "5061")),
            "--output",
            path("other"),
            "--format",
            format)
        .done();

    assertThat(compare(path("same"), "--key=ID", "--json").done()).contains("\"equal\": true");
    assertThat(compare(path("other"), "--key=ID").out()).containsPattern("FEES +1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          AMOUNT::DECIMAL(38, 30)                       | 0
          AMOUNT::DECIMAL(38, 30) + 1e-30::DECIMAL(38, 30) | 3
          AMOUNT::DOUBLE                                | 0
          AMOUNT::DOUBLE + 1e-13                        | 3
          printf('+%08.3f', AMOUNT)                     | 0
          round(AMOUNT)::BIGINT                         | 3
          nullif(AMOUNT, 0.5)                           | 1
          """)
  void numbersCompareExactlyAcrossTypesInAFlatTable(String amount, long changed)
      throws IOException {
    zferry("load", path("old.dat"), "--warehouse", path("w.duckdb"), "--table=t").done();
    String select =
        "SELECT ID::DECIMAL(38) AS id, HOLDER.FULL_NAME AS full_name, HOLDER.BORN::TIMESTAMP AS born, ";
    Ran.of(
            "query",
            "CREATE TABLE legacy AS " + select + amount + " AS amount, 1 AS batch FROM t",
            "--warehouse",
            path("w.duckdb"))
        .done();

    assertThat(compare("table:legacy", "--key=ID").out())
        .contains("Columns only in table:legacy: batch", "old.dat: FEES");
    assertThat(compare("table:legacy", "--key=ID", "--ignore=batch,fees").status())
        .isEqualTo(changed > 0 ? 1 : 0);
    assertThat(result().changed()).isEqualTo(changed);
  }

  @Test
  void readsCsvAsPeopleSaveIt() throws IOException {
    Files.writeString(
        folder.resolve("rows.csv"),
        "Balances\n\nid;Full-Name;amount\r\n3;Cyd;999,99\r\n1;Ann;1,5\r\n2;<b>;0,50\r\n");

    assertThat(compare(path("rows.csv"), "--key=ID", "--ignore=BORN,FEES").done())
        .startsWith("Equal: 3 rows");
    assertThat(compare(path("rows.csv"), "--ignore=BURN").ended(1))
        .contains("neither side has such a column");
  }

  @Test
  void aCsvFileThatHasDdlIsADelimitedDataset() throws IOException {
    Files.writeString(folder.resolve("t.sql"), "CREATE TABLE T (ID INT, AMOUNT DEC(5,2))");
    Files.writeString(folder.resolve("a.csv"), "1,-.5\n2,\n");
    Files.writeString(folder.resolve("b.csv"), "2,\n+1,-0.50\n");

    assertThat(
            Ran.of(
                    "compare",
                    path("a.csv"),
                    path("b.csv"),
                    "--copybook=" + path("t.sql"),
                    "--encoding=UTF-8",
                    "--key=ID",
                    "--output=" + path("result"))
                .done())
        .startsWith("Equal: 2 rows");
  }
}
