package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Merges, overwrites and their guards, as a user calls them. */
class ModesTest {
  private static final String COPYBOOK =
      "01 R. 05 ACCT-KEY. 10 BANK PIC X. 10 ACCT-NO PIC 9. 05 OP PIC X. 05 AMOUNT PIC 9V99.";

  @TempDir Path folder;

  @BeforeEach
  void writeCopybook() throws IOException {
    copybook(COPYBOOK);
  }

  private void copybook(String entries) throws IOException {
    Files.writeString(folder.resolve("r.cpy"), entries.replace(". ", ".\n").indent(7));
  }

  /** Spaces part the records, and are left out. */
  private String file(String name, String records) throws IOException {
    return Files.write(folder.resolve(name), records.replace(" ", "").getBytes("IBM037"))
        .toString();
  }

  private List<String> arguments(String data, String options) {
    List<String> all =
        new ArrayList<>(
            List.of(
                "load",
                data,
                "--table=t",
                "--framing=fixed",
                "--copybook=" + folder.resolve("r.cpy"),
                warehouse()));
    all.addAll(List.of(options.split(" ")));
    return all;
  }

  private Ran load(String records, String options) throws IOException {
    return Ran.of(arguments(file("r.dat", records), options).toArray(String[]::new));
  }

  private String warehouse() {
    return "--warehouse=" + folder.resolve("w.duckdb");
  }

  private List<String> rows(String sql) {
    return Ran.of("query", sql, warehouse(), "--format=csv").done().lines().skip(1).toList();
  }

  @Test
  void aMergeTakesAGroupForItsKeyAndReportsItsChanges() throws IOException {
    load("A1U100 A2U200 B1U300 B2U400", "--mode=merge --key=ACCT-KEY").done();

    assertThat(
            load(
                    "A1U100 A2U201 B1D000 C1U500",
                    "--mode=merge --key=bank,acct_no --delete-when=OP=D")
                .done())
        .contains("1 inserted, 1 updated, 1 unchanged, 1 deleted.");
    assertThat(rows("SELECT AMOUNT FROM t ORDER BY 1"))
        .containsExactly("1.00", "2.01", "4.00", "5.00");
    assertThat(Ran.of("report", folder + "/t", "--output=-").done())
        .contains("1 inserted, 1 updated");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--flatten=false", "--flatten"})
  void childRowsFollowAKeyThatIsAGroup(String shape) throws IOException {
    copybook(COPYBOOK + " 05 CARD PIC X OCCURS 2.");
    String merge = "--mode=merge --key=ACCT-KEY --delete-when=OP=D --child-tables " + shape;
    load("A1U100ab A2U200cd B1U300ef", merge).done();
    load("A1D100ab A2U200xy", merge).done();

    assertThat(rows("SELECT * FROM t_CARD ORDER BY ALL"))
        .containsExactly("A,2,1,x", "A,2,2,y", "B,1,1,e", "B,1,2,f");
  }

  @Test
  void anOverwriteByAConstantReplacesThatDayAlone() throws IOException {
    String day = "--mode=overwrite --by=business-date --constant=business-date=2027-01-0";
    load("A1U100 A2U200", day + "4").done();
    load("A1U100", day + "5").done();
    load("A2U250", day + "4").done();
    assertThat(rows("SELECT business_date, AMOUNT FROM t ORDER BY 1"))
        .containsExactly("2027-01-04,2.50", "2027-01-05,1.00");

    assertThat(load("", day + "4").ended(1)).contains("--max-deletes 1");
    load("", day + "4 --max-deletes=1").done();
    assertThat(rows("SELECT AMOUNT FROM t")).containsExactly("1.00");
  }

  @Test
  void anAppendKnowsItsRecordsUnderAnotherNameAmongOthersAndWithOtherOptions() throws IOException {
    load("A1U100", "--mode=append").done();
    String renamed = file("day.1", "A1U100");
    file("day.2", "A2U200");

    for (List<String> repeat :
        List.of(
            arguments(renamed, "--mode=append"),
            arguments(folder + "/day.*", "--mode=append"),
            arguments(renamed, "--mode=append --encoding=1140"))) {
      assertThat(Ran.of(repeat.toArray(String[]::new)).ended(1))
          .contains("already loaded", "--run-id");
    }
    load("A1U100", "--mode=append --run-id=2").done();
    load("", "--mode=append").done();
    load("", "--mode=append").done();
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("2");
  }

  @Test
  void aWiderFieldWidensItsColumnAndAMovedPointIsRefused() throws IOException {
    load("A1U100", "--mode=append").done();
    copybook(COPYBOOK.replace("9V99", "V999"));
    assertThat(load("A2U200", "--mode=append").ended(1))
        .contains("AMOUNT is DECIMAL(3,2) in the table but DECIMAL(3,3) in the data");

    copybook(COPYBOOK.replace("9V99", "999V99"));
    load("A2U12345", "--mode=merge --key=ACCT-KEY").done();
    assertThat(rows("SELECT sum(AMOUNT) FROM t")).containsExactly("124.45");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --mode=merge                                     | --mode merge needs --key
      --mode=overwrite                                 | --mode overwrite needs --by
      --key=BANK                                       | --key needs --mode merge
      --mode=append --history                          | --history needs --mode merge
      --mode=merge --key=BANK --by=BANK                | --by needs --mode overwrite
      --mode=merge --key=BANQUE                        | --key BANQUE: R has no such column
      --mode=merge --key=BANK --delete-when=AMOUNT=1;2 | expected a number
      --mode=replace --max-deletes=5                   | --max-deletes cannot guard it
      --mode=replace --min-rows=3                      | too few rows for --min-rows 3: it has 2
      --mode=merge --key=BANK                          | BANK is not a valid key
      """)
  void aMistakeIsNamedAndMakesNoTable(String options, String message) throws IOException {
    assertThat(load("A1U100 A2U200", options).ended(1)).contains(message);
    assertThat(folder.resolve("w.duckdb")).doesNotExist();
  }

  @Test
  void jsonIsTheStatsOrTheFailureAndNothingElse() throws IOException {
    JsonObject table =
        json(load("A1U100", "--mode=merge --key=BANK --json").done())
            .getAsJsonArray("tables")
            .get(0)
            .getAsJsonObject();
    assertThat(table.getAsJsonObject("changes").get("inserted").getAsInt()).isEqualTo(1);

    JsonObject repeat = json(load("A1U100", "--mode=append --json").out());
    assertThat(repeat.getAsJsonObject("failure").get("code").getAsString())
        .isEqualTo("ALREADY_LOADED");
    assertThat(repeat.get("untouched").getAsBoolean()).isTrue();
    assertThat(json(load("A1U100", "--mode=upsert --json").out()).get("failure").toString())
        .contains("SETUP", "upsert");
    assertThat(json(Ran.of("run", folder + "/none.yaml", "--json").out()).get("failure").toString())
        .contains("no job file");
  }

  private static JsonObject json(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }

  @Test
  void aNightThatIsRunAgainChangesNothingAndItsCheckFindsAWrongKey() throws IOException {
    file("r.dat", "A1U100 A2U200");
    String job =
        """
        defaults: {data: r.dat, copybook: r.cpy, framing: fixed, warehouse: w.duckdb}
        datasets:
          created: {mode: create}
          appended: {mode: append}
          merged: {mode: merge, key: [BANK, ACCT-NO], delete-missing: true, history: true}
          overwritten: {mode: overwrite, by: [BANK]}
        """;
    Path file = Files.writeString(folder.resolve("night.yaml"), job, UTF_8);
    assertThat(Ran.of("run", file.toString()).done())
        .containsPattern("merged +loaded +2 +0 +2 +0 +0 +0 ");

    assertThat(Ran.of("run", file.toString()).done())
        .containsPattern("created +already loaded")
        .containsPattern("appended +already loaded")
        .containsPattern("merged +loaded +2 +0 +0 +0 +2 +0 ")
        .containsPattern("overwritten +loaded +2 +0 +0 +0 +2 +0 ");
    assertThat(rows("SELECT count(*) FROM created, appended, merged, merged_history, overwritten"))
        .containsExactly("32");

    Files.writeString(file, job.replace("ACCT-NO", "ACCT-ID"), UTF_8);
    assertThat(Ran.of("run", file.toString(), "--check").ended(1))
        .contains("merged: --key ACCT-ID");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          05 CARD PIC X OCCURS 2. | --key=BANK --history --child-tables | --history cannot be used with --child-tables
          05 CARD PIC X OCCURS 2. | --key=CARD | cannot be matched by an OCCURS
          05 RATE COMP-2. | --key=RATE | by a floating-point column
          05 A PIC X. 05 B REDEFINES A PIC 9. | --key=BANK --split-tables --when=OP=A:A --when=OP=B:B | each record type has a key of its own
          05 NOTE PIC X. | --key=BANK --delete-when=ACCT-KEY=A1 | that is a group
          05 VALID-FROM PIC X. | --key=BANK --history | which the data has too
          05 PAYEE. 10 BANK PIC X. | --key=PAYEE.BANK --flatten | --rename
          """)
  void aMergeThatDoesNotFitTheColumnsIsRefused(String field, String options, String cause)
      throws IOException {
    copybook(COPYBOOK + " " + field);
    assertThat(load("", "--mode=merge " + options).ended(1)).contains(cause);
  }

  @Test
  void anotherProgramsStatsFilesAreNeverOverwritten() throws IOException {
    Path usual = Files.writeString(folder.resolve("t.stats.json"), "mine");
    load("A1U100", "--mode=replace").done();
    try (DirectoryStream<Path> others = Files.newDirectoryStream(folder, "t.*.stats.json")) {
      Files.writeString(others.iterator().next(), "mine too");
    }
    assertThat(load("A2U200", "--mode=replace").ended(1)).contains("zferry did not write either");
    assertThat(usual).hasContent("mine");
  }
}
