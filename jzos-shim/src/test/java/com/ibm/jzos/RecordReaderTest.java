package com.ibm.jzos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordReaderTest {
  private static final HexFormat HEX = HexFormat.of();
  @TempDir Path folder;

  @AfterEach
  void freeTheDd() {
    Stream.of("IN", "IN_RECFM", "IN_LRECL", "IN_DSN").forEach(System::clearProperty);
  }

  @Test
  void variableRecordsComeWithoutTheirRdwAndMayBeEmpty() throws IOException {
    assertThat(read("VB", "10", 9, "00060000c1c2" + "00040000" + "00050000c3"))
        .containsExactly("c1c2", "", "c3");
  }

  @Test
  void segmentsArriveJoined() throws IOException {
    assertThat(read("VBS", "X", 9, "00050100c1" + "00050300c2" + "00050200c3" + "00050000c4"))
        .containsExactly("c1c2c3", "c4");
  }

  @Test
  void shortBufferTruncatesSilently() throws IOException {
    assertThat(read("FB", "3", 2, "c1c2c3c4c5c6")).containsExactly("c1c2", "c4c5");
  }

  @Test
  void concatenationIsOneStream() throws IOException {
    assertThat(read("FB", "2", 2, "c1c2", "", "c3c4")).containsExactly("c1c2", "c3c4");
  }

  @ParameterizedTest
  @CsvSource({
    "FB, 2, c1c2c3, ends inside a record",
    "VB, 5, 00060000c1c2, longer than LRECL",
    "VB, 9, 00050100c1, descriptor word",
    "VBS, 9, 00050200c1, descriptor word",
    "VBS, 9, 00050100c1, ends inside a record"
  })
  void damageIsAnError(String recfm, String lrecl, String hex, String cause) {
    assertThatThrownBy(() -> read(recfm, lrecl, 9, hex))
        .isInstanceOf(ZFileException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void textMemberBecomesEbcdicCards() throws IOException {
    Files.writeString(folder.resolve("MEM"), "A1\r\n", UTF_8);
    System.setProperty("IN", folder.resolve("none") + File.pathSeparator + folder);
    byte[] card = new byte[100];

    assertThatThrownBy(() -> new ZFile("//DD:IN(OTHER)", "rb,type=record"))
        .isInstanceOfSatisfying(
            ZFileException.class, missing -> assertThat(missing.getErrno()).isEqualTo(67));
    assertThat(new ZFile("//DD:IN(MEM)", "rb,type=record,noseek").read(card)).isEqualTo(80);
    assertThat(HEX.formatHex(card, 0, 80)).isEqualTo("c1f1" + "40".repeat(78));
  }

  @Test
  void dummyIsNamedNullfileAndHasNoRecords() throws IOException {
    System.setProperty("IN", "DUMMY");

    assertThat(ZFile.readJFCB("IN").getJfcbdsnm()).isEqualTo("NULLFILE");
    assertThat(RecordReader.newReaderForDD("IN").read(new byte[80])).isEqualTo(-1);
  }

  private List<String> read(String recfm, String lrecl, int room, String... files)
      throws IOException {
    StringJoiner paths = new StringJoiner(File.pathSeparator);
    for (String hex : files) {
      paths.add(Files.write(Files.createTempFile(folder, "", ""), HEX.parseHex(hex)).toString());
    }
    System.setProperty("IN", paths.toString());
    System.setProperty("IN_RECFM", recfm);
    System.setProperty("IN_LRECL", lrecl);
    RecordReader reader = RecordReader.newReaderForDD("IN");
    List<String> records = new ArrayList<>();
    byte[] buffer = new byte[room];
    for (int length = reader.read(buffer); length >= 0; length = reader.read(buffer)) {
      records.add(HEX.formatHex(buffer, 0, length));
    }
    return records;
  }
}
