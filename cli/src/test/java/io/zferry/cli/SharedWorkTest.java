package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small files share a task, and record types share a batch. Neither may show in the result. */
class SharedWorkTest {
  @TempDir Path folder;

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private void data(String name, CharSequence hex) throws IOException {
    Files.write(folder.resolve(name), HexFormat.of().parseHex(hex));
  }

  private String copybook(String entries) throws IOException {
    return "--copybook="
        + Files.writeString(folder.resolve("r.cpy"), entries.replace(". ", ".\n").indent(7));
  }

  private RunStats stats(String stem) throws IOException {
    return StoredFiles.required(RunStats.class, folder.resolve(stem + ".stats.json").toString());
  }

  private List<Path> files(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.sorted().toList();
    }
  }

  private Ran convertSmallFiles(String... more) throws IOException {
    Stream<String> command =
        Stream.of(
            "convert",
            path("*.dat"),
            copybook("01 R. 05 N PIC 999 COMP-3."),
            "--output=" + path("out"),
            "--format=jsonl",
            "--framing=fixed");
    return Ran.of(Stream.concat(command, Stream.of(more)).toArray(String[]::new));
  }

  @Test
  void smallFilesKeepTheirOrderCountsAndRejects() throws IOException {
    List<String> expected = new ArrayList<>();
    for (int file = 100; file < 300; file++) {
      boolean empty = file % 7 == 0;
      data(file + ".dat", empty ? "" : file + "F" + (file % 50 == 1 ? "0A0F" : ""));
      if (!empty) {
        expected.add("{\"N\":" + file + "}");
      }
    }
    convertSmallFiles("--max-rejects=4").done();

    List<String> rows = new ArrayList<>();
    for (Path part : files("out")) {
      rows.addAll(Files.readAllLines(part));
    }
    assertThat(rows).isEqualTo(expected);
    assertThat(files("out")).hasSizeLessThan(10);
    assertThat(stats("out").inputs().subList(0, 6))
        .extracting(RunStats.Input::records)
        .containsExactly(1L, 2L, 1L, 1L, 1L, 0L);
    assertThat(stats("out").tables().get(0).columns().get(0).total())
        .hasToString("" + expected.stream().mapToInt(row -> Integer.parseInt(row, 5, 8, 10)).sum());
    assertThat(Files.readAllLines(folder.resolve("out.rejects.jsonl")))
        .zipSatisfy(
            List.of(101, 151, 201, 251),
            (line, file) ->
                assertThat(line).startsWith("{\"record\":2,\"offset\":2,").contains(file + ".dat"));
  }

  @Test
  void theFirstBadFileAmongSmallOnesIsNamed() throws IOException {
    data("a.dat", "001F");
    data("b.dat", "002F0A0F");
    data("c.dat", "0B0F");
    assertThat(convertSmallFiles().ended(1)).contains("b.dat, record 2 (byte 2)");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void nestedRecordTypesWithRejectsLoadAsTheyShow() throws IOException {
    String copybook =
        copybook(
            "01 R. 05 K PIC 9. 05 A. 10 J PIC 9. 10 X. 15 XN PIC 99. 10 Y REDEFINES X. 15 YN PIC 9 OCCURS 2. "
                + "05 B REDEFINES A. 10 BN PIC 999.");
    Random random = new Random(1);
    StringBuilder hex = new StringBuilder();
    for (int record = 0; record < 3000; record++) {
      hex.append("F%dF%d".formatted(random.nextInt(20) == 0 ? 2 : 1, 1 + random.nextInt(2)))
          .append(
              random.nextInt(30) == 0
                  ? "4040"
                  : "F%dF%X".formatted(record % 10, random.nextInt(11)));
    }
    data("t.dat", hex);
    List<String> reading =
        List.of(
            path("t.dat"),
            copybook,
            "--when=K=1:A",
            "--when=K=2:B",
            "--when=J=1:X",
            "--when=J=2:Y",
            "--max-rejects=20%");
    String shown = run("show", reading, "--all", "--format=jsonl");
    String warehouse = "--warehouse=" + path("w.duckdb");
    run("load", reading, warehouse);
    assertThat(Ran.of("query", "from t", warehouse, "--format=jsonl").done()).isEqualTo(shown);

    run("convert", reading, "--output=" + path("orc"));
    assertThat(stats("orc").tables().get(0).columns())
        .isEqualTo(stats("t").tables().get(0).columns())
        .filteredOn(column -> column.name().equals("A.X.XN"))
        .singleElement()
        .satisfies(
            column ->
                assertThat(column.nulls())
                    .isEqualTo(
                        shown.lines().filter(row -> !row.matches(".*\"XN\":\\d.*")).count()));
  }

  private static String run(String command, List<String> reading, String... more) {
    return Ran.of(
            Stream.of(List.of(command), reading, List.of(more))
                .flatMap(List::stream)
                .toArray(String[]::new))
        .done();
  }
}
