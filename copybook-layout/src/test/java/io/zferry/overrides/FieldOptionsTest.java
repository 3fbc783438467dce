package io.zferry.overrides;

import static io.zferry.copybook.Layouts.all;
import static io.zferry.copybook.Layouts.columns;
import static io.zferry.copybook.Layouts.field;
import static io.zferry.copybook.Layouts.layout;
import static io.zferry.copybook.Layouts.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.layout.CodePage;
import io.zferry.layout.Condition;
import io.zferry.layout.DatePattern;
import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldOptionsTest {
  private static final String STAFF =
      """
      01 STAFF.
        05 FULL-NAME. 49 NAME-LEN PIC S9(4) COMP. 49 NAME-TEXT PIC X(20).
        05 HOME. 10 CITY PIC X(5). 10 ZIP PIC 9(5).
        05 WORK. 10 CITY PIC X(5). 10 CITY PIC N(2).
        05 BORN PIC S9(7) COMP-3. 05 BORN-NULL PIC S9(4) COMP.
        05 HIRED. 10 YYYY PIC 9(4). 10 MM PIC 99. 10 DD PIC 99.
        05 STAMP PIC X(26). 05 RATE COMP-2.
        05 N PIC 9. 05 PAID PIC 9(8) OCCURS 0 TO 2 DEPENDING ON N. 05 FLAG PIC X.
      """;

  @Test
  void theNearestEncodingHoldsAndNationalFieldsKeepTheirs() {
    Layout layout =
        layout(STAFF, "encoding ascii", "field-encoding work=273", "floats ieee", "omit HOME");
    assertThat(all(layout, Field.class))
        .filteredOn(field -> field.name().cobol().equals("CITY"))
        .map(field -> ((Storage.Text) field.storage()).page().name())
        .containsExactly("US-ASCII", "IBM273", "UTF-16BE");
    assertThat(all(layout, Table.class).get(0).counter()).isEqualTo(field(layout, "N"));
    assertThat(((Storage.Zoned) field(layout, "N").storage()).page().name()).isEqualTo("US-ASCII");
    assertThat(field(layout, "RATE").storage())
        .isEqualTo(new Storage.Floating(Storage.FloatFormat.IEEE));
  }

  @Test
  void columnsCanBeMergedRenamedOmittedAndAdded() {
    Layout layout =
        layout(
            STAFF,
            "varchar full_name",
            "rename city of home=TOWN",
            "omit WORK.CITY_2",
            "omit N",
            "bytes HIRED",
            "rename PAID=pay-day",
            "file-column source",
            "offset-column at");
    assertThat(columns(layout))
        .isEqualTo(
            "FULL_NAME HOME{TOWN ZIP} WORK{CITY} BORN BORN_NULL HIRED STAMP RATE pay_day[pay_day]"
                + " FLAG source at");
    assertThat(field(layout, "FULL-NAME").storage())
        .isEqualTo(new Storage.Varying(new Storage.Text(CodePage.IBM037)));
    assertThat(field(layout, "HIRED").type()).isEqualTo(ColumnType.BYTES);
    assertThat(layout.length()).isEqualTo(layout(STAFF).length());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          date      | HIRED | CCYYMMDD    | YEAR4 MONTH2 DAY2
          date      | PAID  | mmddyyyy    | MONTH2 DAY2 YEAR4
          date      | BORN  | CYYMMDD     | YEARS_SINCE_19003 MONTH2 DAY2
          date      | BORN  | julian      | YEAR4 DAY_OF_YEAR3
          date      | ZIP   | julian      | YEAR2 DAY_OF_YEAR3
          date      | STAMP | ddMMMyyyy   | DAY2 MONTH_NAME3 YEAR4
          date      | STAMP | iso         | YEAR4 - MONTH2 - DAY2
          timestamp | STAMP | db2         | YEAR4 - MONTH2 - DAY2 - HOUR2 - MINUTE2 - SECOND2 - FRACTION6
          timestamp | STAMP | YYYYMMDD'T'HHMMSSSS | YEAR4 MONTH2 DAY2 - HOUR2 MINUTE2 SECOND2 FRACTION2
          """)
  void patternsAreReadAsPeopleWriteThem(String option, String name, String pattern, String parts) {
    Field field =
        field(layout(STAFF, option + " " + name + "=" + pattern, "first-year 1950"), name);
    assertThat(field.type().kind().name()).isEqualToIgnoringCase(option);
    assertThat(((Storage.Temporal) field.storage()).pattern().parts())
        .map(
            part ->
                part.unit() == DatePattern.Unit.SEPARATOR ? "-" : "" + part.unit() + part.width())
        .containsExactly(parts.split(" "));
  }

  @Test
  void aNullConditionTestsTheFieldAsItIsStored() {
    Layout layout =
        layout(
            STAFF,
            "null-if BORN=BORN-NULL",
            "omit BORN-NULL",
            "date PAID=yyyyMMdd",
            "null-if PAID=PAID:99999999");
    assertThat(field(layout, "BORN").nullIf())
        .isEqualTo(new Condition(field(layout(STAFF), "BORN-NULL"), new Condition.IsNegative()));
    assertThat(field(layout, "PAID").nullIf())
        .isEqualTo(
            new Condition(
                field(layout(STAFF), "PAID"), new Condition.IsNumber(new BigDecimal("99999999"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          omit STAMPS                 | Did you mean STAFF.STAMP
          omit CITY                   | STAFF.HOME.CITY, STAFF.WORK.CITY, STAFF.WORK.CITY_2
          omit STAFF                  | no column
          rename BORN=stamp           | two columns
          file-column FLAG            | two columns
          date ZIP=YYDDD              | --first-year
          date BORN=yyyyMMdd          | too short
          date PAID=yyyy-DDD          | only digits
          date STAMP=yyyyMM           | one month and day
          date STAMP=yyyyMMddHH       | --timestamp
          date STAMP=yyyyQQ           | not valid in a pattern
          date RATE=yyyyMMdd          | text or an integer
          timestamp STAMP=yyyyMMdd    | needs HH
          varchar HOME                | S9(4) COMP
          bytes STAFF                 | length varies
          field-encoding RATE=273     | no field whose code page
          null-if BORN=ZIP            | never negative
          null-if BORN=PAID:0         | is in a table
          null-if BORN=FLAG:Y         | moves with an item
          carry BORN                  | needs --split-tables
          unpadded                    | needs --varchar
          null-if ZIP=BORN;null-if ZIP=BORN-NULL | already has another --null-if
          rename BORN=                | the new name is missing
          constant DAY=               | the value is empty
          constant DAY=2027-02-29     | the calendar has no day 2027-02-29
          constant DAY=0000-01-01     | expected a date such as
          key BORN,,ZIP               | names with commas between them
          column-delimiter tab        | need a CREATE TABLE
          ddl staff.sql               | SYSPUNCH file as --copybook
          segment ROOT=STAFF          | --segment needs --dbd
          """)
  void anOptionThatDoesNotFitIsRefused(String option, String cause) {
    refusal(STAFF, option.split(";")).hasMessageContaining(cause);
  }

  @Test
  void aLabelWhoseValueTheFieldCannotHoldIsRefused() {
    refusal("01 R. 05 A PIC X. 88 OPEN-ITEM VALUE 'YES'.", "labels")
        .hasMessageContainingAll("YES", "OPEN", "cannot be compared");
  }

  @Test
  void aColumnIsNeverGuessedFromANameThatSeveralHave() {
    assertThatThrownBy(() -> layout(STAFF).column("CITY"))
        .hasMessageContaining("Write HOME.CITY or WORK.CITY");
    Layout renamed =
        layout("01 R. 05 G. 10 A PIC X. 05 H. 10 A PIC X.", "rename G.A=B", "rename H.A=C");
    assertThatThrownBy(() -> renamed.column("A"))
        .hasMessageContaining("Several fields are named A");
  }

  @Test
  void aGroupAroundAnUnpaddedVarcharHasNoFixedBytes() {
    refusal(
            "01 R. 05 G. 10 V. 49 L PIC S9(4) COMP. 49 T PIC X(4). 10 A PIC X.",
            "varchar V",
            "unpadded",
            "bytes G")
        .hasMessageContaining("VARCHAR that is not padded");
  }
}
