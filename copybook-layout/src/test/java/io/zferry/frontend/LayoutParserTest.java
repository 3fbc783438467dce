package io.zferry.frontend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.zferry.copybook.Copybook;
import io.zferry.error.Failure;
import io.zferry.error.Spelling;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnSpec;
import org.junit.jupiter.params.ParameterizedTest;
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
}
