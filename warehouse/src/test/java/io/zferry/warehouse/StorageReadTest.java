package io.zferry.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.client.http.javanet.NetHttpTransport;
import io.zferry.batch.StructColumn;
import io.zferry.cloud.GoogleAccess;
import io.zferry.rows.RowSet;
import io.zferry.rows.RowSource;
import io.zferry.testkit.bigquery.ReadService;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StorageReadTest {
  @RegisterExtension final BigQueryFixture cloud = new BigQueryFixture();

  @Test
  void brokenStreamResumesAfterItsRowsAndPrintsEachRetry() throws IOException {
    List<String> lines = new CopyOnWriteArrayList<>();
    GoogleAccess access =
        cloud.access.withCredentials(
            cloud.access.credentials(), new NetHttpTransport(), lines::add);
    int count = 0;
    try (ReadService reads = new ReadService(cloud.bigQuery)) {
      reads.breakNextReads(2);
      try (RowSet rows =
              new BigQueryWarehouse(access, "bank-1", "night", null)
                  .readingAt(reads.endpoint())
                  .readQuery("SELECT range AS n FROM range(350) ORDER BY n");
          RowSource source = rows.pieces().get(0).open()) {
        for (StructColumn batch = source.next(); batch != null; batch = source.next()) {
          count += batch.size();
        }
      }
    }

    assertThat(count).isEqualTo(350);
    assertThat(lines)
        .hasSize(2)
        .allMatch(line -> line.matches("Reading .*UNAVAILABLE.* Retrying in .*"));
  }
}
