package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.zferry.layout.CodePage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever the split size, and whatever the data looks like, the rows are a single reader's. */
class SplittingTest {
  private static final String COUNTED =
      "01 R. 05 SERIAL PIC 9(4) COMP. 05 N PIC 9(4) COMP. 05 W PIC S9(9) COMP OCCURS 0 TO 20 DEPENDING ON N.";

  private final List<byte[]> records = new ArrayList<>();
  private final List<String> rows = new ArrayList<>();

  /** Makes records whose words are drawn from {@code words}. */
  private void make(int count, Random random, IntFunction<Integer> words) {
    for (int serial = 1; serial <= count; serial++) {
      int[] values = IntStream.range(0, random.nextInt(21)).map(words::apply).toArray();
      ByteBuffer record =
          ByteBuffer.allocate(4 + 4 * values.length)
              .putShort((short) serial)
              .putShort((short) values.length);
      Arrays.stream(values).forEach(record::putInt);
      records.add(record.array());
      rows.add(
          "{'SERIAL':"
              + serial
              + ",'N':"
              + values.length
              + ",'W':["
              + Arrays.stream(values)
                  .mapToObj(value -> "{'W':" + value + "}")
                  .collect(Collectors.joining(","))
              + "]}");
    }
  }

  private static int crc32c(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }

  private int readAtManySizes(Reader reader, byte[] data, Random random) {
    int redone = 0;
    for (int size :
        IntStream.concat(IntStream.of(1, 2, 3, 4, data.length), random.ints(25, 5, 400))
            .toArray()) {
      Reader.Result read = reader.with("split-size=" + size).read(data);
      assertThat(read.rows()).as("split size %d", size).isEqualTo(rows);
      assertThat(read.proved().sources().get(0).crc32c()).isEqualTo(crc32c(data));
      redone += read.redone();
    }
    return redone;
  }

  @ParameterizedTest
  @EnumSource
  void readsDataThatLooksLikeDescriptors(Transfers transfer) {
    Random random = new Random(transfer.ordinal());
    int[] decoys = {
      0x00040000, 0x00080000, 0x00080100, 0x00080200, 0x000C0000, 0x80000008, 0, 4, 0x0400
    };
    make(40, random, index -> decoys[random.nextInt(decoys.length)]);
    readAtManySizes(
        Reader.of(COUNTED, "framing=" + transfer.framing), transfer.frame(records, random), random);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BARE")
  void passesOverSeveralTrailers(Transfers transfer) {
    Random random = new Random(4);
    make(12, random, index -> 0x00080000);
    records.addAll(
        List.of(Reader.bytes("C5D5C4"), Reader.bytes("E2E4D4F1F2F3F4F5"), Reader.bytes("FF")));

    readAtManySizes(
        Reader.of(COUNTED, "trailer=3", "framing=" + transfer.framing),
        transfer.frame(records, random),
        random);
  }

  @Test
  void redoesRangesThatAChainInTheDataMisled() {
    Random random = new Random(1);
    make(40, random, index -> 0x00040000);
    assertThat(
            readAtManySizes(
                Reader.of(COUNTED, "framing=rdw"), Transfers.RDW.frame(records, random), random))
        .isPositive();
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BARE")
  void guessesRightOnOrdinaryDataAndDetectsItsFraming(Transfers transfer) {
    Random random = new Random(2);
    make(9000, random, index -> random.nextInt(1 << random.nextInt(1, 31)));
    Reader.Result read =
        Reader.of(COUNTED, "split-size=20000").read(transfer.frame(records, random));
    assertThat(read.framing()).isEqualTo(transfer.framing);
    assertThat(read.rows()).isEqualTo(rows);
    assertThat(read.redone()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "fixed, 037, ''",
    "lines, 037, 15",
    "lines, 037, 25",
    "lines, ascii, 0A",
    "lines, ascii, 0D0A"
  })
  void readsFixedRecordsAndLines(String framing, String page, String lineEnd) {
    Random random = new Random(3);
    for (int serial = 100; serial < 160; serial++) {
      String text = "x".repeat(random.nextInt(6));
      records.add(
          (serial + (lineEnd.isEmpty() ? text + " ".repeat(5 - text.length()) : text))
              .getBytes(CodePage.of(page).charset()));
      records.add(Reader.bytes(lineEnd));
      rows.add("{'A':" + serial + ",'B':'" + text + "'}");
    }
    Reader reader =
        Reader.of("01 R. 05 A PIC 999. 05 B PIC X(5).", "framing=" + framing, "encoding=" + page);
    assertThat(readAtManySizes(reader, Transfers.join(records), random)).isZero();
  }

  @Test
  void readsEveryMemberOfAGzipFile() throws IOException {
    Random random = new Random(4);
    make(50, random, index -> index);
    byte[] data = Transfers.RDW.frame(records, random);
    byte[] packed =
        Transfers.join(
            List.of(
                Transfers.gzip(Arrays.copyOf(data, 99)),
                Transfers.gzip(Arrays.copyOfRange(data, 99, data.length))));
    assertThat(Reader.of(COUNTED, "split-size=10").read(packed).rows()).isEqualTo(rows);
    assertThatThrownBy(() -> Reader.of(COUNTED).read(Arrays.copyOf(packed, packed.length - 9)))
        .hasMessageContaining("not a complete, valid gzip");
  }

  @ParameterizedTest
  @EnumSource(names = {"RDW", "ZOWE", "BARE"})
  void readsPartsAsOneDatasetAndHoldsThemToTheirChecksums(Transfers transfer) throws IOException {
    Random random = new Random(5);
    make(60, random, index -> index);
    Map<String, byte[]> files = new HashMap<>();
    List<Part> parts = new ArrayList<>();
    for (int part = 0; part < 3; part++) {
      byte[] bytes = transfer.frame(records.subList(20 * part, 20 * part + 20), random);
      files.put("p" + part, part == 1 ? Transfers.gzip(bytes) : bytes);
      parts.add(new Part("p" + part, bytes.length, part == 1, crc32c(bytes)));
    }
    Reader reader = Reader.of(COUNTED, "split-size=300", "framing=" + transfer.framing);
    Opener opener = Reader.opener(files);
    assertThat(reader.read(new Dataset("D", parts, 60L), opener).rows()).isEqualTo(rows);
    assertThatThrownBy(() -> reader.read(new Dataset("D", parts, 61L), opener))
        .hasMessageContaining("sent with 61 records");
    files.get("p2")[transfer == Transfers.BARE ? 0 : 4] ^= 1;
    assertThatThrownBy(() -> reader.read(new Dataset("D", parts, 60L), opener))
        .hasMessageContaining("p2 was sent with the CRC32C");
    Reader oneRange = Reader.of(COUNTED, "framing=" + transfer.framing);
    assertThatThrownBy(() -> oneRange.read(new Dataset("D", parts, 60L), opener))
        .hasMessageContaining("the data from p0 to p2 was sent with the CRC32C");
    files.get("p2")[transfer == Transfers.BARE ? 0 : 4] ^= 1;
    Reader.Result together = oneRange.read(new Dataset("D", parts, 60L), opener);
    assertThat(together.proved().ranges()).hasSize(1);
    assertThat(together.rows()).isEqualTo(rows);
  }

  @ParameterizedTest
  @EnumSource
  void tellsOfDamageAlikeAtEverySplitSize(Transfers transfer) {
    Random random = new Random(6);
    make(30, random, index -> index);
    byte[] whole = transfer.frame(records, random);
    Reader reader = Reader.of(COUNTED, "framing=" + transfer.framing);
    byte[] smashed = whole.clone();
    Arrays.fill(smashed, 600, 720, (byte) 0xC1);
    for (byte[] data : List.of(Arrays.copyOf(whole, whole.length - 1), smashed)) {
      String message = catchThrowable(() -> reader.read(data)).getMessage();
      assertThat(message).containsPattern("test.dat, record \\d+ \\(byte \\d+\\)");
      for (int size : new int[] {3, 17, 130, 611}) {
        assertThatThrownBy(() -> reader.with("split-size=" + size).read(data)).hasMessage(message);
      }
    }
  }

  @Test
  void refusesAFileThatEndsBetweenTheRecordsOfABlock() {
    byte[] data = Reader.bytes("000E0000 00050000C1");
    for (int size = 1; size < 12; size++) {
      Reader reader = Reader.of("01 R. 05 A PIC X.", "framing=bdw", "split-size=" + size);
      assertThatThrownBy(() -> reader.read(data))
          .hasMessageContainingAll("ends inside", "block of 14 bytes");
    }
  }
}
