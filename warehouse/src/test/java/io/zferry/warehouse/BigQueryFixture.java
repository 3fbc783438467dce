package io.zferry.warehouse;

import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import io.zferry.cloud.GoogleAccess;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.bigquery.BigQueryService;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A BigQuery stand-in with one dataset, and a warehouse that reaches it. */
final class BigQueryFixture implements AfterEachCallback {
  static final String T = "bank-1.night.t";
  static final String REGION = "europe-west2";

  final Map<String, byte[]> objects = new ConcurrentHashMap<>();
  final BigQueryService bigQuery =
      new BigQueryService(objects::get).addDataset("bank-1", "night", REGION);
  final GoogleStandIn google = new GoogleStandIn().attach(BigQueryService.PATH, bigQuery);
  final GoogleAccess access =
      GoogleAccess.at(google.rootUrl())
          .withCredentials(
              GoogleCredentials.create(new AccessToken("token", null)), new NetHttpTransport())
          .withFirstPause(Duration.ofMillis(1));

  @Override
  public void afterEach(ExtensionContext test) {
    google.close();
    bigQuery.close();
  }

  BigQueryWarehouse warehouse() {
    return new BigQueryWarehouse(access, "bank-1", "night", null);
  }

  String stored(byte[] file) {
    String uri = "gs://bucket/" + UUID.randomUUID() + ".orc";
    objects.put(uri, file);
    return uri;
  }
}
