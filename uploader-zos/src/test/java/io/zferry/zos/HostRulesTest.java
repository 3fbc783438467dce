package io.zferry.zos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Behaviour of JZOS and the C library that a step must allow for. */
class HostRulesTest extends StepHarness {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "IBM-1047", "IBM-273"})
  void cardsAreEbcdicWhateverTheLocaleIs(String locale) throws Exception {
    set("JZOS_ENCODING", locale);
    List<String> records = infile(1, 3);
    load(0, "SERVICE-ACCOUNT=worker@bank.iam.gserviceaccount.com");
    assertThat(rows()).isEqualTo(records);
  }

  @ParameterizedTest
  @ValueSource(strings = {"* No statement", "FRAMING=ZOWE"})
  void rrdsIsShippedWithoutItsRecordNumbers(String statement) throws Exception {
    List<String> records = infile(2, 300);
    set("INFILE_RECORG", "RR");
    load(0, statement);
    assertThat(rows()).isEqualTo(records);
  }

  @Test
  void sequentialRecordThatLooksLikeAnRrdsKeyIsShippedWhole() throws Exception {
    String record = "00".repeat(15) + "01" + "c1c2";
    text("COPYBOOK", "       01 REC PIC X(18).");
    binary("INFILE", "FB", "18", HexFormat.of().parseHex(record));
    load(0);
    assertThat(rows()).containsExactly(record);
  }
}
