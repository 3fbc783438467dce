package io.zferry.overrides;

import static io.zferry.copybook.Layouts.all;
import static io.zferry.copybook.Layouts.columns;
import static io.zferry.copybook.Layouts.dataset;
import static io.zferry.copybook.Layouts.field;
import static io.zferry.copybook.Layouts.layout;
import static io.zferry.copybook.Layouts.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.copybook.Layouts;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordTypesTest {
  private static final String BANK =
      """
      01 R. 05 KIND PIC X. 05 CODE-NO PIC S99 COMP. 05 BODY PIC X(20).
        05 CUSTOMER REDEFINES BODY. 10 ID PIC X(4).
        05 ACCOUNT REDEFINES BODY. 10 ACCT PIC 9(3). 10 KIND-2 PIC X.
          10 LOAN PIC 99. 10 CARD REDEFINES LOAN PIC XX.
        05 POSTING REDEFINES BODY. 10 ID PIC 9. 10 KIND PIC X.
      """;
  private static final String BATCH =
      """
      01 HEAD. 05 KIND PIC X. 05 RECORDS-SENT PIC 9(5).
      01 SALE. 05 KIND PIC X. 05 PART OCCURS 2. 10 AMOUNT PIC S9(5)V99 COMP-3.
      01 TAIL. 05 KIND PIC X. 05 TOTAL PIC S9(9)V99. 05 SALES PIC 9(5).
      """;

  private static List<String> rules(List<Rule> rules) {
    return rules.stream()
        .map(
            rule ->
                rule.condition().field().name().path()
                    + " "
                    + rule.condition().match()
                    + " "
                    + rule.choice())
        .toList();
  }

  private static List<String> rules(Layout layout, int set) {
    return rules(all(layout, Overlays.class).get(set).rules());
  }

  @Test
  void valuesAreTextNumbersOrBytesAndAnyOtherComesLast() {
    Layout layout =
        layout(
            BANK,
            "when R.KIND=*:BODY",
            "when R.KIND='*':customer",
            "when CODE_NO=+007:ACCOUNT",
            "when R.KIND=x'c1':POSTING",
            "when KIND-2=L:LOAN");
    assertThat(rules(layout, 0))
        .containsExactly(
            "R.KIND IsText[value=*] 1",
            "R.CODE-NO IsNumber[value=7] 2",
            "R.KIND IsBytes[hex=C1] 3",
            "R.KIND IsAny[] 0");
    assertThat(rules(layout, 1)).containsExactly("R.ACCOUNT.KIND-2 IsText[value=L] 0");
  }

  @Test
  void aRepeatedSelectorIsTheOneInTheRulesOwnRecord() {
    assertThat(rules(layout(BATCH, "when KIND=H:HEAD", "when KIND=T:TAIL"), 0))
        .containsExactly("HEAD.KIND IsText[value=H] 0", "TAIL.KIND IsText[value=T] 2");
  }

  @Test
  void eachOccurrenceMayChooseItsOwnOverlay() {
    String text = "01 R. 05 T OCCURS 2. 10 K PIC 9. 10 A PIC X. 10 REDEFINES A. 15 B PIC 9.";
    assertThat(rules(layout(text, "when K=1:A", "when K=Z:B"), 0))
        .containsExactly("R.T.K IsNumber[value=1] 0", "R.T.K IsBytes[hex=E9] 1");
  }

  @Test
  void splitTablesHoldTheCommonFieldsAndTheirParentsKeys() {
    DatasetLayout dataset =
        dataset(
            BANK,
            "when R.KIND=C:CUSTOMER",
            "when R.KIND=A:ACCOUNT",
            "when R.KIND=P:POSTING",
            "split-tables",
            "carry CUSTOMER.ID",
            "carry ACCT");
    assertThat(dataset.tables())
        .map(table -> table.name() + ": " + columns(table))
        .containsExactly(
            "CUSTOMER: KIND CODE_NO ID",
            "ACCOUNT: ID KIND CODE_NO ACCT KIND_2 LOAN CARD",
            "POSTING: ID_2 ACCT KIND CODE_NO ID KIND_2");
    assertThat(dataset.routes()).map(Rule::choice).containsExactly(0, 1, 2);
    assertThat(dataset.tables()).map(Layout::length).containsOnly(23);
    assertThat(Layouts.positions(dataset.tables().get(2))).startsWith("ID@-4+4 ACCT@-8+3 KIND@0");
    assertThat(field(dataset.tables().get(2), "ACCT").nullIf().field().offset()).isEqualTo(-9);
  }

  @Test
  void aHeaderAndTrailerLeaveTheDataRecordUnwrapped() {
    DatasetLayout dataset =
        dataset(
            BATCH,
            "header HEAD",
            "trailer TAIL",
            "when KIND=T:TAIL",
            "control-count RECORDS-SENT:all",
            "control-count SALES",
            "control-total TOTAL=AMOUNT");
    Layout header = dataset.header().layout();
    Layout trailer = dataset.trailer().layout();
    assertThat(dataset.length()).isEqualTo(17);
    assertThat(columns(dataset.tables().get(0))).isEqualTo("KIND PART[AMOUNT]");
    assertThat(rules(header, 0)).containsExactly(" IsAny[] 0");
    assertThat(rules(trailer, 0)).containsExactly("TAIL.KIND IsText[value=T] 0");
    assertThat(dataset.checks())
        .containsExactly(
            new DatasetLayout.CountCheck(List.of(field(header, "RECORDS-SENT")), true, true),
            new DatasetLayout.CountCheck(List.of(field(trailer, "SALES")), false, false),
            new DatasetLayout.TotalCheck(
                field(trailer, "TOTAL"), false, 0, List.of("PART", "AMOUNT")));
  }

  @Test
  void aHeaderAmongTheDataIsNotAnyOtherValue() {
    String[] options = {"header HEAD", "when KIND=H:HEAD", "when KIND=*:SALE", "split-tables"};
    assertThat(rules(dataset(BATCH, options).routes()))
        .containsExactly("HEAD.KIND IsText[value=H] -1", "SALE.KIND IsAny[] 0");
  }

  @Test
  void headersMayBePassedOverByNumber() {
    assertThat(dataset(BATCH, "header 3").header()).isEqualTo(new DatasetLayout.Control(3, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          when KIND=A:HEAD;when KIND=A :SALE       | same value to HEAD
          when KIND=*:HEAD;when SALES=*:TAIL       | same value to HEAD
          when KIND=AB:HEAD                        | cannot hold
          when KIND=X'C1C2':HEAD                   | 2 hexadecimal digits
          when KIND=A:TOTAL                        | not an overlay
          when KIND=A:SAEL                         | Did you mean SALE
          when AMOUNT=1:SALE                       | is in a table
          split-tables                             | needs --when
          when KIND=S:SALE;split-tables;carry TOTAL | one of the record types
          trailer 10001 | up to 10000
          control-count SALES                      | --header or --trailer
          trailer TAIL;control-count KIND          | exact number
          trailer TAIL;control-total TOTAL=SALES   | table of data records
          when KIND=H,KIND=T:HEAD                  | two values at once
          header HEAD;trailer TAIL;control-count RECORDS-SENT+SALES | must be in one record
          trailer TAIL;control-total TOTAL=SALE.KIND | must be an exact number that has a column
          trailer TAIL;control-total TOTAL=AMOUNT;mask AMOUNT=redact | is masked, so it has no total
          when KIND=S:SALE;mask TOTAL=redact       | would hide nothing
          when KIND=S:SALE;split-tables;carry SALE.KIND;parent SALE=HEAD | HEAD is not one of the record types
          when KIND=H:HEAD;when KIND=S:SALE;split-tables;carry HEAD | is a group
          when KIND=T:TAIL;when KIND=S:SALE;split-tables;carry SALES;null-if SALES=TOTAL | cannot be carried
          """)
  void rulesThatCannotHoldAreRefused(String options, String cause) {
    refusal(BATCH, options.split(";")).hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          01 H PIC X. 01 T PIC 9.                                      | header H;trailer T                 | leave no overlay for the data
          01 R. 05 T OCCURS 2. 10 A PIC X. 10 B REDEFINES A PIC 9.     | header B                           | inside a table cannot be a header
          01 R. 05 A PIC X. 01 R. 05 B PIC X.                          | record R                           | several records have this name
          """)
  void optionsThatDoNotFitTheOverlaysAreRefused(String text, String options, String cause) {
    refusal(text, options.split(";")).hasMessageContaining(cause);
  }
}
