package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.zferry.files.IncompleteMarker;
import io.zferry.files.ScratchFolder;
import io.zferry.parallel.OrderedTasks;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run leaves, and what it must never destroy. */
class PublishingTest {
  @TempDir Path folder;

  @BeforeEach
  void write() throws IOException {
    Files.writeString(folder.resolve("r.cpy"), "       01 R.\n         05 N PIC 9(4).\n");
    Files.write(folder.resolve("good.dat"), "000100020003".getBytes("IBM037"));
    Files.write(folder.resolve("bad.dat"), "0004BAD!0006".getBytes("IBM037"));
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private String[] command(String name, String data, String... more) {
    return Stream.concat(
            Stream.of(name, path(data), "--copybook", path("r.cpy"), "--framing=fixed"),
            Stream.of(more))
        .toArray(String[]::new);
  }

  private Ran convert(String data, String... more) {
    String[] options =
        Stream.concat(Stream.of("--output", path("out"), "--format=jsonl"), Stream.of(more))
            .toArray(String[]::new);
    return Ran.of(command("convert", data, options));
  }

  private Ran load(String data, String warehouse, String limit) {
    return Ran.of(
        command(
            "load",
            data,
            "--warehouse",
            path(warehouse),
            "--table=t",
            "--mode=replace",
            "--max-rejects",
            limit));
  }

  private List<String> names(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void replaceSparesAFileOfAnotherProgramEvenUnderOurOwnName() throws IOException {
    convert("good.dat").done();
    Path ours = Files.writeString(folder.resolve("out/part-000000.jsonl"), "theirs");

    assertThat(convert("good.dat", "--replace").ended(1))
        .contains("part-000000.jsonl", "did not write");
    assertThat(ours).hasContent("theirs");
  }

  @Test
  void aFolderAndStatsOfTheFirstReleaseAreOurs() throws IOException {
    convert("bad.dat", "--max-rejects=1").done();
    Path stats = folder.resolve("out.stats.json");
    JsonObject json = JsonParser.parseString(Files.readString(stats)).getAsJsonObject();
    json.remove("target");
    json.getAsJsonArray("tables").get(0).getAsJsonObject().remove("fileBytes");
    Files.writeString(stats, json.toString());

    convert("good.dat", "--replace").done();

    assertThat(names("")).containsExactly("bad.dat", "good.dat", "out", "out.stats.json", "r.cpy");
    assertThat(folder.resolve("out/part-000000.jsonl")).content().hasLineCount(3);
  }

  @Test
  void aFolderKeepsItsLinkItsPermissionsAndItsHiddenFiles() throws IOException {
    Path real = Files.createDirectory(folder.resolve("real"));
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwxr-x---"));
    Files.writeString(real.resolve(".keep"), "x");
    Files.createSymbolicLink(folder.resolve("out"), real);

    convert("good.dat").done();
    convert("good.dat", "--replace").done();

    assertThat(folder.resolve("out")).isSymbolicLink();
    assertThat(names("real")).containsExactly(".keep", "part-000000.jsonl");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rwxr-x---");
  }

  @Test
  void theNextRunUndoesAKilledSwapAndClearsADeadRunsScratchButNotALiveOnes() throws IOException {
    convert("good.dat").done();
    Files.move(folder.resolve("out"), folder.resolve(".out.zferry-old"));
    try (ScratchFolder live = ScratchFolder.beside(path("out"))) {
      Path dead = Files.createDirectory(Path.of(ScratchFolder.newPath(folder + "/")));
      Files.writeString(dead.resolve("rows"), "decoded");
      Files.createFile(Path.of(dead + ".lock"));

      convert("bad.dat", "--replace").ended(1);

      assertThat(folder.resolve("out/part-000000.jsonl")).content().hasLineCount(3);
      assertThat(dead).doesNotExist();
      assertThat(Path.of(live.path())).isDirectory();
    }
  }

  @Test
  void ofRunsAtOnceExactlyOneFillsANewFolder() throws IOException {
    List<Ran> runs =
        OrderedTasks.map(
            List.of("good.dat", "bad.dat", "good.dat"),
            3,
            data -> convert(data, "--max-rejects=1"));

    assertThat(runs).extracting(Ran::status).containsExactlyInAnyOrder(0, 1, 1);
    assertThat(folder.resolve("out/part-000000.jsonl"))
        .content()
        .hasLineCount(runs.get(1).status() == 0 ? 2 : 3);
  }

  @Test
  void eachWarehouseKeepsItsOwnStatsAndRejectsAndOnlyTheOwnerReadsRecords() throws IOException {
    load("bad.dat", "test.duckdb", "1").done();
    assertThat(load("good.dat", "prod.duckdb", "0").done()).contains("t.prod.duckdb.stats.json");
    String stats = Files.readString(folder.resolve("t.stats.json"));

    load("bad.dat", "test.duckdb", "0").ended(1);
    Ran.of("report", path("t")).done();

    assertThat(folder.resolve("t.stats.json")).hasContent(stats);
    for (String name : List.of("t.rejects.jsonl", "t.failed.json", "t.report.html")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name))))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void filesOfOtherProgramsKeepTheNamesOfStatsRejectsAndNotes() throws IOException {
    List<String> theirs = List.of("out.stats.json", "out.rejects.jsonl", "out.failed.json");
    for (String name : theirs) {
      Files.writeString(folder.resolve(name), "theirs");
    }

    convert("missing.dat").ended(1);
    assertThat(folder.resolve("out.folder.failed.json")).content().contains("missing.dat");
    convert("bad.dat", "--max-rejects=1").done();
    convert("good.dat", "--replace").done();

    theirs.forEach(name -> assertThat(folder.resolve(name)).hasContent("theirs"));
    assertThat(names(""))
        .contains("out.folder.stats.json")
        .doesNotContain("out.folder.failed.json");
  }

  @Test
  void noCommandWritesOverItsInput() throws IOException {
    load("good.dat", "w.duckdb", "0").done();
    String warehouse = "--warehouse=" + path("w.duckdb");
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("w.duckdb"));

    for (String output : List.of("w.duckdb", "link", "r.cpy")) {
      assertThat(
              Ran.of(
                      "export",
                      "--table=t",
                      warehouse,
                      "--copybook",
                      path("r.cpy"),
                      "--output",
                      path(output),
                      "--replace")
                  .ended(1))
          .contains("which this run reads");
    }
    Ran.of("query", "FROM t", warehouse, "--output", path("link"), "--replace").ended(1);

    assertThat(Ran.of("query", "SELECT sum(N) FROM t", warehouse).done()).contains("6");
  }

  @Test
  void aFailedExportKeepsTheLastGoodRunsRejects() throws IOException {
    Path rows = Files.writeString(folder.resolve("rows.csv"), "N\n1\nfirst\n");
    String[] export = {
      "export",
      "--input",
      rows.toString(),
      "--copybook",
      path("r.cpy"),
      "--output",
      path("x.dat"),
      "--replace",
      "--max-rejects=1"
    };
    Ran.of(export).done();
    Files.writeString(rows, "N\n1\nsecond\nthird\n");

    assertThat(Ran.of(export).ended(1)).contains("x.dat.failed.rejects.jsonl");

    assertThat(folder.resolve("x.dat.rejects.jsonl")).content().contains("first");
    assertThat(folder.resolve("x.dat.failed.rejects.jsonl")).content().contains("second");
    assertThat(Ran.of("report", path("x.dat")).done()).startsWith("Failed.");
  }

  @Test
  void anIncompleteFolderIsNotRead() throws IOException {
    convert("good.dat").done();
    Files.write(
        folder.resolve(IncompleteMarker.name("out/part-", "jsonl")), IncompleteMarker.contents());

    assertThat(
            Ran.of(
                    "export",
                    "--input",
                    path("out"),
                    "--copybook",
                    path("r.cpy"),
                    "--output",
                    path("x.dat"))
                .ended(1))
        .contains("is incomplete");
    convert("good.dat", "--replace").done();
    assertThat(names("out")).containsExactly("part-000000.jsonl");
  }

  @Test
  void aSummaryThatCannotBePrintedIsNoFailure() throws IOException {
    StringWriter err = new StringWriter();
    OutputStream full = new BrokenOutputStream(new IOException("No space left on device"));
    assertThat(
            Zferry.run(
                full,
                new PrintWriter(err, true),
                command("convert", "good.dat", "--output", path("out"))))
        .isZero();
    assertThat(err.toString()).contains("The run succeeded");
  }

  @Test
  void theFirstReleasesFailureNoteOpensAndIsCleared() throws IOException {
    Files.copy(
        Path.of("src/test/resources/version1/failed/orders.failed.json"),
        folder.resolve("out.failed.json"));

    assertThat(Ran.of("report", path("out"), "--output=-").done())
        .contains("Failed", "the target is as it was");
    convert("good.dat").done();
    assertThat(folder.resolve("out.failed.json")).doesNotExist();
  }
}
