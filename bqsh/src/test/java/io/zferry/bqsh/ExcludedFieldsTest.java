package io.zferry.bqsh;

import static io.zferry.testkit.Holders.MARKERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.testkit.Holders;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The planted values of fields that a transcoder configuration leaves out reach no object or spool
 * line.
 */
class ExcludedFieldsTest extends Site {
  @ParameterizedTest
  @CsvSource({"good, JSONL, 0", "good, CSV, 0", "bad, JSONL, 1", "shifted, JSONL, 1"})
  void decodeLeavesNone(String kind, String format, int code) throws Exception {
    text("COPYBOOK", Holders.COPYBOOK.replaceAll(" +(05 CARD-PARTS|10 ).*\n", ""));
    byte[] records =
        kind.equals("shifted") ? Holders.shifted(17) : Holders.of(40, kind.equals("bad") ? 7 : 0);
    dataset("INFILE", Holders.LRECL, HexFormat.of().formatHex(records));
    text(
        "CONFIG",
        """
        {"transformations": [{"exclude": {"field": "CARD-NO"}},
           {"exclude": {"field": "TAX-ID"}}],
         "field_overrides": [{"field": "FULL-NAME", "modifier": {"filler": {}}}]}
        """);

    assertCode(
        code,
        "qsam decode DD:INFILE gs://bucket/j --transcode-configuration=DD:CONFIG --output-format="
            + format);

    assertThat(spool).contains(code == 0 ? "40 rows written" : "HOLDER.");
    assertThat(MARKERS.areIn(spool)).as(spool).isFalse();
    assertThat(storage.list("gs://bucket/"))
        .isNotEmpty()
        .noneMatch(uri -> MARKERS.areIn(storage.read(uri)));
  }
}
