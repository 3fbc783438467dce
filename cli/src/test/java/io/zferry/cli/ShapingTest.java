package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapingTest {
  private static final String COPYBOOK =
      """
            * The account master.
             01 ACCT-REC.
            *----------------------------
            * Unique within a branch
            *----------------------------
               05 ACCT-NO PIC 9(3).
            *  05 ACCT-OLD PIC X(9).
               05 ACCT-STATUS PIC X. *> set by the night's batch
                 88 ACCT-OPEN VALUES 'A' THRU 'C', "'".
                 88 ACCT-UNSET VALUE SPACE LOW-VALUES.
                 88 ACCT-NUMBERED VALUE X'F0' THRU X'F9'.
                 88 ACCT-ANY-LETTER VALUE 'A' THRU 'Z' WHEN SET TO FALSE IS '?'.
               05 ACCT-OPENED PIC 9(8).
               05 ACCT-BALANCE PIC S9(3)V99 SIGN LEADING SEPARATE.
                 88 OVERDRAWN VALUE -999.99 THRU -0.001.
                 88 EMPTIED VALUE ZERO.
               05 ACCT-CARDS PIC 9.
               05 CARD OCCURS 0 TO 2 DEPENDING ON ACCT-CARDS.
                 10 KIND PIC X.
                   88 DEBIT VALUE 'D'.
                 10 FEE PIC 9 OCCURS 2.
      """;
  private static final String ANN = "001A20200131+000102D12C34";
  private static final String BOB = "002Z20211231-000011C56";
  private static final String CYD = "003 00000000+000000";
  private static final String DEE = "004?20220601+000201D78";

  @TempDir Path folder;

  private Ran zferry(String command, List<String> records, String... more) throws IOException {
    Path data = Files.write(folder.resolve("a.dat"), records);
    Path copybook = Files.writeString(folder.resolve("a.cpy"), COPYBOOK);
    List<String> arguments =
        new ArrayList<>(
            List.of(
                command,
                data.toString(),
                "--copybook=" + copybook,
                "--encoding=ascii",
                "--framing=lines",
                "--date=ACCT-OPENED=yyyyMMdd"));
    if (command.equals("load")) {
      arguments.add("--warehouse=" + folder.resolve("w.duckdb"));
    }
    Collections.addAll(arguments, more);
    return Ran.of(arguments.toArray(String[]::new));
  }

  private Ran load(String... more) throws IOException {
    return zferry("load", List.of(ANN, BOB, CYD, DEE), more);
  }

  private String query(String sql) {
    String csv =
        Ran.of("query", sql, "--format=csv", "--warehouse=" + folder.resolve("w.duckdb")).done();
    return csv.lines().skip(1).collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          acct_balance == 0.1                                  # 1
          ACCT_BALANCE * 3 == 0.30 || ACCT_BALANCE + 0.1 == .3 # 1 4
          ACCT_BALANCE <= -0.01                                # 2
          ACCT_BALANCE > 0.09999999999999999999999             # 1 4
          ACCT_STATUS in ['A  ', 'Z'] && !(ACCT_NO % 2 == 0)   # 1
          ACCT_STATUS == ''                                    # 3
          ACCT_OPENED >= '2021-12-31'                          # 2 4
          ACCT_OPENED != timestamp('2020-01-31T00:00:00Z')     # 2 3 4
          ACCT_OPENED == null                                  # 3
          has(ACCT_OPENED) && size(CARD) < 2                   # 2 4
          CARD.exists(c, c.KIND == 'D' && 8 in c.FEE)          # 4
          CARD.all(c, c.FEE.all(f, f > ACCT_NO))               # 2 3 4
          ACCT_STATUS_label.startsWith('ACCT-A')               # 2
          ACCT_STATUS_label.matches('^ACCT-(OPEN|UN.*)$')      # 1 3
          ACCT_STATUS_label.contains('ANY') ? true : ACCT_NO > 3 # 2 4
          """)
  void keepsTheRowsThatMeetACondition(String condition, String numbers) throws IOException {
    String rows =
        zferry(
                "show",
                List.of(ANN, BOB, CYD, DEE),
                "--format=jsonl",
                "--labels",
                "--where",
                condition)
            .done();

    assertThat(rows.lines().map(row -> row.substring(11, 12))).containsExactly(numbers.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          ACCT_NO = 1              # is not valid CEL near character 9
          ACCT-NO == 1             # Write _ for the -
          ACCT_NOO == 1            # Did you mean ACCT_NO?
          ACCT_NO == '1'           # ACCT_NO is a number, and cannot be compared with '1', which is text
          ACCT_NO                  # must be true or false
          ACCT_BALANCE / 2 > 1     # only whole numbers can be divided
          ACCT_OPENED > '31.01.20' # is not a date
          KIND == 'D'              # reach into an OCCURS with exists()
          ACCT_NO > 1e-30          # needs more than 38 digits
          ACCT_NO / ACCT_CARDS > 0 # divides by zero
          """)
  void refusesAConditionAndNamesTheCause(String condition, String cause) throws IOException {
    assertThat(load("--where", condition).ended(1)).contains(cause);
  }

  @Test
  void countsFilteredRecordsAndAppliesEveryCondition() throws IOException {
    assertThat(load("--where=ACCT_NO > 1", "--where=ACCT_NO < 4").done())
        .contains("2 written, 0 rejected, 2 filtered.");

    assertThat(query("SELECT ACCT_NO FROM a ORDER BY 1")).isEqualTo("2 3");
    assertThat(Ran.of("report", folder.resolve("a").toString(), "--output=" + folder).done())
        .startsWith("Reconciled");
  }

  @Test
  void labelsNameTheFirstConditionThatHolds() throws IOException {
    load("--labels", "--names=lower", "--strip-prefix=acct-").done();

    assertThat(query("SELECT status_label, balance_label, card[1].kind_label FROM a ORDER BY no"))
        .isEqualTo("ACCT-OPEN,,DEBIT ACCT-ANY-LETTER,OVERDRAWN, ACCT-UNSET,EMPTIED, ,,DEBIT");
    assertThat(query("SELECT column_name FROM (DESCRIBE a)"))
        .isEqualTo("no status status_label opened balance balance_label cards card");
  }

  @Test
  void aMaskedFieldHasNoLabel() throws IOException {
    assertThat(
            zferry(
                    "show",
                    List.of(BOB),
                    "--labels",
                    "--mask=ACCT-BALANCE=redact",
                    "--omit=ACCT-STATUS")
                .done())
        .doesNotContain("OVERDRAWN", "LETTER");
  }

  @Test
  void namesThatClashAreRefusedUntilOneIsRenamed() throws IOException {
    assertThat(load("--strip-prefix=ACCT", "--rename=ACCT-CARDS=card").ended(1))
        .contains("two columns the name");
    assertThat(load("--labels", "--constant=ACCT_STATUS_LABEL=x").ended(1))
        .contains("two columns the name");
  }

  @Test
  void commentsJoinTheDescriptions() throws IOException {
    Path copybook = Files.writeString(folder.resolve("a.cpy"), COPYBOOK);

    assertThat(Ran.of("layout", copybook.toString(), "--format=bigquery").done())
        .contains(
            "\"ACCT-NO 9(3): Unique within a branch\"",
            "\"ACCT-STATUS X: set by the night's batch\"",
            "\"ACCT-OPENED 9(8)\"");
  }

  @Test
  void eachOccursBecomesATableWithItsParentsKey() throws IOException {
    assertThat(load("--child-tables").ended(1)).contains("--child-tables needs --key");
    assertThat(
            load("--child-tables", "--key=ACCT-NO", "--strip-prefix=ACCT", "--where=NO != 4")
                .done())
        .contains("3 written", "3 rows into a_CARD.", "6 rows into a_FEE.");

    assertThat(query("SELECT column_name FROM (DESCRIBE a)"))
        .isEqualTo("NO STATUS OPENED BALANCE CARDS");
    assertThat(query("FROM a_CARD ORDER BY ALL")).isEqualTo("1,1,D 1,2,C 2,1,C");
    assertThat(query("SELECT \"NO\", CARD_occurrence, occurrence, FEE FROM a_FEE ORDER BY ALL"))
        .isEqualTo("1,1,1,1 1,1,2,2 1,2,1,3 1,2,2,4 2,1,1,5 2,1,2,6");
    assertThat(Ran.of("report", folder.resolve("a").toString(), "--output=" + folder).done())
        .startsWith("Reconciled");
  }

  @Test
  void aMergeKeepsTheChildRowsLevelWithTheirParents() throws IOException {
    String[] merge = {
      "--child-tables", "--key=ACCT-NO", "--mode=merge", "--delete-when=ACCT-STATUS=X"
    };
    load(merge).done();

    zferry("load", List.of("001A20200131+000101C34", "002X20211231-000011C56"), merge).done();
    assertThat(query("FROM a_CARD ORDER BY ALL")).isEqualTo("1,1,C 4,1,D");
    merge[3] = "--delete-missing";
    zferry("load", List.of(CYD, DEE), merge).done();
    assertThat(query("SELECT ACCT_NO, FEE FROM a_FEE ORDER BY ALL")).isEqualTo("4,7 4,8");
  }

  @Test
  void anOverwriteReplacesTheChildRowsOfItsDay() throws IOException {
    String[] day = {
      "--child-tables", "--key=ACCT-NO", "--mode=overwrite", "--by=day", "--constant=day=2027-01-01"
    };
    load(day).done();
    zferry("load", List.of(CYD), day).done();
    day[4] = "--constant=day=2027-01-02";
    zferry("load", List.of(BOB), day).done();

    assertThat(query("FROM a_CARD")).isEqualTo("2,2027-01-02,1,C");
  }
}
