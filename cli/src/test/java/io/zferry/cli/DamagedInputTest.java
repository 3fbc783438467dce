package io.zferry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.batch.StructColumn;
import io.zferry.cli.preview.Preview;
import io.zferry.encode.RecordEncoder;
import io.zferry.encode.WritePlan;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.input.CsvForm;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.WriteOptions;
import io.zferry.pipelines.export.RowFiles;
import io.zferry.pipelines.ingest.Input;
import io.zferry.read.InputFiles;
import io.zferry.read.ReadPlan;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSource;
import io.zferry.run.finish.RunFinisher;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A damaged options file, LOAD statement, manifest or file of rows gives a result or a message that
 * is safe to print. -Dmutations=10000 runs the long form.
 */
class DamagedInputTest {
  private static final List<String> PIECES =
      List.of(
          "",
          "\u001B[2J",
          "\0",
          "\u202E",
          "\n",
          "\r",
          "\t",
          " ",
          "\"",
          "'",
          ",",
          ":",
          "=",
          "-",
          "*",
          "&a",
          "[",
          "]",
          "{",
          "}",
          "(",
          ")",
          "\\",
          "%s",
          "%",
          "0",
          "-1",
          "99999999999999999999",
          "1e999999",
          "null",
          "true",
          "[]",
          "{}",
          "é",
          "/",
          "\\u0000",
          "\\u001b");
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\w.-]+|\\W");
  private static final String COPYBOOK =
      "01 R. 05 K PIC X. 05 D PIC 9(8). 05 A PIC XX. 05 B REDEFINES A PIC S999 COMP-3. 05 N PIC 9. 05 T PIC X OCCURS 0 TO 2 DEPENDING ON N.";

  @TempDir Path folder;

  private interface Use {
    void of(Path damaged) throws IOException;
  }

  private void mutate(String name, String whole, int runs, Use use) throws IOException {
    Path file = Files.writeString(folder.resolve(name), whole);
    use.of(file);
    List<MatchResult> tokens = TOKEN.matcher(whole).results().toList();
    Map<String, String> crashes = new TreeMap<>();
    for (int run = 0; run < Integer.getInteger("mutations", runs); run++) {
      Random random = new Random(run * 0x9E3779B97F4A7C15L);
      MatchResult token = tokens.get(random.nextInt(tokens.size()));
      int from = random.nextBoolean() ? token.start() : random.nextInt(token.start(), token.end());
      int to = from == token.start() ? token.end() : from;
      String damaged =
          whole.substring(0, from)
              + PIECES.get(random.nextInt(PIECES.size()))
              + (run % 20 == 0 ? "" : whole.substring(to));
      try {
        use.of(Files.writeString(file, damaged));
      } catch (IOException | RuntimeException thrown) {
        Failure failure = RunFinisher.classify(thrown);
        if (failure.kind() == ZferryException.Kind.INTERNAL
            || failure.message().chars().anyMatch(c -> c != '\n' && (c < ' ' || c == 0x202E))) {
          crashes.put(
              thrown.getClass()
                  + " "
                  + Stream.of(thrown.getStackTrace())
                      .filter(frame -> frame.getClassName().startsWith("io.zferry"))
                      .findFirst(),
              "run " + run + ": " + thrown.getMessage());
        }
      }
    }
    assertThat(crashes).isEmpty();
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private String copybook() throws IOException {
    return write("r.cpy", COPYBOOK.replace(". ", ".\n").indent(7));
  }

  private String data(String hex) throws IOException {
    return Files.write(folder.resolve("a.dat"), HexFormat.of().parseHex(hex)).toString();
  }

  private static void show(Input input) throws IOException {
    new Preview(
            ReadPlan.of(input.copybook(), input.options()),
            Preview.Format.JSONL,
            3,
            OutputStream.nullOutputStream(),
            note -> {})
        .show(input.datasets(), source -> {});
  }

  @Test
  void anOptionsFile() throws IOException {
    String copybook = copybook();
    List<String> data = List.of(data("C1F2F0F2F4F0F1F3F1C1C2F1C140"));
    String options =
        """
        recfm: FB
        lrecl: 14
        encoding: 037
        max-rejects: 0.5%
        when:
          K: {A: A, "X'C2'": B}
        date: {D: yyyyMMdd}
        null-if: ["D=D:99999999"]
        rename:
          - K=KIND
        first-year: 1950
        flatten: true
        """;
    mutate(
        "o.yaml",
        options,
        500,
        file -> show(Input.of(data, copybook, InputFiles.options(file.toString()))));
  }

  @Test
  void aLoadStatement() throws IOException {
    List<String> data = List.of(data("0012000007000001C040012C"));
    String statement =
        """
        LOAD DATA INDDN SYSREC LOG NO EBCDIC CCSID(00037,00000,00000)
         INTO TABLE "BANK"."ACCOUNT" WHEN(00001:00002) = X'0012'
         ( "ID" POSITION(00004:00005) SMALLINT NULLIF(00003)=X'FF'
         , "NAME" POSITION(00007:00010) VARCHAR NULLIF(00006)=X'FF'
         , "PAID" POSITION(00011:00012) DECIMAL(3,1))
        """;
    mutate(
        "punch.txt",
        statement,
        500,
        file -> show(Input.of(data, file.toString(), ReadOptions.DEFAULTS)));
  }

  @Test
  void aManifest() throws IOException {
    Files.createDirectory(folder.resolve("parts"));
    for (Map.Entry<String, byte[]> file : RawCopy.files().entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
    mutate(
        RawCopy.MANIFEST,
        Files.readString(folder.resolve(RawCopy.MANIFEST)),
        300,
        file -> show(Input.of(List.of(file.toString()), null, ReadOptions.DEFAULTS)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      a.csv   | K,D,A,B,N,T/A,2024-01-31,xy,,1,'[{''T'':''a''}]'/B,,,-12,0,[]/
      a.jsonl | {'K':'A','D':'2024-01-31','A':'xy','N':1,'T':[{'T':'a'}]}/{'K':'B','B':-12,'N':0,'T':[]}/
      """)
  void aFileOfRows(String name, String rows) throws IOException {
    ReadOptions options = ReadOptions.DEFAULTS.with(ReadOption.DATE, "D=yyyyMMdd");
    WritePlan plan =
        WritePlan.of(InputFiles.copybook(copybook(), options), options, WriteOptions.DEFAULTS);
    mutate(name, rows.replace('\'', '"').replace('/', '\n'), 500, file -> export(plan, file));
  }

  private static void export(WritePlan plan, Path file) throws IOException {
    CsvForm form = new CsvForm(CodePage.UTF8, CsvForm.Header.FIND, plan.columnNames());
    RowPiece piece = RowFiles.of(List.of(file.toString()), form, 8).pieces().get(0);
    try (RowSource rows = piece.openFor(plan.layout().schema(), plan.options())) {
      RecordEncoder encoder =
          new RecordEncoder(plan.with(rows.adapt(plan.options())), rows.schema());
      for (StructColumn batch = rows.next(); batch != null; batch = rows.next()) {
        encoder.encode(
            batch,
            0,
            (data, start, length) -> {},
            reject -> {
              throw ZferryException.data(reject.describe());
            });
      }
    }
  }

  @Test
  void aConditionThatReachesPastTheLastField() throws IOException {
    String statement =
        write(
            "punch.txt", "LOAD DATA INTO TABLE T WHEN(1:9000) = X'12' (N POSITION(2:3) SMALLINT)");

    assertThat(
            Ran.of(
                    "show",
                    data("120007"),
                    "--copybook=" + statement,
                    "--framing=fixed",
                    "--lrecl=3")
                .ended(1))
        .contains("record 1");
  }

  @Test
  void aNameThatNoFileCanHave() throws IOException {
    assertThat(Ran.of("show", "a\0b", "--copybook=" + copybook()).ended(1)).contains("a\\u0000b");
  }
}
