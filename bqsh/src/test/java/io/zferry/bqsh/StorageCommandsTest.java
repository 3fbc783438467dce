package io.zferry.bqsh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.bqsh.data.StagedDataset;
import io.zferry.bqsh.step.StepContext;
import io.zferry.testkit.ApiError;
import io.zferry.zos.host.Spool;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StorageCommandsTest extends Site {
  private static final String BAD = record("EVE", "001", "12A45C");

  @ParameterizedTest
  @CsvSource({"open-source, 007, 010, 'BO\0X'", "successor, 7, 10, BO"})
  void givesEachVersionsColumns(String dialect, String first, String second, String cut)
      throws Exception {
    environment.put("BQSH_DIALECT", dialect);
    loadAccounts();
    assertThat(bigQuery.rows("p.D.T").get(0).keySet())
        .containsExactly("HOLDER_NAME", "BRANCH", "BALANCE");
    assertThat(rows("SELECT * FROM p.D.T"))
        .containsExactly("ANN|" + first + "|123.45", "NULL|" + second + "|-0.5", cut + "|999|0");
  }

  @Test
  void readsPicTAndEmptyDatesFromAnUnpunctuatedCopybook() throws Exception {
    environment.put("BQSH_DIALECT", "open-source");
    text("COPYBOOK", "01 R\n  03 KANJI PIC T(6)\n* note\n  03 OPEN_DT PIC X(10)\n");
    dataset(
        "INFILE",
        16,
        HexFormat.of().formatHex("日本".getBytes(Charset.forName("x-IBM939"))) + hex("0000000000"));
    assertCode(
        0,
        "gsutil cp --pic_t_charset=JPNEBCDIC1399_4IJ gs://bucket/t; bq load D.T gs://bucket/t/*");
    assertThat(rows("SELECT KANJI, OPEN_DT FROM p.D.T")).containsExactly("日本|NULL");
  }

  @Test
  void appliesSuffixRulesAndSmallLetters() throws Exception {
    environment.put("SUFFIX_DT8", "date-converter --format yyyyMMdd --omitsuffix");
    text("COPYBOOK", "       01 R.\n           03 OPENED-DT8 PIC X(8).\n");
    dataset("INFILE", 8, hex("20240315"));
    assertCode(0, "gsutil cp --lowerCaseColumnNames gs://bucket/t; bq load D.T gs://bucket/t/*");
    assertThat(bigQuery.rows("p.D.T").get(0)).isEqualTo(json("{opened: '2024-03-15'}"));
  }

  @Test
  void keepsOldDataUntilTheNewIsWhole() throws Exception {
    environment.put("ZFERRY_PART_SIZE", "1K");
    loadAccounts();
    List<String> before = storage.list("gs://bucket/");
    assertCode(1, "gsutil cp gs://bucket/t.orc");
    assertThat(spool).contains("--replace");
    dataset("INFILE", 12, RECORDS[0].repeat(999), BAD);
    assertCode(1, "gsutil cp --replace gs://bucket/t.orc");
    assertThat(spool).contains("record 1000 (byte 11988)", "BALANCE");
    assertThat(storage.list("gs://bucket/"))
        .containsAll(before)
        .filteredOn(name -> !before.contains(name))
        .containsExactly("gs://bucket/t.orc.failed.json");

    assertCode(1, "gsutil cp --replace --max_error_pct=0.0009 gs://bucket/t.orc");
    assertCode(
        0,
        "gsutil cp --replace --max_error_pct=0.001 gs://bucket/t.orc; bq load --replace D.T gs://bucket/t.orc/*");
    assertThat(rows("SELECT count(*) n, sum(BALANCE) s FROM p.D.T"))
        .containsExactly("999|123326.55");
    assertThat(storage.list("gs://bucket/t.orc/")).hasSize(12).doesNotContainAnyElementsOf(before);
    assertThat(new String(storage.read(storage.list("gs://bucket/t.orc.rejects/").get(0)), UTF_8))
        .startsWith("{\"record\":1000,\"offset\":11988");
  }

  @Test
  void anEmptyDatasetGivesAnEmptyTableAndADummyGives100() throws Exception {
    dataset("INFILE", 12);
    loadAccounts();
    assertThat(rows("SELECT count(BALANCE) n FROM p.D.T")).containsExactly("0");
    property("INFILE", "DUMMY");
    assertCode(100, "gsutil cp --replace gs://bucket/t.orc");
  }

  @Test
  void readsStagedGenerationsInPlaceOfTheDataset() throws Exception {
    environment.put("GCSGDGURI", "gs://bucket/gdg");
    for (String name : List.of("PROD.A.G0001V00", "PROD.A.G0002V00", "PROD.A.GROSS")) {
      assertCode(0, "scp --noConvert INFILE gs://bucket/gdg/" + name);
    }
    dataset("INFILE", 12);
    property("INFILE_DSN", "PROD.A.G0002V00");
    loadAccounts();
    assertThat(bigQuery.rows("p.D.T")).hasSize(6);
    property("INFILE_DSN", "PROD.A.G0002V00(0)");
    loadAccounts();
    assertThat(bigQuery.rows("p.D.T")).hasSize(3);
    assertCode(1, "gszutil --gcsOutUri=gs://bucket/out --inDsn=PROD.MISSING");
  }

  @Test
  void removesObjectsAndCountsThem() throws Exception {
    Stream.of("a/1", "a/b/2", "ab", "c")
        .forEach(name -> storage.write("gs://bucket/" + name, new byte[1]));
    assertCode(
        0,
        "gsutil rm -r gs://bucket/a; echo n=$ACTIVITYCOUNT; gsutil rm -f gs://bucket/c; gsutil rm -r gs://bucket/none");
    assertThat(spool).contains("n=2");
    assertThat(storage.list("gs://bucket/")).containsExactly("gs://bucket/ab");
    assertCode(1, "gsutil rm gs://bucket/c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"qsam", "vsam"})
  void decodeKeepsGroups(String method) throws Exception {
    assertCode(
        0,
        method
            + " decode DSN:PROD.INFILE gs://bucket/j --copybook DD:COPYBOOK --output-format jsonl");
    assertThat(storage.read(storage.list("gs://bucket/j/").get(0)))
        .asString(UTF_8)
        .startsWith("{\"HOLDER\":{\"HOLDER_NAME\":\"ANN\"},\"BRANCH\":7,\"BALANCE\":123.45}");
    dataset("INFILE", 12, BAD);
    assertCode(1, method + " decode DD:INFILE gs://bucket/k");
  }

  @Test
  void spoolCountsTheOverlaysThatDoNotDecode() throws Exception {
    text(
        "VIEWS",
        "       01 R.\n         03 A PIC X(6).\n         03 N PIC X(3).\n         03 T PIC X(3).\n         03 B REDEFINES T PIC 999.\n");

    assertCode(0, "qsam decode DD:INFILE gs://bucket/j --copybook=DD:VIEWS");

    assertThat(spool).contains("B does not decode in 3 places");
  }

  @Test
  void excludingAFieldKeepsItsOtherViews() throws Exception {
    text(
        "VIEWS",
        "       01 R.\n         03 A PIC X(3).\n         03 B REDEFINES A PIC X(2).\n         03 FILLER PIC X(9).\n");
    text("CONFIG", "{\"transformations\": [{\"exclude\": {\"field\": \"B\"}}]}");

    assertCode(
        0,
        "qsam decode DD:INFILE gs://bucket/j --copybook=DD:VIEWS --output-format=JSONL --transcode-configuration=DD:CONFIG");

    assertThat(storage.read(storage.list("gs://bucket/j/").get(0)))
        .asString(UTF_8)
        .startsWith("{\"A\":\"ANN\"}");
  }

  @Test
  void decodeFollowsATranscoderConfiguration() throws Exception {
    text(
        "CONFIG",
        """
        {"header_records_to_skip": 1, "recordFilterCondition": "BRANCH > 10",
         "field_suffixes": [{"suffix": "name", "modifier": {"bytes": {}}}],
         "transformations": [{"exclude": {"field": "BALANCE"}},
           {"rename": {"find": "^HOLDER-(.*)", "replace": "raw_$1"}}]}
        """);

    assertCode(
        0,
        "qsam decode DD:INFILE gs://bucket/j --output-format=JSONL --transcode-configuration=DD:CONFIG");

    assertThat(storage.read(storage.list("gs://bucket/j/").get(0)))
        .asString(UTF_8)
        .isEqualTo("{\"HOLDER\":{\"raw_NAME\":\"wtYA50BA\"},\"BRANCH\":999}\n");
    assertThat(spool).contains("2 records read, 1 rows written, 0 rejected, 1 filtered.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"defaults": {}}                                         | defaults is not supported
      {"transformations": [{"unnest": {"field": "HOLDER"}}]}   | the transformation unnest is not
      {"field_overrides": [{"field": "BRANCH", "modifier": {"null_if_invalid": {}}}]} | the modifier null_if_invalid is not
      {"field_overrides": [{"field": "NONE", "modifier": {"filler": {}}}]} | the layout has no NONE
      {"transformations": 7}                                   | is not a transcoder configuration
          {"schema_validation_mode": "NONE"} | schema_validation_mode NONE is not
          {"field_overrides": [{"field": "BRANCH"}]} | lacks "modifier"
          {"field_overrides": [{"field": "BRANCH", "modifier": {"format_date": {}}}]} | format_date with 0 formats
          {"transformations": [{"rename": {"find": "BRANCH", "replace": "$2"}}]} | does not fit its pattern
      """)
  void decodeRefusesWhatItCannotFollowByName(String json, String cause) throws Exception {
    text("CONFIG", json.replace(", ", ",\n"));

    assertCode(100, "qsam decode DD:INFILE gs://bucket/j --transcode-configuration=DD:CONFIG");

    assertThat(spool).contains(cause);
    assertThat(storage.list("gs://bucket/j/")).isEmpty();
  }

  @Test
  void readsAStagedCopyThatIsCompressed() throws Exception {
    environment.put("GCSDSNURI", "gs://bucket/tapes");
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(HexFormat.of().parseHex(RECORDS[0]));
    }
    new StepContext(environment, new Spool(System.out))
        .bucket().stream(
            "gs://bucket/tapes/PROD.INFILE",
            false,
            Map.of(StagedDataset.LRECL_KEY, "12"),
            zipped::writeTo);
    loadAccounts();
    assertThat(rows("SELECT * FROM p.D.T")).containsExactly("ANN|7|123.45");
  }

  @Test
  void aFailedCopyIntoTheFolderLeavesItAsItWas() throws Exception {
    loadAccounts();
    List<String> before = storage.list("gs://bucket/");
    environment.put("ZFERRY_PART_SIZE", "1K");
    dataset("INFILE", 12, RECORDS[0].repeat(300));
    server.attach(
        "/storage/v1/b/bucket/o/",
        request -> {
          if (request.path().matches(".*rewriteTo.*000002.orc")) {
            throw new ApiError(403, "forbidden", "Not allowed.");
          }
          return storage.handle(request);
        });
    assertCode(100, "gsutil cp --replace gs://bucket/t.orc");
    assertThat(storage.list("gs://bucket/"))
        .containsAll(before)
        .filteredOn(name -> !before.contains(name))
        .containsExactly("gs://bucket/t.orc.failed.json");
  }

  @Test
  void aStepKilledAnywhereLeavesOneWholeSetOrAFolderThatCannotBeLoaded() throws Exception {
    environment.put("ZFERRY_PART_SIZE", "1K");
    AtomicInteger callsLeft = new AtomicInteger();
    for (String path : List.of("/storage/v1/b", "/upload/storage/v1/b")) {
      server.attach(
          path,
          request -> {
            if (callsLeft.decrementAndGet() < 0) {
              throw new ApiError(403, "forbidden", "The step is dead.");
            }
            return storage.handle(request);
          });
    }
    List<String> seen = new ArrayList<>();
    for (int calls = 2; calls < 14; calls++) {
      callsLeft.set(Integer.MAX_VALUE);
      dataset("INFILE", 12, RECORDS[0].repeat(100));
      loadAccounts();
      assertThat(bigQuery.rows("p.D.T")).hasSize(100);

      dataset("INFILE", 12, RECORDS[0].repeat(150));
      callsLeft.set(calls);
      run("gsutil cp --replace gs://bucket/t.orc");
      int code = run("bq load --replace D.T gs://bucket/t.orc/part-*.orc");
      seen.add(code == 0 ? bigQuery.rows("p.D.T").size() + " rows" : "refused");
    }
    assertThat(seen.stream().distinct()).containsExactly("100 rows", "refused", "150 rows");
  }

  @Test
  void aStepThatMeetsAnotherInItsFolderLeavesItGuarded() throws Exception {
    loadAccounts();
    byte[] file = storage.read(storage.list("gs://bucket/t.orc/").get(0));
    server.attach(
        "/storage/v1/b/bucket/o/",
        request -> {
          storage.write("gs://bucket/t.orc/part-0000abcd-000000.orc", file);
          return storage.handle(request);
        });

    assertCode(100, "gsutil cp --replace gs://bucket/t.orc");
    assertThat(spool).contains("Another step wrote");
    assertCode(1, "bq load --replace D.T gs://bucket/t.orc/*");
    assertCode(1, "gsutil cp gs://bucket/t.orc");
    assertThat(spool).contains("a step that did not end");
  }

  @Test
  void readsBackWhatScpCompressed() throws Exception {
    environment.put("GCSDSNURI", "gs://bucket/tapes");
    assertCode(0, "scp --noConvert --compress");
    dataset("INFILE", 12);
    loadAccounts();
    assertThat(bigQuery.rows("p.D.T")).hasSize(3);
    assertThat(server.requests()).filteredOn("POST /token"::equals).hasSize(2);
  }

  @Test
  void orcIsLeftUncompressedWhereThatIsAskedFor() throws Exception {
    text("COPYBOOK", "       01 R.\n           03 NOTE PIC X(4000).\n");
    dataset("INFILE", 4000, hex("ANNA".repeat(1000)));
    loadAccounts();
    assertThat(storage.read(storage.list("gs://bucket/t.orc/").get(0))).hasSizeLessThan(1000);

    environment.put("ZFERRY_GZIP", "NO");
    loadAccounts();
    assertThat(storage.read(storage.list("gs://bucket/t.orc/").get(0))).hasSizeGreaterThan(4000);
    assertThat(rows("SELECT NOTE FROM p.D.T")).containsExactly("ANNA".repeat(1000));
  }

  @Test
  void aStagedCopyNeedsOnePlaceAndItsRecordLength() throws Exception {
    environment.put("GCSDSNURI", "gs://bucket/tapes");
    storage.write("gs://bucket/tapes/PROD.INFILE", new byte[12]);
    assertThat(run("gsutil cp gs://bucket/t")).isNotZero();
    assertThat(spool).contains("needs the custom metadata x-goog-meta-lrecl");
    environment.put("GCSGDGURI", "gs://bucket/gdg");
    storage.write("gs://bucket/gdg/PROD.INFILE", new byte[12]);
    assertThat(run("gsutil cp gs://bucket/t")).isNotZero();
    assertThat(spool).contains("exists under both");
    assertThat(storage.list("gs://bucket/t/")).isEmpty();
  }

  @Test
  void textThatCannotBeConvertedIsNotStored() throws Exception {
    dataset("INFILE", 1, "9F");
    assertThat(run("scp --encoding=1140 INFILE gs://bucket/x")).isNotZero();
    assertThat(spool).contains("cannot be converted from");
    assertThat(storage.list("gs://bucket/")).isEmpty();
  }

  @Test
  void aStagedCopyThatEndsInsideARecordIsNotDecodedOffTheHost() throws Exception {
    environment.putAll(
        Map.of(
            "GCSDSNURI",
            "gs://bucket/tapes",
            "ZFERRY_STAGING",
            "gs://bucket/z",
            "ZFERRY_TEMPLATE",
            "gs://bucket/t.json",
            "ZFERRY_REGION",
            "us-east1"));
    new StepContext(environment, new Spool(System.out))
        .bucket().stream(
            "gs://bucket/tapes/PROD.INFILE",
            false,
            Map.of(StagedDataset.LRECL_KEY, "12"),
            out -> out.write(new byte[13]));
    assertThat(run("gsutil cp --remote gs://bucket/t")).isNotZero();
    assertThat(spool).contains("has 13 bytes, so it ends inside a record of 12");
  }
}
