package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.files.FileEntry;
import io.zferry.inspect.Inspector;
import io.zferry.inspect.Library;
import io.zferry.options.ReadOptions;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ArchiveTest {
  private static final String XMIT = "60E0C9D5D4D9F0F100420001000150";
  private static final String DUMP = "00000001010100241010800000000000" + "0126005F";

  /** Fixed records of 80 bytes in blocks of 27,920, and then a code for each of some letters. */
  private static final String TERSE = "020000500C006D1000000000" + "0C20C3".repeat(40);

  private static Optional<Archive> of(String hex) {
    return Archive.of(HexFormat.of().parseHex(hex), 1 << 20);
  }

  @Test
  void eachIsKnownWithAnyDescriptorsBeforeIt() {
    for (String before : List.of("", "00540000", "6D10000000540000", "00000050")) {
      assertThat(of(before + XMIT)).contains(Archive.XMIT);
      assertThat(of(before + DUMP)).contains(Archive.DUMP);
      assertThat(of(before + TERSE)).contains(Archive.TERSE);
    }
    assertThat(of("050100FB0C006D5E00000000" + "041101102103".repeat(20))).contains(Archive.TERSE);
    assertThat(of(TERSE.replaceFirst("0C20C3", "2500C2"))).contains(Archive.TERSE);
    assertThat(of("018969A50000")).contains(Archive.TERSE);
    assertThat(of("504B03041400")).contains(Archive.ZIP);
    assertThat(of("504B0506" + "00".repeat(18))).contains(Archive.ZIP);
  }

  @Test
  void recordsThatStartLikeOneAreNot() {
    assertThat(of("C1C2C3C4" + XMIT)).isEmpty();
    assertThat(of("4040C9D5D4D9F0F14040")).isEmpty();
    // A packed key and a binary count that agree with a header, and then zeros, text or numbers.
    for (String rest : List.of("00", "40", "C1", "F0", "0C")) {
      assertThat(of("020000500C006D1000000000" + rest.repeat(120))).as(rest).isEmpty();
    }
  }

  @Test
  void recordsOfSmallNumbersRaiseNoAlarm() {
    Random random = new Random(18);
    byte[] common = HexFormat.of().parseHex("000000000000010102050C101F4080F0F1");
    for (int file = 0; file < 50_000; file++) {
      byte[] bytes = new byte[Archive.SIGNATURE_BYTES];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = common[random.nextInt(common.length)];
      }
      assertThat(Archive.of(bytes, 1 << 20)).isEmpty();
    }
  }

  @Test
  void aRunSaysHowToUnpackIt() {
    assertThatThrownBy(() -> Reader.of("01 R. 05 A PIC X(4).").read(TERSE))
        .hasMessageContainingAll("is a TERSE file", "AMATERSE", "UNPACK");
    assertThatThrownBy(() -> Reader.of("01 R. 05 A PIC X(4).").read(DUMP))
        .hasMessageContainingAll("ADRDSSU", "RESTORE");
  }

  @Test
  void anInspectionNamesAnArchiveOrAnEmptyFile() {
    assertThatThrownBy(() -> inspect(XMIT)).hasMessageContaining("RECEIVE");
    assertThatThrownBy(() -> inspect("")).hasMessageContaining("t is empty");
  }

  private static void inspect(String hex) throws IOException {
    Opener opener = Reader.opener(Map.of("t", Reader.bytes(hex)));
    Inspector.inspect(
        Dataset.of(new FileEntry("t", hex.length() / 2), opener),
        opener,
        ReadOptions.DEFAULTS,
        Library.of(null, ReadOptions.DEFAULTS));
  }
}
