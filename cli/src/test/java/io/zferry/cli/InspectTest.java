package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.testkit.Markers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class InspectTest extends InspectHarness {
  @Test
  void numbersThatValidateBeatTextAndBrokenMembersDoNotStopTheRanking() throws IOException {
    source("lib/a-text.cpy", "01 R. 05 A PIC X(8). 05 B PIC X(20).\n05 C PIC X(5). 05 D PIC X(8).");
    source("lib/b-moved.cpy", "01 R. 05 A PIC 9(8). 05 C PIC S9(9) COMP-3.\n05 B PIC X(28).");
    source("lib/broken.cpy", "01 R. 05 A PIC Q(3). COPY MISSING.");
    file("lib/binary", new byte[] {0, -1, 3});
    source("lib/copy.cpy", ORDERS.replace("NOTE", "REMARK"));
    source("lib/sub/orders.cpy", ORDERS);
    String data = file("ORDERS.dat", rows(60, InspectTest::order));
    String report = Ran.of("inspect", data, "--copy-path", path("lib")).done();
    assertThat(report)
        .containsSubsequence("sub/orders.cpy", "copy.cpy", "the same bytes as", "a-text.cpy")
        .contains(
            "Copybook: " + path("lib/sub/orders.cpy"), "2 of the library's 6 files did not parse");
  }

  @Test
  void aCopybookWithAnotherScaleLeavesADoubt() throws IOException {
    source("lib/one.cpy", ORDERS);
    source("lib/two.cpy", ORDERS.replace("S9(7)V99", "S9(9)"));
    assertThat(
            Ran.of(
                    "inspect",
                    file("x.dat", rows(60, InspectTest::order)),
                    "--copy-path",
                    path("lib"))
                .done())
        .contains("Copybook, in doubt", "two.cpy has other fields, and fits as well");
  }

  @Test
  void findsARecordInAProgramOrInPli() throws IOException {
    String data = file("x.dat", rows(60, InspectTest::order));
    source("members/ORDERS.cpy", ORDERS);
    String program =
        source(
            "cobol/P.cbl",
            """
            IDENTIFICATION DIVISION.
            PROGRAM-ID. P.
            DATA DIVISION.
            WORKING-STORAGE SECTION.
            01 PRINT-LINE PIC X(41).
            COPY ORDERS.
            PROCEDURE DIVISION.
                GOBACK.
            """);
    assertThat(options(data, "--copybook", program, "--copy-path", path("members")))
        .contains("record:", "- ORDER-REC", "copy-path:");
    assertThat(shown(data, program)).contains("\"PLACED_DATE\":\"2026-01-13\"");
    file(
        "pli/O.inc",
        " DCL 1 O, 2 NO PIC '(8)9', 2 NOTE CHAR(20),\n 2 AMOUNT FIXED DEC(9,2), 2 D CHAR(8);\n"
            .getBytes(UTF_8));
    assertThat(Ran.of("inspect", data, "--copy-path", path("pli")).done())
        .contains("Copybook: " + path("pli/O.inc"));
  }

  @Test
  void findsTypesAndControlFiguresThatNoNameGivesAway() throws IOException {
    String copybook = source("bank.cpy", BANK);
    String data = file("bank.dat", bank(40));
    assertThat(options(data, "--copybook", copybook))
        .contains(
            "lrecl: 21",
            "- \"F1='*':CUSTOMER\"",
            "- F1=P:POSTING",
            "header: OPENING",
            "trailer: CLOSING",
            "- EXPECTED",
            "- F2:all",
            "- F3=AMOUNT");
    assertThat(shown(data, copybook).lines()).hasSize(40);
    assertThat(Ran.of("convert", data, "--copybook", copybook, "--output", path("rows")).ended(1))
        .contains("--when F1=P:POSTING");
  }

  @Test
  void aLargeFileIsSampledToItsEnd() throws IOException {
    assertThat(options(file("bank.dat", bank(70_000)), "--copybook", source("bank.cpy", BANK)))
        .contains("trailer: CLOSING", "- F2:all", "- F1=P:POSTING")
        .doesNotContain("- F3=AMOUNT");
  }

  @Test
  void aRecordThatDoesNotFitIsSkippedOnlyIfItSaysThatItIsAHeader() throws IOException {
    String copybook = source("o.cpy", ORDERS);
    for (String first : List.of("HDR ORDERS", "DAMAGED")) {
      String data =
          file("x.dat", rows(30, row -> row == 0 ? new Row().text(first, 41) : order(row)));
      assertThat(options(data, "--copybook", copybook))
          .contains(first.startsWith("HDR") ? "header: 1" : "# header: 1");
    }
  }

  @Test
  void onlyDatesThatCanBeNothingElseAreStated() throws IOException {
    String copybook =
        source(
            "d.cpy",
            """
            01 R.
              05 F1 PIC X(10).
              05 F2 PIC X(10).
              05 F3 PIC 9(8).
              05 END-DATE PIC 9(8).
              05 OLD-DATE PIC 9(6).
              05 DUE-DT PIC S9(7) COMP-3.
              05 PARTS.
                10 Y PIC 9(4). 10 M PIC 99. 10 D PIC 99.
            """);
    String data =
        file(
            "d.dat",
            rows(
                200,
                row ->
                    new Row()
                        .text(day(row, "dd.MM.yyyy"), 10)
                        .text("0" + (1 + row % 9) + "/02/2026", 10)
                        .zoned(20_260_101 + row % 25, 8)
                        .text(row % 4 == 0 ? "99999999" : day(row, "yyyyMMdd"), 8)
                        .text(day(row, "yyMMdd"), 6)
                        .packed(Long.parseLong(day(row, "yyyyDDD")), 7)
                        .text(day(row, "yyyyMMdd"), 8)));
    assertThat(options(data, "--copybook", copybook))
        .contains(
            "- F1=dd.MM.yyyy",
            "# - F2=MM/dd/yyyy",
            "# - F3=yyyyMMdd",
            "- END-DATE=yyyyMMdd",
            "- END-DATE=END-DATE:99999999",
            "# - OLD-DATE=yyMMdd",
            "# first-year: 1950",
            "- DUE-DT=yyyyDDD",
            "- PARTS=yyyyMMdd");
    assertThat(shown(data, copybook)).contains("\"END_DATE\":null", "\"DUE_DT\":\"2026-01-13\"");
  }

  @Test
  void findsNullIndicatorsAndAKeyOfTwoFields() throws IOException {
    String copybook =
        source(
            "n.cpy",
            """
            01 R.
              05 F1 PIC 9(4).
              05 F2 PIC 9(2).
              05 F3 PIC S9(5) COMP-3.
              05 F4 PIC S9(4) COMP.
              05 F5 PIC X(4).
              05 F6 PIC X.
              05 F7 PIC S9(4) COMP.
            """);
    String data =
        file(
            "n.dat",
            rows(
                60,
                row ->
                    new Row()
                        .zoned(row / 3, 4)
                        .zoned(row % 3, 2)
                        .hex(row % 4 == 0 ? "000000FFFF" : "00012C0000")
                        .hex(row % 5 == 0 ? "000000006F" : "C1C2C3C400")
                        .hex(row % 7 == 0 ? "FFFF" : "0000")));
    assertThat(options(data, "--copybook", copybook))
        .contains("- F3=F4", "- \"F5=F6:X'6F'\"", "# - F1,F2")
        .noneMatch(line -> line.contains("=F7"));
  }

  /** Each private value goes with one overlay, so it would make a perfect selector. */
  @Test
  void noPersonalValueIsPrintedOrWritten() throws IOException {
    List<String> cards = List.of("4539578763621486", "5425233430109903");
    List<String> ids = List.of("731958264", "648213975");
    List<String> names = List.of("WINTERBOTTOM JOHN", "QUACKENBUSH MARY");
    Markers markers =
        new Markers(
            Stream.of(cards, ids, names)
                .flatMap(List::stream)
                .map(value -> value.replace(" ", ""))
                .toArray(String[]::new));
    String named =
        """
        01 R.
          05 SSN PIC 9(9).
          05 SEG-TYPE REDEFINES SSN PIC X(9).
          05 F1 PIC 9(16) COMP-3.
          05 F2 PIC X(20).
          05 A. 10 A1 PIC S9(7) COMP-3.
          05 B REDEFINES A. 10 B1 PIC 9(4).
        """;
    source("in/named/c.cpy", named);
    source("in/blind/c.cpy", named.replace("SSN", "F0").replace("SEG-TYPE", "F9"));
    source("in/wrong/c.cpy", "01 R. 05 A PIC S9(17) COMP-3. 05 B PIC 9(9).\n05 C PIC 9(20).");
    byte[] records =
        rows(
            40,
            row -> {
              Row own =
                  new Row()
                      .text(ids.get(row % 2), 9)
                      .hex("0" + cards.get(row % 2) + "F")
                      .text(names.get(row % 2), 20);
              return row % 2 == 0 ? own.packed(row, 7) : own.zoned(row, 4);
            });
    String data = file("in/data/p.dat", records);
    file("in/data/cut.dat", Arrays.copyOf(records, records.length - 20));
    file(
        "in/data/broken.dat",
        rows(
            9,
            row ->
                row < 8
                    ? new Row().text(names.get(0), 20).described()
                    : new Row().text(ids.get(0), 9)));
    file("in/wrong/data-in-the-library", (ids.get(0) + " " + names.get(0)).getBytes(UTF_8));
    assertThat(options(data, "--copybook", path("in/named/c.cpy")))
        .contains("# - SSN=redact", "# - F1=last4", "# - F2=redact");
    int run = 0;
    for (String library : List.of("named", "blind", "wrong")) {
      for (String target :
          List.of(data, path("in/data"), path("in/data/cut.dat"), path("in/data/broken.dat"))) {
        for (String option :
            List.of(
                "--copy-path=" + path("in/" + library),
                "--copybook=" + path("in/" + library + "/c.cpy"))) {
          Ran ran = Ran.of("inspect", target, option, "--output", path("out/" + run++ + ".yaml"));
          assertThat(markers.areIn(ran.done() + ran.err())).as(ran.out()).isFalse();
        }
      }
      Ran load =
          Ran.of(
              "convert",
              data,
              "--copybook",
              path("in/" + library + "/c.cpy"),
              "--output",
              path("rows"));
      assertThat(library.equals("wrong") || !markers.areIn(load.ended(1))).as(load.err()).isTrue();
    }
    assertThat(markers.filesUnder(folder.resolve("out"))).isEmpty();
  }

  @Test
  void aDraftKeepsEveryValueAndSaysThatItIsOne() throws IOException {
    String data = file("x.dat", rows(200, InspectTest::order));
    assertThat(options(data)).contains("lrecl: 41", "encoding: 037");
    assertThat(Files.readString(folder.resolve("out.draft.cpy")).replaceAll(" +", " "))
        .contains(
            "* DRAFT",
            "ZONED-AT-1 PIC 9(8).",
            "TEXT-AT-9 PIC X(20).",
            "PACKED-AT-29 PIC S9(9) COMP-3.",
            "ZONED-AT-34 PIC 9(8).");
    assertThat(shown(data, path("out.draft.cpy")))
        .contains("\"PACKED_AT_29\":-500")
        .hasLineCount(200);
    assertThat(Ran.of("inspect", data, "--output", path("out.yaml")).ended(1))
        .contains("--replace");
  }

  @Test
  void findsEachFraming() throws IOException {
    String copybook = source("o.cpy", ORDERS);
    String variable = file("v.dat", rows(30, row -> order(row).described()));
    assertThat(options(variable, "--copybook", copybook)).contains("framing: rdw");
    String withRdw =
        source(
            "rdw.cpy",
            ORDERS.replace("05 ORDER-NO", "05 LL PIC S9(4) COMP. 05 ZZ PIC XX.\n05 ORDER-NO"));
    assertThat(options(variable, "--copybook", withRdw)).contains("framing: rdw", "keep-rdw: true");
    String table =
        source(
            "t.cpy",
            "01 R. 05 N PIC 9.\n05 T OCCURS 0 TO 5 DEPENDING ON N.\n10 A PIC S9(3) COMP-3.");
    String bare =
        file(
            "b.dat",
            rows(50, row -> new Row().zoned(row * row % 5, 1).hex("123C".repeat(row * row % 5))));
    assertThat(options(bare, "--copybook", table)).contains("framing: none");
  }

  @Test
  void findsWhatThePositionsOfUtf8LinesCount() throws IOException {
    String copybook = source("l.cpy", "01 R. 05 TOWN PIC X(12). 05 N PIC 9(6).");
    for (boolean bytes : List.of(false, true)) {
      String lines =
          IntStream.range(0, 30)
              .mapToObj(row -> List.of("Köln", "Bonn", "Düsseldorf").get(row % 3))
              .map(
                  town ->
                      town
                          + " ".repeat(12 - (bytes ? town.getBytes(UTF_8).length : town.length()))
                          + "000042\r\n")
              .collect(Collectors.joining());
      String data = file("l.txt", lines.getBytes(UTF_8));
      assertThat(options(data, "--copybook", copybook))
          .contains("framing: lines", "encoding: UTF-8");
      assertThat(shown(data, copybook)).contains("{\"TOWN\":\"Köln\",\"N\":42}").hasLineCount(30);
    }
  }

  @Test
  void aNationalPageIsOfferedAndNotStated() throws IOException {
    byte[] german =
        "Düsseldorf  Grünwald    Gießen      Flörsheim   "
            .repeat(10)
            .getBytes(Charset.forName("IBM273"));
    assertThat(
            options(
                file("g.dat", german), "--copybook", source("g.cpy", "01 R. 05 TOWN PIC X(12).")))
        .contains("# encoding: 273")
        .noneMatch(line -> line.startsWith("encoding"));
  }

  @Test
  void namesWhatATransferDid() throws IOException {
    String copybook = source("o.cpy", ORDERS);
    byte[] sound = rows(60, InspectTest::order);
    Map<String, byte[]> damaged =
        Map.of(
            "The file is damaged at byte 2419, after 59 records",
                Arrays.copyOf(sound, sound.length - 7),
            "A line end follows every record", rows(60, row -> order(row).hex("0D0A")),
            "packed and binary fields are damaged",
                new String(sound, EBCDIC).getBytes(StandardCharsets.ISO_8859_1),
            "UTF-8 replacement characters", new String(sound, UTF_8).getBytes(UTF_8));
    for (Map.Entry<String, byte[]> each : damaged.entrySet()) {
      assertThat(Ran.of("inspect", file("x.dat", each.getValue()), "--copybook", copybook).done())
          .contains(each.getKey())
          .doesNotContain("no reject");
    }
    assertThat(Ran.of("inspect", file("empty.dat", new byte[0])).ended(1)).contains("is empty");
  }

  @Test
  void aFolderGivesAJobFileThatRuns() throws IOException {
    source("lib/orders.cpy", ORDERS);
    source("lib/bank.cpy", BANK);
    file("in/a ${b}: #1.dat", rows(60, InspectTest::order));
    file("in/BANK", bank(40));
    file("in/other.dat", rows(60, row -> new Row().packed(row, 5).text("X", 9).packed(7, 3)));
    file("in/packed.xmi", rows(1, row -> new Row().hex("60E0C9D5D4D9F0F10042").text("", 70)));
    assertThat(
            Ran.of("inspect", path("in"), "--copy-path", path("lib"), "--output", path("job.yaml"))
                .done())
        .contains("packed.xmi is an XMIT file");
    assertThat(Files.readString(folder.resolve("job.yaml")))
        .contains("  # other:", "job.other.draft.cpy");
    assertThat(Ran.of("run", path("job.yaml")).done().replaceAll(" +", " "))
        .contains("a_b_1 loaded 60", "BANK loaded 40")
        .doesNotContain("other");
  }

  @Test
  void everyReaderNamesAnArchive() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(rows(1, row -> new Row().hex("60E0C9D5D4D9F0F10042").text("", 70)));
    }
    String data = file("x.gz", packed.toByteArray());
    String copybook = source("card.cpy", "01 R. 05 CARD PIC X(80).");
    for (List<String> command :
        List.of(
            List.of("inspect", data),
            List.of("show", data, "--copybook", copybook),
            List.of(
                "load",
                data,
                "--copybook",
                copybook,
                "--framing",
                "fixed",
                "--warehouse",
                path("w.duckdb")),
            List.of(
                "export", "--input", data, "--copybook", copybook, "--output", path("back.dat")))) {
      assertThat(Ran.of(command.toArray(String[]::new)).ended(1))
          .contains("is an XMIT file", "RECEIVE");
    }
    assertThat(Ran.of("show", data, "--copybook", copybook, "--bytes", "CARD").done())
        .contains("CARD");
  }
}
