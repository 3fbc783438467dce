package io.zferry.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import io.zferry.layout.CodePage;
import io.zferry.text.JsonLinesWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No row is lost to a guess at the header. A slash ends a line, and a bar a row of the result. */
class CsvHeaderTest {
  private static String read(String text, CsvForm.Header header, String... names)
      throws IOException {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(text.replace('/', '\n').getBytes(UTF_8));
    try (CsvRows rows =
            CsvRows.open("a.csv", in, new CsvForm(CodePage.UTF8, header, List.of(names)));
        BatchWriter out = new JsonLinesWriter(rows.schema(), json)) {
      for (StructColumn batch = rows.next(); batch != null; batch = rows.next()) {
        out.write(batch);
      }
    }
    return json.toString(UTF_8).strip().replaceAll("[{}\"]", "").replace('\n', '|');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
      People/id,name/1,Ann/ > id:1,name:Ann
      People,/name,city/Ann,Rome/ > name:Ann,city:Rome
      People/of Rome//name,city/Ann,Rome/ > name:Ann,city:Rome
      Run:,2027-01-05,/By:,Cy,/id,name,city/1,Ann,Rome/ > id:1,name:Ann,city:Rome
      People, 2027/id,name,city/1,Ann,Rome/ > id:1,name:Ann,city:Rome
      line1,line2/a,b/ > line1:a,line2:b
      name/Ann//Bob/ > name:Ann|name:null|name:Bob
      name/Ann/Smith, Bob/ > name:Ann|name:Smith, Bob
      name/Lee; Al/Ann/Smith, Bob/Cy/ > name:Lee; Al|name:Ann|name:Smith, Bob|name:Cy
      amount/1,5/2,25/ > amount:1,5|amount:2,25
      """)
  void findsTheHeaderAndKeepsEveryRow(String text, String rows) throws IOException {
    assertThat(read(text, CsvForm.Header.FIND)).isEqualTo(rows);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,Ann,1980-05-17/2,Bob,1975-11-02/",
        "17/18/",
        "A-1,Ann/B-22,Bob/",
        "Ann,Rome/Bob,Rome/",
        "ann@a.org/bob@b.org/",
        "id,name,/1,Ann,/2,Bob,/3,Cy,moved/4,Di,/",
        "name,/Ann,/Bob,moved/",
        "name,city/Ann,Rome,x/Bob,Oslo,y/",
        "id,name/1,Ann/2,Bob/id,name,city/3,Cy,Rome/",
        "7,,/id,name,city/3,Cy,Rome/",
        "name/Smith, Bob/Lee, Al/"
      })
  void refusesToPassOverWhatMayBeData(String text) {
    assertThatThrownBy(() -> read(text, CsvForm.Header.FIND))
        .hasMessageContainingAll("looks like data", "--csv-header");
  }

  @Test
  void knownNamesDoNotMakeTitlesOfDataEither() throws IOException {
    for (String text :
        List.of("1,Ann,/id,name,city/2,Bob,Rome/", "1,name,Rome/2,Bob,Oslo/", "Ann/name/Bob/")) {
      assertThatThrownBy(() -> read(text, CsvForm.Header.FIND, "id", "name", "city"))
          .hasMessageContaining("looks like data");
    }
    assertThat(read("name/Smith, Bob/Lee, Al/", CsvForm.Header.FIND, "name"))
        .isEqualTo("name:Smith, Bob|name:Lee, Al");
  }

  @Test
  void theOptionsSettleIt() throws IOException {
    assertThat(read("name/Smith, Bob/", CsvForm.Header.FIRST)).isEqualTo("name:Smith, Bob");
    assertThat(read("city,2027/Rome,5/", CsvForm.Header.FIRST)).isEqualTo("city:Rome,2027:5");
    assertThat(read("/17/", CsvForm.Header.NONE)).isEqualTo("column1:null|column1:17");
  }
}
