package io.zferry.beam;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.Words;
import io.zferry.codec.Codec;
import io.zferry.codec.Codecs;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The code pages that come from ICU. The expected bytes are those of glibc's iconv. */
class IcuPagesTest {
  private static Codec codec(String page, int length) {
    Name name = new Name("A", "A", "A");
    return Codecs.of(
        new Field(name, 0, length, new Storage.Text(CodePage.of(page)), ColumnType.TEXT, "", null));
  }

  @ParameterizedTest
  @CsvSource({
    "1153, Łódź€, BACE84B79F",
    "cp1388, a北京镕, 810E49514FA8C1A80F",
    "IBM-1399, A𠀋か゚か€, C10EB342ECB544860FE1",
    "5035, a大阪, 810E455B45910F"
  })
  void readsAndWritesText(String page, String text, String hex) {
    byte[] bytes = HexFormat.of().parseHex(hex);
    byte[] padded = Arrays.copyOf(bytes, bytes.length + Words.SLACK);
    Column column = codec(page, bytes.length).decode(padded, new int[1], 0, 1, new BitSet());
    assertThat(((BytesColumn) column).text(0)).isEqualTo(text);

    byte[] written = new byte[padded.length];
    codec(page, bytes.length)
        .encode(
            column,
            written,
            new int[1],
            0,
            (row, why) -> {
              throw new AssertionError(why);
            });
    assertThat(written).isEqualTo(padded);
  }

  @Test
  void anUnmappedByteIsNeverReplaced() {
    BitSet bad = new BitSet();
    codec("1388", 1)
        .decode(Arrays.copyOf(new byte[] {0x41}, 1 + Words.SLACK), new int[1], 0, 1, bad);
    assertThat(bad.get(0)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        803, 1130, 1132, 1137, 1153, 1154, 1155, 1156, 1157, 1158, 1160, 1164, 1371, 1388, 1390,
        1399, 4517, 4899, 4971, 5026, 5123, 8482, 9030, 9067, 12712, 16804
      })
  void everyPageThatIsNamedExists(int ccsid) {
    assertThat(" ".getBytes(CodePage.of("" + ccsid).charset())).containsExactly(0x40);
  }
}
