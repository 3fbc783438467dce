package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.pipelines.template.ExportOptions;
import io.zferry.pipelines.template.ExportTemplate;
import io.zferry.pipelines.template.Templates;
import io.zferry.run.json.StoredJson;
import io.zferry.run.manifest.ExportOutcome;
import io.zferry.run.manifest.ExportRequest;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.bigquery.ReadService;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Loads a dataset with the ingest template, and gets it back through the Storage Read API. */
class ExportTemplateTest {
  private static final String COPYBOOK = "gs://landing/posting.cpy";
  private static final String OUTPUT = "gs://landing/out/postings.dat";
  private static final String FOLDER = "gs://landing/job";
  private static final String ORDERED = "SELECT * FROM mainframe.records ORDER BY POSTING_ID";
  private static final int LRECL = 20;

  private final Cloud cloud = new Cloud(RepeatingRunner.class.getName());
  private final Postings postings = Postings.of(1, 350, 0);
  private ReadService reads;
  private boolean allowRestricted;

  @BeforeEach
  void load() throws IOException {
    RepeatingRunner.chance = new Random(1);
    reads = new ReadService(cloud.bigQuery);
    cloud.storage.write("gs://landing/in.dat", postings.bytes());
    cloud.storage.write(COPYBOOK, Postings.COPYBOOK.getBytes(UTF_8));
    cloud.run(Map.of("input", "gs://landing/in.dat", "copybook", COPYBOOK, "table", Cloud.TABLE));
  }

  @AfterEach
  void close() {
    reads.close();
    cloud.close();
  }

  private void export(Map<String, String> parameters) throws IOException {
    Map<String, String> all = new HashMap<>(parameters);
    all.put("readEndpoint", reads.endpoint());
    ExportTemplate.run(Templates.options(ExportOptions.class, cloud.arguments(all)))
        .waitUntilFinish();
  }

  private void request(String query, String maxRejects) throws IOException {
    ReadOptions options = ReadOptions.DEFAULTS.with(ReadOption.MAX_REJECTS, maxRejects);
    ExportRequest request =
        new ExportRequest(
            query,
            Copybook.of("posting", Postings.COPYBOOK),
            options,
            "FB",
            LRECL,
            false,
            false,
            FOLDER,
            allowRestricted);
    cloud.storage.list(request.outcome()).forEach(cloud.storage::delete);
    cloud.storage.write(FOLDER + "/request.json", StoredJson.write(request));
    export(Map.of(ExportRequest.PARAMETER, FOLDER + "/request.json"));
  }

  private ExportOutcome outcome() {
    return StoredJson.read(ExportOutcome.class, "", cloud.storage.read(FOLDER + "/outcome.json"));
  }

  private static List<String> records(byte[] dataset) {
    return IntStream.range(0, dataset.length / LRECL)
        .mapToObj(i -> HexFormat.of().formatHex(dataset, i * LRECL, (i + 1) * LRECL))
        .toList();
  }

  @Test
  void keepsAQuerysOrderThroughBrokenStreamsAndJoinsATablesStreams() throws IOException {
    reads.breakNextReads(2);
    export(Map.of("query", ORDERED, "copybook", COPYBOOK, "output", OUTPUT));
    assertThat(cloud.storage.read(OUTPUT)).isEqualTo(postings.bytes());

    export(
        Map.of(
            "table",
            "mainframe.records",
            "copybook",
            COPYBOOK,
            "output",
            OUTPUT,
            "replace",
            "true"));
    assertThat(records(cloud.storage.read(OUTPUT)))
        .containsExactlyInAnyOrderElementsOf(records(postings.bytes()));
    assertThat(cloud.storage.list("gs://landing/out/"))
        .containsExactly(OUTPUT, OUTPUT + ".stats.json");
  }

  @Test
  void listsCheckedPartsAndRejectsForTheUploader() throws IOException {
    request(
        "SELECT POSTING_ID, AMOUNT, IF(POSTING_ID = 350, 'much too long', NOTE) AS NOTE FROM mainframe.records ORDER BY 1",
        "1");

    ExportOutcome.Written written = outcome().written();
    byte[] expected = Arrays.copyOf(postings.bytes(), 349 * LRECL);
    CRC32C checksum = new CRC32C();
    checksum.update(expected);
    assertThat(written.rows()).isEqualTo(350);
    assertThat(written.parts())
        .singleElement()
        .satisfies(
            part -> assertThat(cloud.storage.read(FOLDER + "/" + part.name())).isEqualTo(expected))
        .satisfies(
            part -> assertThat(Long.parseLong(part.crc32c(), 16)).isEqualTo(checksum.getValue()));
    assertThat(new String(cloud.storage.read(written.rejectsFile()), UTF_8))
        .contains("\"row\":350", "too long");

    request("SELECT * FROM mainframe.records WHERE false", "0");
    assertThat(outcome().written().parts()).isEmpty();
  }

  @Test
  void tellsTheUploaderOfABadQueryAndOfRowsThatNeverCame() {
    assertThatThrownBy(() -> request("SELECT * FROM mainframe.absent", "0"))
        .hasMessageContaining("absent");
    assertThat(outcome().failure().kind()).isEqualTo(ZferryException.Kind.SETUP);

    reads.endReadsEarly();
    assertThatThrownBy(() -> request(ORDERED, "0"))
        .hasMessageContaining("gave 350 rows, but 100 arrived");
    assertThat(outcome().written()).isNull();
  }

  @Test
  void stopsAtARowPolicyUnlessTheRequestAllowsIt() throws IOException {
    cloud.bigQuery.addRowPolicy(Cloud.TABLE, "few", BigQueryService.CALLER, "POSTING_ID <= 7");

    assertThatThrownBy(() -> request(ORDERED, "0")).hasMessageContaining("row access policies");
    assertThat(outcome().failure().kind()).isEqualTo(ZferryException.Kind.SETUP);

    allowRestricted = true;
    request(ORDERED, "0");
    assertThat(outcome().written().rows()).isEqualTo(7);
  }

  @Test
  void keepsARefusedValueOutOfTheLog() {
    String query = "SELECT POSTING_ID, AMOUNT, 'much too private' AS NOTE FROM mainframe.records";
    assertThatThrownBy(() -> request(query, "0"))
        .rootCause()
        .hasMessage("The data was refused. " + FOLDER + "/failed.json says why.");
    assertThat(outcome().failure().message()).contains("much too private");

    assertThatThrownBy(() -> export(Map.of("query", query, "copybook", COPYBOOK, "output", OUTPUT)))
        .rootCause()
        .hasMessageEndingWith("postings.dat.failed.json says why.");
  }
}
