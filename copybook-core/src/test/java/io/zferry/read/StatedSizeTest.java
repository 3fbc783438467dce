package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.files.FileEntry;
import java.io.IOException;
import java.util.Arrays;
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
}
