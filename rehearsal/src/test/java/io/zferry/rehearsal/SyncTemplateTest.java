package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.pipelines.template.SyncOptions;
import io.zferry.pipelines.template.SyncTemplate;
import io.zferry.pipelines.template.Templates;
import io.zferry.testkit.secrets.SecretManagerService;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The sync template from H2 into the BigQuery stand-in, on a runner that repeats and loses work.
 */
class SyncTemplateTest {
  private static final String PASSWORD = "s3cret-of-h2";

  private final Cloud cloud = new Cloud(RepeatingRunner.class.getName());
  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private final Map<String, String> parameters =
      new HashMap<>(
          Map.of(
              "jdbc",
              url,
              "user",
              "sa",
              "password_secret",
              "projects/rehearsal/secrets/ledger",
              "source",
              "ledger",
              "table",
              Cloud.TABLE,
              "version_column",
              "changed",
              "partitions",
              "3",
              "partition_by",
              "CHANGED:month"));
  private Connection source;

  @BeforeEach
  void createSource() throws SQLException {
    RepeatingRunner.chance = new Random(3);
    source = DriverManager.getConnection(url, "sa", PASSWORD);
    execute(
        "CREATE TABLE ledger (branch INT, id VARCHAR(9), amount DECIMAL(12,2), open BOOLEAN, changed TIMESTAMP(6), PRIMARY KEY (branch, id))");
    new SecretManagerService(cloud.server)
        .addVersion("projects/rehearsal/secrets/ledger", PASSWORD);
  }

  @AfterEach
  void stop() throws SQLException {
    RepeatingRunner.lossRate = 0;
    RepeatingRunner.REPEATS.set(0);
    source.close();
    cloud.close();
  }

  private void execute(String sql) throws SQLException {
    source.createStatement().execute(sql);
  }

  private SyncOptions launch() {
    SyncOptions options = Templates.options(SyncOptions.class, cloud.arguments(parameters));
    SyncTemplate.run(options).waitUntilFinish();
    return options;
  }

  private List<String> table() {
    return cloud.bigQuery.rows(Cloud.TABLE).stream()
        .map(
            row ->
                row.asMap().values().stream()
                    .map(value -> value.getAsString())
                    .collect(Collectors.joining(" ")))
        .sorted()
        .toList();
  }

  private List<String> truth() throws SQLException {
    List<String> rows = new ArrayList<>();
    ResultSet row = source.createStatement().executeQuery("SELECT * FROM ledger");
    while (row.next()) {
      String amount = row.getBigDecimal(3).stripTrailingZeros().toPlainString();
      Instant changed = row.getObject(5, LocalDateTime.class).toInstant(ZoneOffset.UTC);
      rows.add(
          row.getInt(1)
              + " "
              + row.getString(2)
              + " "
              + amount
              + " "
              + row.getBoolean(4)
              + " "
              + changed);
    }
    return rows.stream().sorted().toList();
  }

  @Test
  void afterRandomChangesAndLostJobsTheTableEqualsTheSource() throws SQLException {
    Random random = new Random(11);
    launch();
    cloud.server.faults().randomly(5, 0.01);
    int lost = 0;
    long clock = 0;
    for (int round = 0; round < 6; round++) {
      List<String> before = table();
      for (int change = 0; change < 40; change++) {
        String key = random.nextInt(20) + ", 'k" + random.nextInt(4) + "'";
        long micros = (random.nextInt(30) == 0 ? -1 : 1) * ++clock;
        execute(
            random.nextInt(4) == 0
                ? "DELETE FROM ledger WHERE (branch, id) = (" + key + ")"
                : "MERGE INTO ledger VALUES (%s, %s, %s, DATEADD(MICROSECOND, %s, TIMESTAMP '2024-01-01 00:00:00'))"
                    .formatted(
                        key,
                        BigDecimal.valueOf(random.nextInt(), 2),
                        random.nextBoolean(),
                        micros));
      }
      if (round % 2 == 1) {
        RepeatingRunner.lossRate = 0.3;
        try {
          launch();
        } catch (IllegalStateException jobLost) {
          lost++;
          assertThat(table()).isEqualTo(before);
        }
        RepeatingRunner.lossRate = 0;
      }
      launch();
      assertThat(table()).as("round %d", round).isEqualTo(truth());
    }
    assertThat(lost).isPositive();
  }

  @Test
  void aSnapshotStopsAtRowsThatWouldExpireUnlessAllowed() throws SQLException {
    cloud.bigQuery.expirePartitions(Cloud.PROJECT + ".mainframe", Duration.ofDays(90));
    execute(
        "INSERT INTO ledger VALUES (1, 'old', 1, true, DATE '1999-12-31'), (2, 'new', 1, true, NOW())");

    assertThatThrownBy(this::launch).hasStackTraceContaining("would delete 1 of the 2 rows");

    parameters.putAll(Map.of("allow_expired", "true", "reconcile", "count"));
    int earlier = cloud.bigQuery.jobs().size();
    launch();
    assertThat(table()).singleElement().asString().contains("new");
    assertThat(cloud.bigQuery.jobs().stream().skip(earlier))
        .noneMatch(job -> job.toString().contains("BIGNUMERIC)"));
  }

  @Test
  void laterChangesStopAtRowsThatWouldExpireUnlessAllowed() throws SQLException {
    cloud.bigQuery.expirePartitions(Cloud.PROJECT + ".mainframe", Duration.ofDays(90));
    execute("INSERT INTO ledger VALUES (2, 'new', 1, true, NOW())");
    launch();
    execute("INSERT INTO ledger VALUES (1, 'old', 1, true, DATE '1999-12-31')");

    // The old row is staged twice: as a key with its version, and whole. Only the latter counts.
    assertThatThrownBy(this::launch).hasStackTraceContaining("would delete 1 of the");

    parameters.put("allow_expired", "true");
    launch();
    assertThat(table()).singleElement().asString().contains("new");
  }

  @Test
  void theJobsOptionsAndObjectsHoldNoPassword() {
    assertThat(launch().toString()).contains("secrets/ledger").doesNotContain(PASSWORD);
    assertThat(
            new String(
                cloud.storage.read(Cloud.STAGING + "/temp/" + Cloud.TABLE + ".stats.json"), UTF_8))
        .contains("PUBLIC.LEDGER")
        .doesNotContain(PASSWORD);
    parameters.put("password_secret", "env:PATH");
    assertThatThrownBy(this::launch).hasMessageContaining("only from Secret Manager");
  }
}
