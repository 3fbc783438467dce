package io.zferry.cli;

import static io.zferry.testkit.Holders.MARKERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.testkit.Holders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands on records with planted values, and looks for those in all that they leave. */
class PrivacyTest {
  @TempDir Path in;
  @TempDir Path out;
  private String copybook;
  private String key;

  @BeforeEach
  void plant() throws IOException {
    copybook = "--copybook=" + Files.writeString(in.resolve("holder.cpy"), Holders.COPYBOOK, UTF_8);
    key = key("key", Holders.KEY);
    Files.write(in.resolve("good.dat"), Holders.of(40, 0));
    Files.write(in.resolve("bad.dat"), Holders.of(41, 7));
    Files.write(in.resolve("shifted.dat"), Holders.shifted(17));
    Files.write(in.resolve("cut.dat"), Arrays.copyOf(Holders.of(40, 0), 40 * Holders.LRECL - 9));
  }

  @AfterEach
  void noFileHoldsAMarker() throws IOException {
    assertThat(MARKERS.filesUnder(out)).isEmpty();
  }

  private String key(String name, String digits) throws IOException {
    return "--mask-key=file:" + Files.writeString(in.resolve(name), digits + "\n", UTF_8);
  }

  private String data(String name) {
    return in.resolve(name + ".dat").toString();
  }

  /** Runs a command, and returns all that it printed. */
  private String run(int status, String... arguments) {
    Ran ran = Ran.of(arguments);
    String printed = ran.out() + ran.ended(status);
    assertThat(MARKERS.areIn(printed)).as(printed).isFalse();
    return printed;
  }

  private String masked(int status, String... arguments) {
    Stream<String> masks =
        Stream.of(copybook, "--mask=CARD-NO=last4", "--mask=TAX-ID=token", "--omit=FULL-NAME");
    boolean hasKey = Stream.of(arguments).anyMatch(argument -> argument.startsWith("--mask-key"));
    return run(
        status,
        Stream.of(Stream.of(arguments), masks, hasKey ? Stream.<String>empty() : Stream.of(key))
            .flatMap(part -> part)
            .toArray(String[]::new));
  }

  private String warehouse() {
    return "--warehouse=" + out.resolve("bank.duckdb");
  }

  @Test
  void withoutMasksTheSearchFindsTheMarkers() throws IOException {
    assertThat(MARKERS.filesUnder(in)).hasSize(5);
    for (String format : List.of("table", "jsonl", "hex")) {
      assertThat(MARKERS.areIn(Ran.of("show", data("good"), copybook, "--format=" + format).done()))
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "jsonl", "hex"})
  void showPrintsNone(String format) {
    assertThat(masked(0, "show", data("good"), "--format=" + format)).contains("4421");
    for (String name : List.of("bad", "shifted", "cut")) {
      masked(
          format.equals("hex") && !name.equals("cut") ? 0 : 1,
          "show",
          data(name),
          "--all",
          "--format=" + format);
    }
    masked(1, "show", data("good"), "--framing=rdw", "--format=" + format);
  }

  @ParameterizedTest
  @CsvSource({
    "good, 0, 0",
    "bad, 1, 0",
    "bad, 0, 1",
    "shifted, 20, 0",
    "shifted, 5, 1",
    "cut, 0, 1"
  })
  void convertAndItsReportLeaveNone(String name, int rejects, int status) {
    String folder = out.resolve("rows").toString();
    masked(
        status,
        "convert",
        data(name),
        "--output=" + folder,
        "--format=csv",
        "--lrecl=50",
        "--max-rejects=" + rejects);
    run(0, "report", folder, "--output=" + out.resolve("report.html"));
  }

  @Test
  void loadExportAndCompareLeaveNone() throws IOException {
    String table = "--table=holders";
    masked(1, "load", data("bad"), warehouse(), table, "--json");
    masked(0, "load", data("bad"), warehouse(), table, "--max-rejects=1", "--json");
    masked(1, "load", data("good"), warehouse(), table, "--mode=merge", "--key=TAX-ID");
    assertThat(masked(1, "load", data("good"), warehouse(), table, "--mode=merge", "--key=CARD-NO"))
        .contains("cannot be matched by HOLDER.CARD-NO");
    masked(0, "load", data("good"), warehouse(), table, "--mode=merge", "--key=ID", "--history");
    run(0, "report", out.resolve("holders").toString());

    String result = "--output=" + out.resolve("compared");
    assertThat(masked(1, "compare", data("good"), data("bad"), "--max-rejects=1", result))
        .contains("************4421");
    Path clear =
        Files.writeString(
            in.resolve("old.csv"),
            "ID,CARD_NO,TAX_ID\n1," + Holders.CARD + "," + Holders.TAX_ID + "\n",
            UTF_8);
    assertThat(masked(1, "compare", data("good"), clear.toString(), "--key=ID", result))
        .contains("(masked)");
    assertThat(
            run(
                1,
                "compare",
                "table:holders",
                clear.toString(),
                warehouse(),
                "--mask=*_NO=redact",
                "--mask=TAX-ID=token",
                result))
        .contains("(masked)");
    run(0, "report", out.resolve("compared.compare.json").toString());

    assertThat(
            masked(
                1, "export", "--table=holders", warehouse(), "--output=" + out.resolve("back.dat")))
        .contains("Remove --mask");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "json", "bigquery"})
  void layoutPrintsNoKey(String format) {
    String[] layout = {"layout", in.resolve("holder.cpy").toString(), "--format=" + format, key};

    assertThat(run(0, with(layout, "--mask=TAX-ID=token", "--omit=FULL-NAME")))
        .contains("TAX_ID")
        .doesNotContain("FULL_NAME");
    run(1, with(layout, "--mask=ID=token"));
  }

  private static String[] with(String[] first, String... more) {
    return Stream.concat(Stream.of(first), Stream.of(more)).toArray(String[]::new);
  }

  @Test
  void whatIsMadeOfAMaskedTableHoldsNone() throws IOException {
    masked(0, "load", data("bad"), warehouse(), "--table=holders", "--max-rejects=1");
    run(0, "layout", "--from-table=holders", warehouse());
    String[] query = {"query", warehouse(), "--format=csv"};
    String shard = out.resolve("part-0.csv").toString();
    String merged = "--output=" + out.resolve("merged.csv");
    String[] insert = {
      "insert", warehouse(), "--table=T", "--query=SELECT CARD_NO, TAX_ID FROM holders",
    };
    String database =
        "--jdbc=jdbc:h2:mem:;INIT=CREATE TABLE T (TAX_ID BIGINT, CARD_NO VARCHAR(%d))";

    run(0, with(query, "--output=" + shard, "SELECT * FROM holders"));
    assertThat(run(1, with(query, "SELECT CARD_NO::INT FROM holders"))).contains("4421");
    run(1, with(query, "SELECT FULL_NAME FROM holders"));
    run(0, "merge", shard, merged);
    run(1, "merge", shard, in.resolve("good.dat").toString(), merged, "--replace");
    run(0, with(insert, database.formatted(16)));
    assertThat(run(1, with(insert, database.formatted(15)))).contains("CARD_NO");
  }

  @Test
  void exportQuotesNoColumnOfAnOmittedField() throws IOException {
    String row = "1," + Holders.CARD + "," + Holders.TAX_ID + "," + Holders.NAME + ",much,1\n";
    Path clear =
        Files.writeString(
            in.resolve("clear.csv"), "ID,CARD_NO,TAX_ID,FULL_NAME,BALANCE,BRANCH\n" + row, UTF_8);

    String refusal =
        run(
            1,
            "export",
            "--input=" + clear,
            copybook,
            "--omit=CARD-NO",
            "--omit=CARD-PARTS",
            "--omit=TAX-ID",
            "--omit=FULL-NAME",
            "--output=" + out.resolve("back.dat"));

    assertThat(refusal).contains("CARD_NO");
  }

  @Test
  void correctedRejectsAreAppendedWithTheTokensThatTheyHave() throws Exception {
    masked(0, "load", data("bad"), warehouse(), "--table=holders", "--max-rejects=1");
    Path corrected = in.resolve("corrected.rejects.jsonl");
    Files.writeString(
        corrected,
        Files.readString(out.resolve("holders.rejects.jsonl"), UTF_8)
            .replace("D561C14040", "000000007C"),
        UTF_8);
    masked(0, "load", corrected.toString(), warehouse(), "--table=holders", "--mode=append");

    Files.write(in.resolve("whole.dat"), Holders.of(41, 0));
    masked(
        0,
        "compare",
        data("whole"),
        "table:holders",
        warehouse(),
        "--output=" + out.resolve("compared"));
  }

  @Test
  void tableTakesNoTokensOfAnotherKeyUntilItIsReplaced() throws IOException {
    String other = key("other", "00".repeat(16));
    String table = "--table=holders";
    masked(0, "load", data("good"), warehouse(), table);
    assertThat(out.resolve("holders.stats.json"))
        .content(UTF_8)
        .containsPattern("mask-fingerprint=\\p{XDigit}{16}");
    assertThat(masked(1, "load", data("good"), warehouse(), table, other, "--mode=append"))
        .contains("this run's key has");
    assertThat(
            masked(1, "load", data("good"), warehouse(), table, other, "--mode=merge", "--key=ID"))
        .contains("this run's key has");
    assertThat(
            run(
                1,
                "load",
                data("good"),
                copybook,
                warehouse(),
                table,
                "--mode=append",
                "--omit=FULL-NAME",
                "--mask=CARD-NO=last4"))
        .contains("makes no tokens");
    masked(0, "load", data("good"), warehouse(), table, other, "--mode=replace");
    masked(0, "load", data("good"), warehouse(), table, other, "--mode=append", "--run-id=2");
  }

  @Test
  void jobFileLeavesNone() throws IOException {
    String job =
        """
        defaults:
          warehouse: %s
          copybook: %s
          mask: {"*-NO": token, TAX-ID: redact, FULL-NAME: token}
          mask-key: %s
        datasets:
          good: {data: %s}
          bad: {data: %s}
        """;
    Path file = out.resolve("night.yaml");
    Files.writeString(
        file,
        job.formatted(
            out.resolve("bank.duckdb"),
            in.resolve("holder.cpy"),
            "file:" + in.resolve("key"),
            data("good"),
            data("bad")),
        UTF_8);
    assertThat(run(1, "run", file.toString())).contains("BALANCE");
    run(0, "report", out.resolve("bad").toString());

    Path pasted = in.resolve("pasted.yaml");
    Files.writeString(
        pasted,
        job.formatted(
            out.resolve("bank.duckdb"),
            in.resolve("holder.cpy"),
            Holders.KEY,
            data("good"),
            data("bad")),
        UTF_8);
    assertThat(run(1, "run", pasted.toString())).contains("env:VARIABLE");
  }

  @Test
  void keyInPlaceOfItsNameIsNotPrinted() {
    assertThat(masked(2, "show", data("good"), "--mask-key=" + Holders.KEY))
        .contains("env:VARIABLE");
  }
}
