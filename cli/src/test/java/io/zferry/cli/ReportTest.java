package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the report of a real run says. */
class ReportTest {
  private static final String STOCK = "01 R. 05 SKU PIC X(2). 05 PRICE PIC S9V99 COMP-3.";
  private static final Path VERSION_1 = Path.of("src/test/resources/version1");

  @TempDir Path folder;

  private Path out() {
    return folder.resolve("out");
  }

  private Ran convert(String entries, String hex, String... options) throws IOException {
    return convert("a.dat", entries, hex, List.of(options));
  }

  private Ran convert(String name, String entries, String hex, List<String> options)
      throws IOException {
    Path data = Files.write(folder.resolve(name), HexFormat.of().parseHex(hex.replace(" ", "")));
    Path copybook =
        Files.writeString(folder.resolve("r.cpy"), entries.replace(". ", ".\n").indent(7));
    Stream<String> usual =
        Stream.of(
            "convert",
            data.toString(),
            "--copybook=" + copybook,
            "--output=" + out(),
            "--format=jsonl",
            "--replace");
    return Ran.of(Stream.concat(usual, options.stream()).toArray(String[]::new));
  }

  @Test
  void countsEachNullThatStandsForUndecodableBytes() throws IOException {
    String said = "R.N does not decode in 2 places, and is NULL there.";
    assertThat(
            convert(
                    "01 R. 05 T PIC X(2). 05 N REDEFINES T PIC 99.",
                    "C1C1 F1F2 C1C1",
                    "--split-size=2")
                .done())
        .contains(said);
    Path page = folder.resolve("page.html");
    Ran.of("report", out() + ".stats.json", "--output=" + page).done();
    assertThat(page).content(UTF_8).contains(said);
  }

  @Test
  void needsOnlyTheSidecarAndTheRejectsWhereverTheyAreMoved() throws IOException {
    convert(STOCK, "C1C1150D C240F1F2 C3C34040 C440075C", "--max-rejects=1", "--split-size=4")
        .done();
    Path moved = Files.createDirectory(folder.resolve("moved"));
    for (String file : List.of("out.stats.json", "out.rejects.jsonl")) {
      Files.move(folder.resolve(file), moved.resolve(file));
    }
    Files.delete(folder.resolve("a.dat"));
    Files.delete(folder.resolve("r.cpy"));

    ReportPage page = ReportPage.of(moved.resolve("out.stats.json"));
    assertThat(page.verdict()).isEqualTo("Reconciled, with 1 reject");
    assertThat(page.rows("#reconciliation"))
        .contains(
            "Records read = written + rejected|4|4|✓ agrees",
            "Rejected = lines of the rejects file|1|1|✓ agrees");
    assertThat(page.rows("#columns"))
        .containsExactly(
            "SKU|STRING|0|1 byte|2 bytes|", "PRICE|DECIMAL(3,2)|33.3% 1|-1.50|0.75|-0.75");
    assertThat(page.rows("#rejects"))
        .containsExactly("R.PRICE S9V99 COMP-3|the value is not packed decimal.|100% 1");
    assertThat(page.text("article h3")).startsWith("Record 2 byte 4 of");
    assertThat(page.marked()).containsExactly("F1F2");
    assertThat(page.texts("mark i")).containsExactly("1", "2");
    assertThat(page.texts(".map .rejected b")).containsExactly("PRICE");
    assertThat(page.rows("#inputs").get(0)).matches(".*a\\.dat\\|fixed\\|4\\|16\\|\\p{XDigit}{8}");
  }

  @Test
  void takesTheNamesThatPeopleType() throws IOException {
    convert(STOCK, "C1C1150C").done();
    for (String name :
        List.of(
            "out", "out/", "out/.", "OUT", "out.dat", "out.stats.json", "out.report.html", "")) {
      assertThat(Ran.of("report", folder + "/" + name).done())
          .as(name)
          .startsWith("Reconciled.\nReport: ")
          .endsWithIgnoringCase("out.report.html\n");
    }
    assertThat(folder.resolve("out.report.html")).isNotEmptyFile();
    assertThat(Ran.of("report", folder + "/other").ended(1))
        .contains("other.stats.json", "These runs are there: " + out());
    assertThat(Ran.of("report", out().toString(), "--output=" + folder.resolve("a.dat")).ended(1))
        .contains("is not an .html file");
    assertThat(folder.resolve("a.dat")).hasSize(4);
  }

  @Test
  void aFailureIsNotHiddenByTheSuccessBeforeIt() throws IOException {
    convert(STOCK, "C1C1150C").done();
    convert(STOCK, "C1C1150C C1C1F1F2 C1C1150C C1C1F3F4", "--max-rejects=1", "--split-size=4")
        .ended(1);

    ReportPage failed = ReportPage.of(out());
    assertThat(failed.verdict()).isEqualTo("Failed");
    assertThat(failed.text(".verdict")).contains("the target is as it was", "too many rejects");
    assertThat(failed.texts("article h3"))
        .map(heading -> heading.substring(0, 8))
        .containsExactly("Record 2", "Record 4");
    assertThat(failed.marked()).containsExactly("F1F2", "F3F4");
    assertThat(ReportPage.of(out(), "--show-rejects=0").text("body"))
        .doesNotContain("F1", "\"12\"");
    ReportPage earlier = ReportPage.of(folder.resolve("out.stats.json"));
    assertThat(earlier.verdict()).isEqualTo("Reconciled");
    assertThat(earlier.text(".notice")).startsWith("A later run failed");

    convert(STOCK, "C1C1150C C1", "--framing=fixed").ended(1);
    assertThat(ReportPage.of(out()).text(".verdict")).contains("the file ends inside a record");

    convert(STOCK, "C1C1150C").done();
    assertThat(ReportPage.of(out()).verdict()).isEqualTo("Reconciled");
    assertThat(folder.resolve("out.failed.json")).doesNotExist();
  }

  @Test
  void mapsOverlaysTablesSlackAndLongFields() throws IOException {
    convert(
            "01 R. 05 A PIC X(3). 05 B REDEFINES A PIC 99. 05 N PIC 9(4) COMP SYNC. 05 LONG PIC X(200). "
                + "05 T OCCURS 0 TO 3 DEPENDING ON N. 10 V PIC X(2).",
            "F1F2C1 00 0002" + "40".repeat(200) + "C1C1 C240 4040",
            "--framing=fixed")
        .done();
    ReportPage page = ReportPage.of(out());
    assertThat(page.map())
        .containsExactly(
            "0|A:3|:1|N:2|LONG:26", "⋮|LONG:32", "192|LONG:14|V:2|more of T:4", "0|B:2");
    assertThat(page.text("#layout")).contains("160 more bytes", "B redefines A", "up to 212 bytes");
    assertThat(page.rows("#columns"))
        .contains("T|LIST|0|2 items|2 items|", "T.V|STRING|0|1 byte|2 bytes|");
  }

  @Test
  void showsEachSplitTableAndWhatTheTrailerStates() throws IOException {
    convert(
            "01 R. 05 K PIC X. 05 P. 10 ID PIC 99. 05 C REDEFINES P. 10 AMT PIC 99. 05 T REDEFINES P. 10 SUMS PIC 99.",
            "D7F0F7 C3F1F0 C3F0F5 E3F1F5",
            "--when=K=P:P",
            "--when=K=C:C",
            "--split-tables",
            "--carry=ID",
            "--trailer=T",
            "--control-total=SUMS=AMT")
        .done();
    ReportPage page = ReportPage.of(out());
    assertThat(page.verdict()).isEqualTo("Reconciled");
    assertThat(page.rows("#reconciliation"))
        .contains(
            "Written = rows for all 2 tables|3|3|✓ agrees",
            "The trailer's SUMS = the total of AMT|15|15|✓ agrees");
    assertThat(page.map()).containsExactly("0|K:1|ID:2", "0|K:1|AMT:2");
    assertThat(page.rows("#columns")).contains("ID|INT64|0|7|7|14", "AMT|INT64|0|5|10|15");
  }

  @Test
  void countsEveryRejectAndShowsAFewOfEachCause() throws IOException {
    StringBuilder records = new StringBuilder();
    for (int i = 0; i < 3000; i++) {
      records
          .append("C1")
          .append("40".repeat(999))
          .append("F")
          .append(i % 10)
          .append("F1")
          .append("F1");
    }
    records.append("C1").append("40".repeat(999)).append("150CD1");
    convert(
            "01 R. 05 A PIC X(1000). 05 P PIC S999 COMP-3. 05 U PIC 9.",
            records.toString(),
            "--max-rejects=100%",
            "--framing=fixed")
        .done();
    ReportPage page = ReportPage.of(out());
    assertThat(page.rows("#rejects"))
        .containsExactly(
            "R.P S999 COMP-3|the value is not packed decimal.|>99.9% 3,000",
            "R.U 9|the value has a minus sign, but the field is unsigned.|<0.1% 1");
    assertThat(page.marked()).hasSize(26).startsWith("F0F1").endsWith("D1");
    assertThat(page.text("article")).contains("Bytes 816 to 1,002 of 1,003.");
    assertThat(ReportPage.of(out(), "--show-rejects=0").marked()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 0"})
  void aPageWithoutRejectsHasNoValueOfARecordType(int limit, int status) throws IOException {
    convert(
            "01 R. 05 K PIC X(5). 05 A PIC X. 05 B REDEFINES A PIC 9.",
            "E2D4C9E3C8 C1",
            "--when=K=A:A",
            "--framing=fixed",
            "--max-rejects=" + limit)
        .ended(status);

    assertThat(ReportPage.of(out()).text("article")).contains("SMITH");
    assertThat(ReportPage.of(out(), "--show-rejects=0").text("body"))
        .contains("no --when rule names the value")
        .doesNotContain("SMITH", "E2D4");
  }

  @Test
  void dataAndNamesStayText() throws IOException, NoSuchAlgorithmException {
    String markup = "<img src=x onerror=\"a()\">&amp;{{title}}";
    String hex = HexFormat.of().formatHex("<script>".getBytes(Charset.forName("IBM037")));
    convert(
            markup + "\u001B[1m\n.dat",
            "01 R. 05 A\u05D0 PIC 9(8).",
            hex,
            List.of(
                "--max-rejects=1", "--framing=fixed", "--replacing=Z=</style>\u202E\uDB40\uDC41"))
        .done();
    ReportPage page = ReportPage.of(out());
    assertThat(page.document().select("script, img, link, [onerror], [style], [src]")).isEmpty();
    assertThat(page.text("#inputs")).contains(markup + "\\u001b[1m\\n.dat");
    assertThat(page.text("article")).contains("\"<script>\"", "R.A\u05D0");
    assertThat(page.text("#run")).contains("</style>\\u202e\\udb40\\udc41");
    Element style = page.document().expectFirst("style");
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(style.data().getBytes(UTF_8));
    assertThat(page.document().select("meta[http-equiv]").attr("content"))
        .startsWith(
            "default-src 'none'; style-src 'sha256-"
                + Base64.getEncoder().encodeToString(hash)
                + "';");
  }

  @Test
  void reportsOnTheFilesOfTheFirstRelease() {
    ReportPage load = ReportPage.of(VERSION_1.resolve("orders"));
    assertThat(load.verdict()).isEqualTo("Reconciled, with 2 rejects");
    assertThat(load.text(".notice")).contains("no layout, types or ranges");
    assertThat(load.rows("#reconciliation"))
        .contains("Rows for orders = the warehouse's own count|198|198|✓ agrees");
    assertThat(load.rows("#columns")).hasSize(12).endsWith("AMOUNT||0|||163963.46");
    assertThat(load.marked()).containsExactly("D561C1404040", "F2F0F2F6F0F2F3F1");

    ReportPage export = ReportPage.of(VERSION_1.resolve("stock.dat"));
    assertThat(export.verdict()).isEqualTo("Reconciled, with 1 reject");
    assertThat(export.text("article")).contains("Row 2", "{\"SKU\":\"<b>\",\"PRICE\":\"2\"}");
    assertThat(export.text(".causes")).contains("R.SKU", "See the reasons").doesNotContain("<b>");
  }

  @Test
  void saysSoWhereFilesAreMissingCutOrChanged() throws IOException {
    Path sidecar =
        Files.copy(VERSION_1.resolve("orders.stats.json"), folder.resolve("orders.stats.json"));
    assertThat(ReportPage.of(sidecar).text(".notice"))
        .contains("there is no " + folder.resolve("orders.rejects.jsonl"));

    String rejects = Files.readString(VERSION_1.resolve("orders.rejects.jsonl"));
    Files.writeString(
        folder.resolve("orders.rejects.jsonl"), rejects.substring(0, rejects.length() - 40));
    ReportPage cut = ReportPage.of(sidecar);
    assertThat(cut.verdict()).isEqualTo("Does not reconcile");
    assertThat(cut.text(".notice")).contains("has 1 damaged line");
    assertThat(cut.rows("#reconciliation"))
        .contains("Rejected = lines of the rejects file|2|1|✗ differs");

    String stats = Files.readString(sidecar);
    for (String damaged :
        List.of(
            "",
            "[]",
            "{}",
            stats.substring(0, 500),
            stats.replace("\"nulls\"", "\"x\""),
            stats.replace("Z\"", "\""))) {
      Files.writeString(sidecar, damaged);
      assertThat(Ran.of("report", sidecar.toString()).ended(1)).contains("orders.stats.json is ");
    }
  }

  @ParameterizedTest
  @CsvSource({"jdbc, Sync, stats", "journal, Journal, LIB/JRN"})
  void reportsRowsThatCameFromADatabase(String kind, String subtitle, String title)
      throws IOException {
    TableStats table = new TableStats("T", 7, 7L, List.of(), List.of());
    StoredFiles.write(
        folder + "/stats.json",
        RunStats.ofCounts(
            "key",
            "",
            new RunStats.Input("LIB/JRN", kind, 0, 7, ""),
            null,
            List.of(table),
            new RunStats.Timings(1, 2)));
    ReportPage page = ReportPage.of(folder);
    assertThat(page.text("header")).contains(title, subtitle + " finished at");
    assertThat(page.text(".verdict")).contains("Reconciled", "7 rows read");
  }
}
