package io.zferry.frontend;

import static io.zferry.copybook.Layouts.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.zferry.copybook.Copybook;
import io.zferry.error.Failure;
import io.zferry.error.Spelling;
import io.zferry.layout.Limits;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnSpec;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutParserTest {
  private static final String COBOL = "       01 T. 05 A PIC X(2).";
  private static final String SYSPUNCH = "LOAD DATA INTO TABLE T (A CHAR(2))";

  @ParameterizedTest
  @ValueSource(strings = {COBOL, SYSPUNCH})
  void readingOptionsApplyOnceWhicheverParserReadsTheText(String text) {
    ReadOptions options =
        ReadOptions.DEFAULTS.with(ReadOption.RENAME, "A=B").with(ReadOption.FILE_COLUMN, "F");

    assertThat(Copybook.of("t", text).layout(options).tables().get(0).schema().columns())
        .extracting(ColumnSpec::name)
        .containsExactly("B", "F");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "       COPY OTHER.",
        "       01 T. 05 :A: PIC X.",
        "       01 T. 05 A PIC X OCCURS 1 TO UNBOUNDED.",
        "LOAD DATA INTO TABLE T (A DECIMAL)",
        "LOAD DATA CCSID(4711) INTO TABLE T (A INT)"
      })
  void aJobStepIsNeverToldToUseAFlag(String text) {
    Failure failure =
        Failure.of(catchThrowable(() -> Copybook.of("t", text).layout(ReadOptions.DEFAULTS)));

    assertThat(failure.spelled(Spelling.FLAG)).contains(" --");
    assertThat(failure.spelled(Spelling.JCL)).doesNotContain("--");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          LOAD DATA INTO TABLE T (A POSITION(16777216) CHAR(2))        | a record has at most 16777216 bytes
          LOAD DATA INTO TABLE T (A POSITION(1) VARCHAR, B POSITION(*) INT, C POSITION(90) INT) CREATE TABLE T (A VARCHAR(9) NOT NULL, B INT NOT NULL, C INT NOT NULL) | position 90 follows a VARCHAR that is not padded
          LOAD DATA FORMAT DELIMITED DECPT ';' INTO TABLE T (A INT)    | DECPT must be a point or a comma
          LOAD DATA FORMAT DELIMITED INTO TABLE T (A INT) INTO TABLE U (B INT) | there are several layouts
          LOAD DATA INTO TABLE T (A INT) INTO TABLE U (B INT)          | there are several layouts
          CREATE TABLE T (A INT); ALTER TABLE T ADD B INT ALTER TABLE T ADD C INT; | end the ALTER TABLE before this one
          """)
  void db2StatementsWithNoSureLayoutAreRefused(String text, String cause) {
    refusal(text).hasMessageContaining(cause);
  }

  @Test
  void aLoadStatementIsTheOnlyDescriptionOfItsFile() {
    refusal(SYSPUNCH, "record T").hasMessageContaining("cannot apply to a LOAD statement");
    refusal(COBOL, Map.of("punch", SYSPUNCH), "extra-copybook punch")
        .hasMessageContainingAll("punch", "cannot be joined with a copybook");
  }

  @Test
  void db2StatementsPastTheLimitsAreRefused() {
    refusal("LOAD DATA INTO TABLE T (" + "A INT,\n".repeat(Limits.COLUMNS) + "B INT)")
        .hasMessageContaining("more than 20000 fields");
    refusal(SYSPUNCH + ";".repeat(Limits.COPYBOOK_WORDS))
        .hasMessageContaining("more than 1000000 words");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          PHDAM | 05 A PIC X(4).                  | SHOP=R  | ACCESS=PHDAM
          HDAM  | 05 A PIC X(4).                  | STORE=R | the DBD has no such segment
          HDAM  | 05 A PIC X(5).                  | SHOP=R  | R has 5 bytes, so it cannot describe the segment SHOP
          HDAM  | 05 A PIC X(3).                  |         | It is not clear which record describes the segment SHOP
          HDAM  | 05 FILLER PIC X. 05 A PIC X(3). | SHOP=R  | its bytes 1 to 2, and its copybook has FILLER
          """)
  void aDbdThatDoesNotFitItsCopybooksIsRefused(
      String access, String fields, @Nullable String segment, String cause) {
    Map<String, String> files =
        Map.of(
            "shop.dbd",
            """
         DBD NAME=SHOPS,ACCESS=%s
         SEGM NAME=SHOP,PARENT=0,BYTES=4
         FIELD NAME=(ID,SEQ,U),START=1,BYTES=2
         SEGM NAME=SALE,PARENT=SHOP,BYTES=9
        """
                .formatted(access),
            "sale.cpy",
            "01 SALE. 05 B PIC X(9).");
    String[] options =
        Stream.concat(
                Stream.of("dbd shop.dbd", "extra-copybook sale.cpy"),
                Stream.ofNullable(segment).map("segment "::concat))
            .toArray(String[]::new);
    refusal("01 R. " + fields, files, options).hasMessageContaining(cause);
  }
}
