package io.zferry.copybook;

import static io.zferry.copybook.Layouts.columns;
import static io.zferry.copybook.Layouts.field;
import static io.zferry.copybook.Layouts.options;
import static io.zferry.copybook.Layouts.positions;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.layout.CodePage;
import io.zferry.layout.Layout;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.RecordFormat;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CobolProgramTest {
  private static final String PROGRAM =
      """
      000100 IDENTIFICATION DIVISION.
      000200 PROGRAM-ID. PAY.
      000300 AUTHOR. O'HARA.
      000400 ENVIRONMENT DIVISION.
      000500 SPECIAL-NAMES. CURRENCY SIGN IS 'F'
      000600     DECIMAL-POINT IS COMMA.
      000700 DATA DIVISION.
      000800 FILE SECTION.
      000900 FD  PAY-FILE RECORDING MODE F RECORD CONTAINS 20 CHARACTERS.
      001000 01  PAY-HEAD PIC X(4).
      001100     COPY PAYREC REPLACING ==:P:== BY ==PAY==.
      001200 FD  LOG-FILE RECORD IS VARYING IN SIZE DEPENDING ON N.
      001300 01  LOG-REC PIC X(9).
      001400 WORKING-STORAGE SECTION.
      001500 77  N PIC 9.
      001600 01  ODD PIC X(4) COMP-X.
      001700     COPY DFHAID.
      001800 01  OPEN-ENDED. 05 A PIC X.
      001900     COPY LOST.
      002000 LINKAGE SECTION.
      002100 01  PASSED. 05 B PIC X(2).
      002200 PROCEDURE DIVISION USING PASSED.
      002300     DISPLAY 'it runs. 01 X. COPY NONE.
      """;

  private static Copybook program() {
    Copybook.Library library =
        member ->
            Optional.of("01 :P:-REC. 05 :P:-SUM PIC FF.FF9,99.".getBytes(UTF_8))
                .filter(text -> member.equals("PAYREC"));
    return Copybook.read("pay.cbl", PROGRAM.getBytes(UTF_8), ReadOptions.DEFAULTS, library);
  }

  private static Layout record(String name) {
    return program().layout(options("record " + name)).tables().get(0);
  }

  @Test
  void aRecordHasItsProgramsReplacingCurrencyAndDecimalPoint() {
    assertThat(field(record("pay-rec"), "PAY-SUM").storage())
        .isEqualTo(new Storage.Edited("$$,$$9.99", 2, false, true, 'F', CodePage.IBM037));
    assertThat(positions(record("PASSED"))).isEqualTo("B@0+2");
    assertThat(columns(record("PAY-FILE"))).isEqualTo("PAY_HEAD PAY_REC{PAY_SUM}");
  }

  @Test
  void theFileDescriptionGivesTheFormatUnlessTheUserDoes() {
    assertThat(program().complete(options("record PAY-REC")).settings())
        .containsAll(options("recfm F", "lrecl 20").settings());
    assertThat(program().complete(options("record LOG-REC")).get(ReadOption.RECFM))
        .contains(RecordFormat.VARIABLE);
    assertThat(program().complete(options("record PAY-REC", "framing lines")).get(ReadOption.LRECL))
        .isEmpty();
  }

  @Test
  void listsTheRecordsAndRefusesOnlyThoseThatAreWrongOrIncomplete() {
    assertThatThrownBy(() -> program().layout(ReadOptions.DEFAULTS))
        .hasMessageEndingWith(
            "It has PAY-FILE, PAY-HEAD, PAY-REC, LOG-FILE, LOG-REC, ODD, OPEN-ENDED, PASSED");
    assertThatThrownBy(() -> record("ODD"))
        .hasMessageContaining("line 16")
        .hasMessageContaining("COMP-X");
    assertThatThrownBy(() -> record("OPEN-ENDED"))
        .hasMessageContaining("COPY LOST: there is no such member");
    assertThatThrownBy(() -> record("IN-LOST")).hasMessageContaining("COPY LOST");
  }
}
