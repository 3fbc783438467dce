package com.ibm.jzos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** UTF-8 text as a text transfer leaves it: EBCDIC cards, or VB where a line needs more room. */
final class TextReader extends RecordReader {
  private static final int CARD = 80;

  private final Iterator<String> lines;
  private final Charset page = ZUtil.cardPage();
  private final int longest;

  TextReader(Allocation allocation) throws ZFileException {
    List<String> all = new ArrayList<>();
    for (Path file : allocation.files()) {
      try {
        Files.readString(file, UTF_8)
            .replace("\uFEFF", "")
            .lines()
            .forEach(line -> all.add(line.stripTrailing()));
      } catch (IOException failed) {
        throw new ZFileException(
            allocation.dsn(), "with no RECFM or LRECL it must be UTF-8 text: " + failed);
      }
    }
    lines = all.iterator();
    longest = all.stream().mapToInt(String::length).max().orElse(0);
  }

  @Override
  public int read(byte[] buf) {
    if (!lines.hasNext()) {
      return -1;
    }
    String line = lines.next();
    byte[] record =
        (longest > CARD ? line : line + " ".repeat(CARD - line.length())).getBytes(page);
    int kept = Math.min(record.length, buf.length);
    System.arraycopy(record, 0, buf, 0, kept);
    return kept;
  }

  @Override
  public int getLrecl() {
    return longest > CARD ? longest + 4 : CARD;
  }

  @Override
  public String getRecfm() {
    return longest > CARD ? "VB" : "FB";
  }

  @Override
  public void close() {}
}
