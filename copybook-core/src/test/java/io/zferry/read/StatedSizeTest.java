package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.files.FileEntry;
import io.zferry.framing.Boundary;
import io.zferry.layout.Limits;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatedSizeTest {
  private final Reader reader = Reader.of("01 R. 05 A PIC 9(4).", "framing=fixed");

  private Reader.Result read(int bytes, long statedSize) throws IOException {
    byte[] data = new byte[bytes];
    Arrays.fill(data, (byte) 0xF1);
    Opener opener = Reader.opener(Map.of("t", data));
    return reader.read(Dataset.of(new FileEntry("t", statedSize), opener), opener);
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 1 << 18})
  void fileWithBytesPastItsStatedSizeIsRefused(int size) {
    assertThatThrownBy(() -> read(size + 4, size)).hasMessageContaining("t has more bytes than");
  }

  @Test
  void fileOfUnknownSizeIsReadToItsEnd() throws IOException {
    assertThat(read(400, Part.UNKNOWN_SIZE).rows()).hasSize(100);
  }

  @Test
  void fileThatIsShorterThanItsStatedSizeIsRefused() {
    assertThatThrownBy(() -> read(8, 12)).hasMessageContaining("t should have 12 bytes, but 8");
  }

  @Test
  void pipeIsNotTakenForAnEmptyFile() {
    assertThatThrownBy(() -> read(8, 0)).hasMessageContaining("t is a pipe or device");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 12, 100})
  void fileThatEndsBetweenTheRecordsOfABlockIsRefused(int splitSize) {
    Reader blocked = reader.with("framing=bdw", "split-size=" + splitSize);
    assertThatThrownBy(() -> blocked.read("00140000 00080000 F1F1F1F1"))
        .hasMessageContainingAll("ends inside", "block of 20 bytes");
  }

  @Test
  void runThatLosesRowsOrStopsInsideABlockFails() throws IOException {
    Opener opener = Reader.opener(Map.of("t", Reader.bytes("F1".repeat(8))));
    ReadPlan plan = ReadPlan.of(reader.copybook(), reader.options());
    List<Source> sources =
        List.of(Sources.examine(plan, Dataset.of(new FileEntry("t", 8), opener), opener));
    Range whole = Range.split(sources, plan, 8).get(0);
    RangeResult read = RangeReader.read(plan, sources.get(0), whole, null, opener, RowSink.NONE);
    RangeResult lost = read.withTables(List.of());
    RangeResult stopped =
        new RangeResult(
            whole, read.start(), new Boundary(8, 0, 20), null, read.counts(), 8, read.crc32c());

    assertThatThrownBy(() -> RangeVerifier.of(plan, sources, List.of(lost), (range, start) -> lost))
        .hasMessageContaining("2 records were read, but 0 were written");
    assertThatThrownBy(
            () -> RangeVerifier.of(plan, sources, List.of(stopped), (range, start) -> stopped))
        .hasMessageContaining("t ends inside the block of 20 bytes");
  }

  @Test
  void lineWithNoEndIsRefusedAtTheLimit() {
    byte[] line = new byte[Limits.RECORD_LENGTH + 9];
    Arrays.fill(line, (byte) 0xF1);
    assertThatThrownBy(() -> reader.with("framing=lines").read(line))
        .hasMessageContaining("no line end within the limit");
  }

  @Test
  void splitSizeThatGivesTooManyRangesIsRefused() {
    assertThatThrownBy(() -> reader.with("split-size=1").read("F1".repeat(400_000)))
        .hasMessageContaining("Set a larger --split-size");
  }
}
