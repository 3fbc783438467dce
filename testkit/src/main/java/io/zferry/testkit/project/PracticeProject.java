package io.zferry.testkit.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.storage.StorageService;
import io.zferry.testkit.token.TokenService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A project on loopback for the command line, with the names that the tutorial uses. */
public final class PracticeProject implements AutoCloseable {
  public static final String PROJECT = "my-project";
  public static final String BUCKET = "my-bucket";
  public static final String DATASET = "bank";

  private final GoogleStandIn server = new GoogleStandIn();
  private final TokenService tokens = new TokenService(server);
  private final StorageService storage = new StorageService().addBucket(BUCKET).attachTo(server);
  private final BigQueryService bigQuery =
      new BigQueryService(storage::read, storage::list).addDataset(PROJECT, DATASET, "EU");

  public PracticeProject() {
    bigQuery.finishJobsAtOnce();
    server.attach(BigQueryService.PATH, bigQuery);
  }

  /** Writes a key into the folder, and gives the variables that send zferry's calls here. */
  public Map<String, String> variables(Path folder) throws IOException {
    Path key = Files.writeString(folder.resolve("key.json"), tokens.keyJson(PROJECT), UTF_8);
    return Map.of(
        "GOOGLE_APPLICATION_CREDENTIALS", key.toString(),
        "ZFERRY_GOOGLE_ENDPOINT", server.rootUrl(),
        "NO_GCE_CHECK", "true");
  }

  @Override
  public void close() {
    server.close();
    bigQuery.close();
  }
}
