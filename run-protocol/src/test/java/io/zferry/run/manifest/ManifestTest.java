package io.zferry.run.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.json.StoredJson;
import io.zferry.run.table.TableTarget;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  private static final Manifest SAMPLE = manifest("A.G0001V00", "01", "", ReadOptions.DEFAULTS);

  @Test
  void storedFormKeepsEverything() {
    Manifest manifest =
        manifest("A", "01", "R", ReadOptions.DEFAULTS.with(ReadOption.WHEN, "T=Ä:X"));

    assertThat(StoredJson.read(Manifest.class, "m", StoredJson.write(manifest)))
        .isEqualTo(manifest);
  }

  @ParameterizedTest
  @CsvSource({
    "'\"version\": 1', '\"version\": 2', it has version 2",
    "'\"records\"', '\"rows\"', it has no records",
    "'max-rejects', 'colour', no reading option",
    "'{', '<', m is not a usable manifest"
  })
  void damageIsNamed(String from, String to, String cause) {
    Manifest manifest =
        manifest("A", "01", "", ReadOptions.DEFAULTS.with(ReadOption.MAX_REJECTS, "1"));
    byte[] damaged =
        new String(StoredJson.write(manifest), UTF_8).replace(from, to).getBytes(UTF_8);

    assertThatThrownBy(() -> StoredJson.read(Manifest.class, "m", damaged))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void identityIgnoresWhatChangesNoRow() {
    ReadOptions limit = ReadOptions.DEFAULTS.with(ReadOption.MAX_REJECTS, "5");

    assertThat(manifest("A.G0002V00", "01", "", limit).identity()).isEqualTo(SAMPLE.identity());
  }

  @Test
  void identityFollowsDataOptionsAndRunId() {
    assertThat(
            Stream.of(
                    SAMPLE,
                    manifest("A", "02", "", ReadOptions.DEFAULTS),
                    manifest("A", "01", "2", ReadOptions.DEFAULTS),
                    manifest("A", "01", "", ReadOptions.DEFAULTS.with(ReadOption.OMIT, "X")))
                .map(Manifest::identity))
        .doesNotHaveDuplicates();
  }

  private static Manifest manifest(String dsn, String checksum, String runId, ReadOptions options) {
    RawDataset.Part part = new RawDataset.Part("parts/0", false, 8, 2, "0000abcd");
    return new Manifest(
        new RawDataset(dsn, "FB", 4, Framing.FIXED, checksum, List.of(part)),
        Copybook.of("C", "01 X PIC X(4)."),
        options,
        new LoadTarget(
            new TableTarget("p.d.t", TableTarget.Mode.APPEND, false, null, List.of()), null, null),
        runId,
        new Manifest.Origin("JOB", dsn, "STEP", "2027-01-01T00:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "parts": [ | "parts": [], "others": [ | it lists no parts
          "table": { | "view": { | either a table or a folder
          """)
  void aManifestWithNoInputOrNoTargetIsRefused(String from, String to, String cause) {
    byte[] damaged = new String(StoredJson.write(SAMPLE), UTF_8).replace(from, to).getBytes(UTF_8);
    assertThatThrownBy(() -> StoredJson.read(Manifest.class, "m", damaged))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(classes = {Outcome.class, ExportOutcome.class})
  void anOutcomeThatSaysNothingIsNoSuccess(Class<? extends Record> type) {
    assertThatThrownBy(() -> StoredJson.read(type, "o", "{\"version\": 1}".getBytes(UTF_8)))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining("either a failure or");
  }
}
