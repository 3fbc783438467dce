package io.zferry.bqsh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.bqsh.check.LibraryCheck;
import io.zferry.bqsh.flags.BqshSpelling;
import io.zferry.bqsh.script.SqlScript;
import io.zferry.bqsh.script.StandardInput;
import io.zferry.bqsh.script.Variables;
import io.zferry.bqsh.shell.Commands;
import io.zferry.bqsh.step.Command;
import io.zferry.error.OptionRef;
import io.zferry.layout.CodePage;
import io.zferry.layout.Limits;
import io.zferry.options.Dialect;
import io.zferry.testkit.logging.LoggingService;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest extends Site {
  @Test
  void followsTheDocumentedSyntax() throws Exception {
    assertCode(
        0,
        """
        A=one; B="two words"   # a comment; echo no
        echo $A ${A}x '$A' "'$A'" $UNSET $B \\
          con\\
        tinued "it's $A" a\\tb
        """);
    assertThat(spool).startsWith("one onex one '$A' two words continued it's one atb");
  }

  @Test
  void fixesTheDatesAtTheStepsStart() {
    Variables variables = new Variables(Map.of(), ZonedDateTime.parse("2027-01-04T01:02:03Z"));
    assertThat(
            variables.expand(
                List.of("$DATE", "$DATE12", "$DATE14", "$DATE15", "$TIME", "$TIME6", "$UNIXTIME")))
        .containsExactly(
            "20270104",
            "202701040102",
            "20270104010203",
            "20270104_010203",
            "0102",
            "010203",
            "1799024523");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gsutil rm -r gs://bucket/data/$DAY", "FOLDER=${DAY}", "echo --day=$DAY; DAY=1"})
  void runsNothingIfAVariableInsideAWordIsUnset(String command) throws Exception {
    assertCode(1, "echo first\n" + command);
    assertThat(spool).contains("Line 2: The variable DAY is not set").doesNotContain("first");
  }

  @Test
  void theLibraryCheckReportsAVariableThatNothingSets(@TempDir Path library) throws Exception {
    Files.writeString(library.resolve("STDENV"), "export BUCKET=b\n");
    Files.writeString(
        library.resolve("CLEAN"), "TOP=data\ngsutil rm -r gs://$BUCKET/$TOP/$DATE/$DAY\n");
    assertThat(LibraryCheck.of(library, Dialect.SUCCESSOR).findings())
        .filteredOn(found -> found.text().contains("longer word"))
        .singleElement()
        .asString()
        .contains("CLEAN:2", "variable DAY");
  }

  @Test
  void runsNothingIfAQuoteIsOpen() throws Exception {
    assertCode(100, "echo first\necho 'open");
    assertThat(spool).contains("line 2").doesNotContain("first");
  }

  @ParameterizedTest
  @CsvSource({
    "jclutil --src=A, jclutil",
    "bq --project_id=p mk D.T, bq --project_id=p",
    "gsutil cp --nonsense gs://bucket/t, --nonsense",
    "gsutil cp --tfGCS=gs://bucket/x gs://bucket/t, --tfGCS is refused",
    "qsam decode DD:INFILE gs://bucket/t --output-format=AVRO, AVRO is refused",
    "EMPTY=; gsutil rm -r gs://bucket/$EMPTY, Is a variable unset"
  })
  void refusesByNameAndStops(String command, String message) throws Exception {
    assertCode(1, command + "\necho later");
    assertThat(spool).contains(message).doesNotContain("later");
  }

  @Test
  void scriptIsReadInTheCodePageThatItWasTypedIn() throws Exception {
    environment.put("ENCODING", "037");
    dataset("CARDS", 80, hex("%-72s00000100".formatted("echo [one]")));
    assertThat(runCards("CARDS")).isZero();
    assertThat(spool).startsWith("[one]").doesNotContain("00000100");
  }

  @Test
  void dummyScriptIsAFailure() throws Exception {
    assertCode(100, "");
    assertThat(spool).contains("DD STDIN is missing, empty or DUMMY");
  }

  @Test
  void bugEndsWithTwentyAndAStackTrace() throws Exception {
    answer("/storage/v1/b/bucket/o/odd", 200, "{}");
    assertCode(20, "gsutil rm gs://bucket/odd");
    assertThat(spool).contains("Line 1: zferry failed because of a bug", "at io.zferry.");
  }

  @ParameterizedTest
  @CsvSource({
    "encoding, 273, --encoding=273",
    "part-size, 1M, ZFERRY_PART_SIZE=1M",
    "max-rejects, 5, --max_error_pct",
    "omit, X, OMIT=X (in the ZFERRY procedure)"
  })
  void optionsAreNamedAsAScriptSetsThem(String name, String value, String spelled) {
    assertThat(new BqshSpelling().spell(OptionRef.option(name, value))).isEqualTo(spelled);
  }

  @Test
  void printsHelpAndDebugLines() throws Exception {
    environment.put("BQSH_ROOT_LOGGER", "DEBUG");
    assertCode(0, "bq load --help");
    assertThat(spool).contains("+ bq load --help", "--source_format");
  }

  @Test
  void sendsItsReportToCloudLogging() throws Exception {
    environment.putAll(Map.of("LOG_PROJECT", "logs", "LOG_ID", "bqsh"));
    LoggingService logging = new LoggingService(server);
    assertCode(1, "nonsense");
    assertThat(logging.writes().toString()).contains("projects/logs/logs/bqsh", "\"returnCode\":1");
  }

  @Test
  void splitsSqlOnlyBetweenStatements() {
    assertThat(SqlScript.split("a ';' \"\\\";\" `;` ''';'\n''' -- ;\n/* ; */ # ;\n;; b; -- end"))
        .containsExactly("a ';' \"\\\";\" `;` ''';'\n''' -- ;\n/* ; */ # ;", "b");
  }

  @Test
  void theManualNamesEveryCommandAndFlag() throws IOException {
    String manual = Files.readString(Path.of("../docs/bqsh.md"), UTF_8);
    for (Command command : Commands.ALL) {
      assertThat(manual).contains("`" + command.syntax().name());
      assertThat(command.syntax().flags())
          .allSatisfy(
              flag ->
                  assertThat(manual.contains("`" + flag.name() + "`")).as(flag.name()).isTrue());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          scp --inDD=INFILE --inDsn=PROD.INFILE --gcsOutUri=gs://bucket/x | specify only one input
          scp INFILE DD:COPYBOOK | the output must be in gs://
          scp INFILE gs://bucket/x --count=1 --count=2 | --count is given more than once
          scp INFILE gs://bucket/x --count=ten | takes a whole number, not ten
          scp --inDsn=PROD.A+B --gcsOutUri=gs://bucket/x | is not the name of a dataset
          copy binary DD:INFILE DD:INFILE | with IEBGENER
          copy binary DD:INFILE | it takes 2 operands
          qsam encode D.T DD:INFILE --input-parameter=a=b | --input-parameter a is refused
          gsutil cp --max_error_pct=5% gs://bucket/x | takes a fraction such as 0.01
          gsutil cp --dry_run --destPath=/none gs://bucket/x | a download takes one gs:// object
          gcloud pubsub topics publish 1x --message=m | is not the name of a topic
          gcloud pubsub topics publish done | give a message or an attribute
          gcloud pubsub topics publish done --message=m --messageDD=INFILE | give one of --message
          gcloud pubsub topics publish done --attribute=a=1,a=2 | with each key once
          bq mk --table --view D.T | give one of --table, --view
          bq mk --external_table_definition=CSV=gs://bucket/x D.T | takes ORC=gs://
          bq query 'DELETE FROM D.T WHERE TRUE' | not in an operand
          bq query --sql='SELECT @a' --parameters=a:1 | name:TYPE:value
          bq rm --table a.b.c.d.e | is not a valid BigQuery project name
          bq rm --dataset --dataset_id=D OTHER | name two datasets
          bq rm --dataset --recursive --dataset_id=D | --recursive is refused
          bq load --time_partitioning_expiration=9 D.T gs://bucket/x | needs --time_partitioning_field
          SUFFIX_NAME='time-converter --format HH'; gsutil cp gs://bucket/x | only date-converter and timestamp-converter
          """)
  void aMistakeIsNamedAndChangesNothing(String command, String cause) throws Exception {
    assertThat(run(command + "\necho later")).isNotZero();
    assertThat(spool).contains(cause).doesNotContain("later", "\tat ");
    assertThat(storage.list("gs://bucket/")).allMatch(uri -> uri.endsWith(".failed.json"));
    assertThat(sent).isEmpty();
    assertThat(folder.resolve("PROD.INFILE")).hasSize(36);
  }

  @Test
  void aScriptThatIsTooLongIsNotRunInPart() {
    InputStream cards = new ByteArrayInputStream(new byte[Limits.COPYBOOK_CHARACTERS + 1]);
    assertThatThrownBy(() -> StandardInput.read(cards, CodePage.IBM037))
        .hasMessageContaining("DD STDIN has more than");
  }
}
