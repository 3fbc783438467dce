package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.zferry.testkit.GoogleStandIn;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The mistakes that people make on a command line, and the help that they get. */
class UsageTest {
  private static final String DATA = "../examples/orders.dat";
  private static final String COPYBOOK = "--copybook=../examples/orders.cpy";

  @TempDir Path folder;

  @Test
  void helpComesHoweverItIsAskedFor() {
    assertThat(Ran.of().ended(2)).contains("Commands:", "convert");
    assertThat(Ran.of("help").done()).contains("Commands:", "convert");
    assertThat(Ran.of("help", "load").done())
        .isEqualTo(Ran.of("load", "--help").done())
        .containsSubsequence("--mode", "Reading options:", "--recfm");
  }

  @Test
  void aMistypedOptionIsNamedBeforeTheOneThatItLeavesMissing() {
    assertThat(Ran.of("load", DATA, "--copybok", "orders.cpy").ended(2))
        .contains("Unknown option: '--copybok'", "--copybook")
        .doesNotContain("Beam");
  }

  @Test
  void rowsMeantForBigQueryNeverGoToALocalFile() {
    assertThat(Ran.of("load", DATA, COPYBOOK, "--warehouse=bigqeury").ended(1))
        .contains("give bigquery, or a file name");
    assertThat(Path.of("bigqeury")).doesNotExist();
    assertThat(Ran.of("load", DATA, COPYBOOK, "--project=bank", "--dataset=night").ended(1))
        .contains("need --warehouse bigquery");
  }

  @Test
  void anotherCloudsPathIsRefusedInWords() {
    assertThat(Ran.of("show", "s3://bucket/orders.dat", COPYBOOK).ended(1))
        .contains("local or gs://, and not s3://");
    assertThat(Ran.of("convert", DATA, COPYBOOK, "--output=s3://bucket/orders").ended(1))
        .contains("local or gs://, and not s3://");
  }

  @Test
  void onlyStandardOutputsBrokenPipeIsNoFailure() throws Exception {
    StringWriter err = new StringWriter();
    OutputStream head = new BrokenOutputStream(new IOException("Broken pipe"));
    assertThat(Zferry.run(head, new PrintWriter(err), "show", DATA, COPYBOOK)).isZero();

    CommandLine command = new CommandLine(CommandSpec.create()).setErr(new PrintWriter(err));
    Exception upload = new SocketException("Broken pipe");
    assertThat(Failures.failed(upload, command, command.parseArgs())).isOne();
    assertThat(err.toString()).containsOnlyOnce("Broken pipe");
  }

  @Test
  void tooLittleMemoryIsToldInWords() {
    Subcommand hungry =
        () -> {
          throw new OutOfMemoryError("Java heap space");
        };
    StringWriter err = new StringWriter();
    CommandLine command = new CommandLine(CommandSpec.wrapWithoutInspection(hungry));
    assertThat(
            command
                .setErr(new PrintWriter(err, true))
                .setExecutionExceptionHandler(Failures::failed)
                .execute())
        .isOne();
    assertThat(err.toString()).contains("ran out of memory", "ZFERRY_JAVA_OPTIONS=-Xmx");
  }

  @Test
  void bashCompletesCommandsOptionsAndValuesAndLeavesFilesToItself() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/bash")));
    Files.writeString(folder.resolve("zferry.bash"), Ran.of("completion").done(), UTF_8);
    String tabs =
        """
        . ./zferry.bash
        tab() {
          COMP_WORDS=(zferry "$@") COMP_CWORD=$# COMP_LINE="zferry $*" COMPREPLY=()
          _complete_zferry 2>/dev/null
          echo "${COMPREPLY[*]}"
        }
        tab conv; tab load --max-r; tab convert --format p; tab bqsh ch
        compopt() { echo "$*"; }
        tab load --copybook or
        """;
    Process bash =
        new ProcessBuilder("/usr/bin/bash", "-c", tabs).directory(folder.toFile()).start();
    assertThat(bash.inputReader(UTF_8).lines())
        .containsExactly("convert", "--max-rejects", "parquet", "check", "-o default", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          query SELECT~1 --format=delimited --delimiter=ab | --delimiter takes one character
          query SELECT~1 --format=delimited --delimiter=" | cannot be a quotation mark
          query ~ | The query is empty
          query SELECT~1 --warehouse=bigquery CLOUD | needs --project
          query SELECT~1 --warehouse=@/empty.d | must be bigquery or a local file
          query SELECT~1 --csv=@/a.csv | --csv needs a name first
          query SELECT~1 --csv=a=@/a.csv --csv=A=@/a.csv | has the name A twice
          query SELECT~1 --csv=a;b=@/a.csv | "a;b" is not a valid SQL name
          query SELECT~1 --output=@/none/out.csv | there is no folder
          query ~ --csv=a=@/a.csv | The query is empty
          load DATA --warehouse=@/w\0.duckdb | file name is not valid
          convert DATA --output=@/a.csv | is a file. Name a folder
          doctor CLOUD --staging=gs://landing/z | --project
          inspect @/a.manifest.json | is a manifest
          inspect @/empty.d | holds no dataset
          inspect @/noise.dat | No records were found
          report | there is no *.stats.json in this folder
          compare @/a.csv ../examples/orders.dat | is not ORC, Parquet, CSV or JSONL
          compare @/b.jsonl @/a.csv | have no column name in common
          compare @/a.csv @/a.csv --key=nosuch | both sides must have this column
          compare @/?.jsonl @/a.csv | has other columns than
          compare @/a.csv table:t --warehouse=@/none.duckdb | There is no warehouse
          compare DATA @/a.csv --child-tables --offset-column=at --key=at | takes one table on each side
          sync --source=t | Specify the database with --jdbc
          sync --source=t --jdbc=h2:mem: | A JDBC URL looks like
          insert H2 --table=t | needs either --query or --query-file
          insert H2 --table=t --query-file=../examples/orders.dat | is not UTF-8 text
          insert H2 --table=t --query=SELECT~1 --method=load | --method load needs Db2 for z/OS
          insert H2 --table=t --query=SELECT~1 --dry-run --before=COMMIT | --dry-run cannot be used with --before
          """)
  void aMistakeIsNamed(String command, String cause) throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id,name\n1,x\n", UTF_8);
    Files.writeString(folder.resolve("a.jsonl"), "{\"id\":1}", UTF_8);
    Files.writeString(folder.resolve("b.jsonl"), "{\"no\":1}", UTF_8);
    Files.writeString(folder.resolve("a.manifest.json"), "{}", UTF_8);
    Files.writeString(folder.resolve("noise.dat"), "{}", UTF_8);
    Files.createDirectory(folder.resolve("empty.d"));
    // @ is the test's folder, and ~ is a space inside an argument.
    try (GoogleStandIn cloud = new GoogleStandIn()) {
      Ran ran =
          Ran.of(
              Stream.of(
                      command
                          .replace("CLOUD", "--google-endpoint=" + cloud.rootUrl())
                          .replace("DATA", DATA + " " + COPYBOOK)
                          .replace("H2", "--jdbc=jdbc:h2:mem:")
                          .split(" "))
                  .map(word -> word.replace('~', ' ').replace("@", folder.toString()))
                  .toArray(String[]::new));
      assertThat(ran.status()).isNotZero();
      assertThat(ran.err()).contains(cause);
      assertThat(cloud.requests()).isEmpty();
    }
  }
}
