package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.options.Framing;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Damaged copybooks and data give a result or a clear error. -Dmutations=100000 runs the long form.
 */
class MutationTest {
  private static final String[] PIECES = {
    "9",
    "X",
    "(",
    ")",
    ".",
    " ",
    "S",
    "V",
    "P",
    "99999",
    " COMP-3",
    " COMP",
    " OCCURS 9",
    " OCCURS 30000",
    " SYNC",
    " REDEFINES A",
    " DEPENDING ON N",
    "\n",
    "N",
    "Z",
    "-",
    " 01 ",
    " 10 ",
    "G",
    " LEADING SEPARATE"
  };

  private record Seed(Reader reader, List<String> records) {}

  private static final List<Seed> SEEDS =
      List.of(
          new Seed(
              Reader.of(
                  "01 R. 05 A PIC X(4). 05 B PIC S9(5)V99 COMP-3. 05 C PIC S9(4) COMP. 05 D PIC -ZZ9.99. 05 E COMP-1. 05 F PIC N(2). 05 G PIC S9(20)."),
              List.of("C1C2C3C4 0012345C 0102 6040F1F24BF0F0 41100000 00410042" + "F1".repeat(20))),
          new Seed(
              Reader.of(
                  "01 R. 05 N PIC 9. 05 A OCCURS 0 TO 5 DEPENDING ON N. 10 M PIC 9(4) COMP. 10 U PIC X OCCURS 0 TO 4 DEPENDING ON M. 05 Z PIC 9(8).",
                  "date=Z=yyyyMMdd"),
              List.of("F1 0002 C1C2 F2F0F2F4F0F1F0F1", "F0 F2F0F2F4F0F1F0F1")),
          new Seed(
              Reader.of(
                  "01 R. 05 K PIC X. 05 A. 10 P PIC S9(5) COMP-3. 05 B REDEFINES A. 10 N PIC 9. 10 Q PIC XX.",
                  "when=K=A:A",
                  "when=K=B:B",
                  "split-tables",
                  "carry=P"),
              List.of("C1 12345C", "C2 F1C1C2")),
          new Seed(
              Reader.of(
                  "01 H. 05 N PIC 99. 01 A. 05 V. 49 L PIC S9(4) COMP. 49 T PIC X(4). 05 I PIC S9(4) COMP. 01 B. 05 J PIC X(8).",
                  "header=H",
                  "varchar=V",
                  "null-if=V=I",
                  "encoding=930"),
              List.of("F1F2", "0004 0E45620F 0000", "0001 C1404040 FFFF")),
          new Seed(
              Reader.of(
                  "01 R. 05 LL PIC 9(4) COMP. 05 ZZ PIC XX. 05 N PIC 99. 05 A PIC X(4).",
                  "keep-rdw",
                  "trailer=2",
                  "omit=A"),
              List.of("F1F2C1C2", "F3F4")),
          new Seed(
              Reader.of(
                  "01 R. 05 N PIC S9(3) COMP-3. 05 A PIC X(4).", "length-field=N+2", "trailer=3"),
              List.of("002C C1C2", "000C")),
          new Seed(
              Reader.of("01 R. 05 A PIC X(4). 05 N PIC 99.", "encoding=utf-8", "framing=lines"),
              List.of("4BC3B66C6E 3132 0A", "4C796F6E 3334 0A")));

  @Test
  void neverFailsOtherwise() throws IOException {
    int results = 0;
    int runs = Integer.getInteger("mutations", 3000);
    for (int run = 0; run < runs; run++) {
      try {
        read(new Random(run * 0x9E3779B97F4A7C15L));
        results++;
      } catch (ZferryException clear) {
        assertThat(clear.getMessage()).isNotBlank();
      } catch (RuntimeException | OutOfMemoryError crash) {
        throw new AssertionError("run " + run, crash);
      }
    }
    assertThat(results).isBetween(runs / 10, runs * 9 / 10);
  }

  private static void read(Random random) throws IOException {
    Seed seed = SEEDS.get(random.nextInt(SEEDS.size()));
    StringBuilder text = new StringBuilder(seed.reader().copybook().text());
    for (int edits = random.nextInt(3); edits > 0; edits--) {
      int at =
          random.nextBoolean()
              ? random.nextInt(text.length())
              : Math.max(0, text.indexOf(".\n", random.nextInt(text.length())));
      text.replace(at, at + random.nextInt(4) / 2, PIECES[random.nextInt(PIECES.length)]);
    }
    Transfers transfer = Transfers.values()[random.nextInt(Transfers.values().length)];
    byte[] data =
        transfer.frame(
            Collections.nCopies(3, seed.records()).stream()
                .flatMap(List::stream)
                .map(Reader::bytes)
                .toList(),
            random);
    data = random.nextInt(10) == 0 ? Transfers.gzip(data) : data;
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      data[random.nextInt(data.length)] =
          (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(3) * 0x40);
    }
    data = random.nextInt(8) == 0 ? Arrays.copyOf(data, random.nextInt(data.length + 9)) : data;
    Reader reader =
        new Reader(Copybook.of("test.cpy", text.toString()), seed.reader().options())
            .with("max-rejects=100%", "split-size=" + random.nextInt(20, 200));
    reader =
        random.nextBoolean()
            ? reader
            : reader.with(
                "framing="
                    + (random.nextBoolean()
                        ? transfer.framing
                        : Framing.values()[random.nextInt(Framing.values().length)]));
    reader = random.nextInt(4) == 0 ? reader.with("flatten") : reader;
    Opener opener = Reader.opener(Map.of("t", data));
    Reader.Result read = reader.read(Dataset.of(new FileEntry("t", data.length), opener), opener);
    assertThat(read.tables().stream().mapToLong(List::size).sum() + read.rejects().size())
        .isEqualTo(read.proved().counts().dataRecords());
    Sources.checkRecordTypes(
        ReadPlan.of(reader.copybook(), reader.options()),
        read.proved().sources().get(0).source(),
        opener);
  }
}
