package io.zferry.cli.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeTest {
  @TempDir Path folder;

  private void shard(String name, String text) throws IOException {
    Files.write(folder.resolve(name), name.endsWith(".gz") ? gzip(text) : text.getBytes(UTF_8));
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private ShardMerger.Job job(
      String output, boolean replace, boolean headers, boolean gaps, String page) {
    return new ShardMerger.Job(
        List.of(folder + "/part*"),
        folder + "/" + output,
        replace,
        headers,
        gaps,
        CodePage.of(page));
  }

  private byte[] merged(String page) throws IOException {
    ShardMerger.run(job("all.csv", true, true, false, page));
    return Files.readAllBytes(folder.resolve("all.csv"));
  }

  private String merged() throws IOException {
    return new String(merged("utf-8"), UTF_8);
  }

  private void assertRefused(String page, String... words) throws IOException {
    shard("all.csv", "old");
    assertThatThrownBy(() -> merged(page))
        .isInstanceOf(ZferryException.class)
        .hasMessageContainingAll(words);
    assertThat(folder.resolve("all.csv")).hasContent("old");
    assertThat(folder).isDirectoryNotContaining("glob:**partial");
  }

  @Test
  void randomShardsComeOutInNumericOrderWithOneHeader() throws IOException {
    Random random = new Random(5);
    StringBuilder expected = new StringBuilder("id,\"two\nlines\"\n");
    for (int i = 0; i < 120; i++) {
      StringBuilder rows = new StringBuilder();
      for (int row = i % 40 == 1 ? 60_000 : random.nextInt(3); row > 0; row--) {
        rows.append(i).append(",ü").append(random.nextInt()).append('\n');
      }
      expected.append(rows);
      String text = (random.nextInt(9) == 0 ? "\uFEFF" : "") + "id,\"two\nlines\"\n" + rows;
      shard(
          "part-" + i + (random.nextBoolean() ? ".csv.gz" : ".csv"),
          random.nextBoolean() ? text : text.stripTrailing());
    }
    assertThat(merged().equals(expected.toString())).isTrue();
    assertThat(merged("273")).isEqualTo(ebcdic(expected.toString(), "IBM273"));
  }

  /** The JDK's own encoding, but with X'25' for a line feed. */
  private static byte[] ebcdic(String text, String charset) {
    byte[] bytes = text.getBytes(Charset.forName(charset));
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = bytes[i] == 0x15 ? 0x25 : bytes[i];
    }
    return bytes;
  }

  @Test
  void aMissingLastLineEndIsTheShardsOwnKind() throws IOException {
    shard("part0", "");
    shard("part1", "a\r\n1");
    shard("part2", "a\r\n2\r");
    shard("part3", "a");
    assertThat(merged()).isEqualTo("a\r\n1\r\n2\r\n");
  }

  @Test
  void aLineLongerThanAChunkKeepsItsCharacters() throws IOException {
    String text = "a\nx" + "口😀".repeat(Shard.CHUNK / 3) + "\n";
    shard("part0", text);
    assertThat(merged("UTF-16BE")).isEqualTo(text.getBytes(StandardCharsets.UTF_16BE));
  }

  @Test
  void shardsWithNoHeaderKeepEveryRowAndTheOutputMayBeGzipped() throws IOException {
    shard("part0", "1\n");
    shard("part1.gz", "1\n2");
    ShardMerger.run(job("all.gz", false, false, false, "utf-8"));
    try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("all.gz")))) {
      assertThat(in).hasContent("1\n1\n2\n");
    }
    assertThatThrownBy(() -> ShardMerger.run(job("all.gz", false, false, false, "utf-8")))
        .hasMessageContaining("--replace");
  }

  @Test
  void otherHeadersAreRefused() throws IOException {
    shard("part0", "a,b\n1,2\n");
    shard("part1", "b,a\n2,1\n");
    assertRefused("utf-8", "part1 has the header [b,a]", "part0 has [a,b]");
  }

  @Test
  void everyGzipMemberIsReadAndDamageIsRefused() throws IOException {
    Path shard = folder.resolve("part0.gz");
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    members.write(gzip("a\n1\n"));
    int first = members.size();
    members.write(gzip("2\n"));
    byte[] whole = members.toByteArray();
    Files.write(shard, whole);
    assertThat(merged()).isEqualTo("a\n1\n2\n");
    for (int length = 0; length < whole.length; length++) {
      if (length != first) {
        Files.write(shard, Arrays.copyOf(whole, length));
        assertRefused("utf-8", "part0.gz");
      }
    }
    whole[whole.length - 6] ^= 1;
    Files.write(shard, whole);
    assertRefused("utf-8", "part0.gz is not a complete");
  }

  @Test
  void aLostOrRepeatedShardIsRefused() throws IOException {
    shard("part-000.csv", "a\n0\n");
    shard("part-002.csv", "a\n2\n");
    assertRefused("utf-8", "shard 1 is missing", "--allow-gaps");
    assertThat(ShardMerger.run(job("gaps.csv", false, true, true, "utf-8")))
        .isEqualTo(new ShardMerger.Result(2, 6));
    assertThatThrownBy(() -> ShardMerger.run(job("part-002.csv", true, true, true, "utf-8")))
        .hasMessageContaining("is among the shards");
    shard("part-002.csv.gz", "a\n2\n");
    assertRefused("utf-8", "two copies of one file");
  }

  @Test
  void textThatCannotBeConvertedIsRefusedWithItsPlace() throws IOException {
    shard("part0", "a\n" + "1\n".repeat(200_000) + "ab€\n");
    assertRefused("037", "part0, line 200002, character 3: IBM037 has no character U+20AC");
    Files.write(folder.resolve("part0"), "a\né\n".getBytes(StandardCharsets.ISO_8859_1));
    assertRefused("037", "line 2, character 1: the bytes are not UTF-8");
    Files.write(folder.resolve("part0"), "a\n1\n".getBytes(StandardCharsets.UTF_16));
    assertRefused("utf-8", "is not UTF-8 text");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          part-1.csv part-01.csv | are the same shard
          part-00000-of-00003.csv part-00001-of-00003.csv | is one of 3 shards, but only 2 were found
          part-00000-of-00003.csv | is one of 3 shards, but only 1 was found
          part-000001.csv | shard 0 is missing
          """)
  void aShardIsNeitherDoubledNorLost(String names, String cause) throws IOException {
    for (String name : names.split(" ")) {
      shard(name, "id\n1\n");
    }
    assertRefused("utf-8", cause);
  }

  @Test
  void aShardMayBeNamedByItself() throws IOException {
    shard("part-00001-of-00003.csv", "id\n1\n");
    ShardMerger.run(
        new ShardMerger.Job(
            List.of(folder + "/part-00001-of-00003.csv"),
            folder + "/all.csv",
            false,
            true,
            false,
            CodePage.UTF8));
    assertThat(folder.resolve("all.csv")).hasContent("id\n1\n");
  }

  @Test
  void aShardWithNoHeaderOrCutShortIsRefused() throws IOException {
    shard("part-1.csv", "\"" + "id\n".repeat(1 << 19));
    assertRefused("utf-8", "no line end outside quotation marks");
    Files.delete(folder.resolve("part-1.csv"));
    Files.write(folder.resolve("part-1.csv.gz"), Arrays.copyOf(gzip("id\n1\n"), 14));
    assertRefused("utf-8", "part-1.csv.gz");
  }
}
