package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.zferry.run.json.StoredJson;
import io.zferry.run.manifest.ExportOutcome;
import io.zferry.run.manifest.ExportRequest;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Outcome;
import io.zferry.run.manifest.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A staging folder that release 0.1.0 wrote: two loads, a staged dataset and an export. */
class StoredVersionOneTest extends StepHarness {
  private static final Path FOLDER = Path.of("src", "test", "resources", "version1");
  private static final List<String> RECORDS =
      List.of("c1d5d54040400012345c", "c2d6c24040400000050d", "c5e5c54040400012a45c");
  private static final String STAGING = "STAGING=gs://landing/zferry";

  @BeforeEach
  void fillBucket() throws IOException {
    try (Stream<Path> files = Files.walk(FOLDER)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = FOLDER.relativize(file).toString().replace('\\', '/');
        storage.write("gs://landing/zferry/" + name, Files.readAllBytes(file));
      }
    }
  }

  @Test
  void everyFileOpensWithAllItsMembers() {
    assertOpen(Manifest.class, ".*manifest.json", 3);
    assertOpen(Plan.class, ".*/plan.json", 2);
    assertOpen(Outcome.class, ".*/1/outcome.json", 2);
    assertOpen(ExportRequest.class, ".*/request.json", 1);
    assertOpen(ExportOutcome.class, ".*/export/outcome.json", 1);
  }

  @Test
  void ledgerStillKnowsTheRowsThatWereAppended() throws Exception {
    binary("INFILE", "FB", "10", HexFormat.of().parseHex(String.join("", RECORDS)));
    text("COPYBOOK", "       01 POSTING.", "          05 NAME PIC X(6).", "          COPY SUMS.");
    Path library = Files.createDirectory(folder.resolve("SYSLIB"));
    Files.writeString(library.resolve("SUMS"), "          05 AMOUNT PIC S9(5)V99 COMP-3.\n", UTF_8);
    set("SYSLIB", library.toString());

    int code =
        run(
            STAGING,
            "TABLE=rehearsal.mainframe.postings",
            "MODE=APPEND",
            "RUNID=2027004",
            "RENAME=NAME=holder",
            "ENCODING=273");

    assertThat(code).as(spool()).isEqualTo(8);
    assertThat(spool()).contains("already loaded at 2027-01-04");
    assertThat(dataflow.launches()).isEmpty();
    assertThat(lastManifest().dataset().parts().get(0).name())
        .isEqualTo("parts/7d341b9c1ddc791d-0-30");
  }

  @Test
  void stagedDatasetIsLoaded() throws Exception {
    assertThat(run(STAGING, "ACTION=LOAD-BATCH", "BATCH=NIGHT", "MAX-AGE=999999"))
        .as(spool())
        .isZero();
    assertThat(pipeline.tables).isEqualTo(Map.of("rehearsal.mainframe.staged", RECORDS));
  }

  private <T extends Record> void assertOpen(Class<T> type, String names, int count) {
    assertThat(storage.list("gs://landing/"))
        .filteredOn(uri -> uri.matches(names))
        .hasSize(count)
        .allSatisfy(
            uri ->
                assertThat(json(StoredJson.write(pipeline.read(type, uri))))
                    .isEqualTo(json(storage.read(uri))));
  }

  /** An outcome's total may be a number or a string. */
  private static JsonElement json(byte[] bytes) {
    return JsonParser.parseString(
        new String(bytes, UTF_8).replaceAll("(\"total\": )([-.0-9]+)", "$1\"$2\""));
  }
}
