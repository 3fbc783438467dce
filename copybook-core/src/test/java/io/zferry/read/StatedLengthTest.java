package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.decode.Reject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Records that have their RDW or their length among their fields, and several trailers. */
class StatedLengthTest {
  private static final String DESCRIBED =
      "01 R. 05 LL PIC S9(4) COMP. 05 ZZ PIC S9(4) COMP. 05 A PIC X(4). 05 B PIC X(60).";
  private static final String COUNTED = "01 R. 05 K PIC X. 05 L PIC S9(3) COMP-3. 05 A PIC X(4).";

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BARE")
  void everyTransferGivesTheRdwOrIsRefusedWithoutTheOption(Transfers transfer) {
    byte[] data =
        transfer.frame(
            Collections.nCopies(9, Reader.bytes(Reader.ebcdic("WEST" + "x".repeat(50)))),
            new Random(1));
    int length = transfer == Transfers.EXCLUSIVE ? 54 : 58;

    assertThat(Reader.of(DESCRIBED, "keep-rdw", "split-size=70").read(data).rows())
        .hasSize(9)
        .containsOnly("{'LL':%d,'ZZ':0,'A':'WEST','B':'%s'}".formatted(length, "x".repeat(50)));
    assertThatThrownBy(() -> Reader.of(DESCRIBED).read(data))
        .hasMessageContaining("add --keep-rdw");
    assertThat(Reader.of(DESCRIBED, "keep-rdw=false").read(data).rows()).hasSize(9);
  }

  @Test
  void anRdwWithNoTellingNameIsNoticedByItsRejects() {
    Reader reader =
        Reader.of(
            "01 R. 05 F1 PIC 9(4) COMP. 05 F2 PIC XX. 05 N PIC 99. 05 A PIC X(9).",
            "max-rejects=100%");

    assertThatThrownBy(() -> reader.rows("000A0000 F1F2C1C2C3C4"))
        .hasMessageContaining("add --keep-rdw");
  }

  @ParameterizedTest
  @CsvSource({
    "LL, 000C0000 00080000C1C2C3C4",
    "NAME-LEN, 000A0000 0004C1C2C3C4",
    "BRANCH, 000A0000 30390001C1C2"
  })
  void aRecordThatStartsWithItsOwnNumberIsNoAlarm(String name, String hex) {
    assertThat(Reader.of(DESCRIBED.replace("LL", name), "framing=rdw").rows(hex)).hasSize(1);
  }

  @Test
  void aRejectKeepsItsRdwAndGetsNoSecond() throws IOException {
    String entries = "01 R. 05 RDW PIC 9(9) COMP. 05 N PIC ";
    Reject reject =
        Reader.of(entries + "9.", "keep-rdw", "max-rejects=1")
            .read("00050000 5B 00050000 F1")
            .rejects()
            .get(0);

    assertThat(
            Reader.of(entries + "X.", "keep-rdw", "framing=rejects")
                .read(RejectsFile.line("a", reject).getBytes(StandardCharsets.UTF_8))
                .rows())
        .containsExactly("{'RDW':327680,'N':'$'}");
  }

  @Test
  void fixedRecordsDoNotPassForRdwsThatLeaveThemselvesOut() {
    Reader reader = Reader.of("01 R. 05 K PIC 9(9) COMP. 05 N PIC 9(4) COMP. 05 A PIC X(18).");

    assertThat(reader.rows("00000000 0004" + "00".repeat(18)))
        .containsExactly("{'K':0,'N':4,'A':null}");
    assertThatThrownBy(() -> reader.rows("00140000 0004" + "C1".repeat(18)))
        .hasMessageContainingAll("--framing rdw-exclusive", "--framing fixed");
  }

  @Test
  void theRdwCannotBeMasked() {
    assertThatThrownBy(
            () ->
                Reader.of("01 R. 05 W PIC 9(9) COMP. 05 A PIC X.", "keep-rdw", "mask=W=last4")
                    .rows("00050000C1"))
        .hasMessageContaining("The RDW cannot be masked");
  }

  @Test
  void aLengthFieldCutsTheRecordsOfOneWorker() {
    assertThat(
            Reader.of(COUNTED, "length-field=L+3", "split-size=2", "header=1", "trailer=2")
                .rows("C8000C C1002CC1C2 C2000C C3004CC1C2C3C4 E3000C E3000C"))
        .containsExactly(
            "{'K':'A','L':2,'A':'AB'}", "{'K':'B','L':0,'A':''}", "{'K':'C','L':4,'A':'ABCD'}");
  }

  @ParameterizedTest
  @CsvSource({
    "length-field=L, C1002C, is no length of a record",
    "length-field=L, C1C1C1, is no length of a record",
    "length-field=L, C1005CC1, more than the 4 bytes",
    "length-field=L, C1003CC1, ends inside a record",
    "length-field=A, C1, must be a whole number",
    "length-field=M, C1, the layout has no M",
    "length-field=L+x, C1, REC-LEN+4",
    "length-field=L framing=rdw, C1, leave it out",
    "length-field=L recfm=FB, C1, leave it out",
    "keep-rdw framing=fixed, C1, needs variable records",
    "keep-rdw, C1003CC1C2C3C4, is not an RDW",
    "trailer=3, C1003CC1C2C3C4 C1003CC1C2C3C4, lacks its header or trailer",
    "trailer=2 framing=rdw, 00070000C1003C 00050000E3 00050000E3 0009, ends inside",
    "trailer=10001, C1, up to 10000"
  })
  void refuses(String options, String hex, String cause) {
    assertThatThrownBy(() -> Reader.of(COUNTED, options.split(" ")).rows(hex))
        .hasMessageContaining(cause);
  }
}
