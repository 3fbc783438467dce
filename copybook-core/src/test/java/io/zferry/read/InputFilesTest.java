package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.inspect.Library;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The input is what it was when it was listed, and is read once. */
class InputFilesTest {
  private static final Reader READER = Reader.of("01 R. 05 A PIC 9(4).");

  @TempDir Path folder;

  private Path write(String name, String digits) throws IOException {
    return Files.write(folder.resolve(name), Reader.bytes(Reader.ebcdic(digits)));
  }

  private List<Dataset> find(String pattern) throws IOException {
    return InputFiles.datasets(List.of(folder + "/" + pattern));
  }

  @Test
  void aFileThatIsReplacedByOneOfTheSameSizeAndTimeIsRefused() throws IOException {
    Path file = write("a.dat", "0001");
    Dataset listed = find("a.dat").get(0);
    Path next = Files.setLastModifiedTime(write("b", "0002"), Files.getLastModifiedTime(file));
    Files.move(next, file, StandardCopyOption.REPLACE_EXISTING);
    assertThatThrownBy(() -> READER.read(listed, Opener.FILES))
        .hasMessageContaining("a.dat was changed");
  }

  @Test
  void aFileThatIsRewrittenWhileItIsOpenOrAfterItWasReadIsRefused() throws IOException {
    Files.setLastModifiedTime(write("a.dat", "0001"), FileTime.fromMillis(0));
    Dataset listed = find("a.dat").get(0);
    InputStream in = listed.open(0, Opener.FILES);
    assertThat(in.read()).isEqualTo(0xF0);
    write("a.dat", "0002");
    assertThatThrownBy(in::close).hasMessageContaining("a.dat was changed");
    assertThatThrownBy(
            () -> InputFiles.requireUnchanged(List.of(new Source(listed, Framing.FIXED))))
        .hasMessageContaining("a.dat was changed");
  }

  @Test
  void aFileThatIsReachedTwiceIsRefused() throws IOException {
    Path file = write("a.dat", "0001");
    Files.createSymbolicLink(folder.resolve("a.soft"), file);
    Files.createLink(folder.resolve("a.hard"), file);
    Files.write(folder.resolve("a.dat.gz"), Transfers.gzip(Files.readAllBytes(file)));
    for (String other : List.of("soft", "hard", "dat.gz")) {
      assertThatThrownBy(() -> find("a.{dat," + other + "}"))
          .hasMessageContainingAll("a.dat", "a." + other, "double its rows");
    }
  }

  @Test
  void aMatchThatCannotBeReadIsAnError() throws IOException {
    Files.createDirectory(folder.resolve("jan"));
    write("jan/a.dat", "0001");
    Files.createSymbolicLink(folder.resolve("feb"), folder.resolve("unmounted"));
    assertThat(find("j*/*.dat")).hasSize(1);
    for (String pattern : List.of("*/*.dat", "f*", "feb")) {
      assertThatThrownBy(() -> find(pattern)).hasMessageContaining("feb is a link");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.gz", "a.BZ2", "a.zst"})
  void anEmptyCompressedFileIsAFailedTransfer(String name) throws IOException {
    write(name, "");
    assertThatThrownBy(() -> find(name)).hasMessageContainingAll(name, "transfer failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "zstd"})
  void compressedFilesAreReadToTheirLastMemberAndNeverWhenCut(String kind) throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(kind, member)) {
      out.write(Reader.bytes(Reader.ebcdic("00010002")));
    }
    byte[] one = member.toByteArray();
    byte[] two = Transfers.join(List.of(one, one));
    assertThat(READER.read(two).rows()).containsExactly("{'A':1}", "{'A':2}", "{'A':1}", "{'A':2}");
    for (int length = 10; length < two.length; length++) {
      byte[] cut = Arrays.copyOf(two, length);
      if (length != one.length) {
        assertThatThrownBy(() -> READER.read(cut))
            .as("%d bytes", length)
            .hasMessageContaining("not a complete, valid");
      }
    }
  }

  @Test
  void anArchiveIsNeverReadAsText() {
    assertThatThrownBy(() -> Reader.of("01 R. 05 A PIC X(4).").read("504B030414000000"))
        .hasMessageContaining("archive");
  }

  @Test
  void aCopyPathWithNoFileIsRefused() {
    for (Path path : List.of(folder, folder.resolve("typo"))) {
      ReadOptions options = ReadOptions.DEFAULTS.with(ReadOption.COPY_PATH, path.toString());
      assertThatThrownBy(() -> Library.of(null, options))
          .hasMessageContainingAll(path.toString(), "no such folder, or it holds no file");
    }
  }
}
