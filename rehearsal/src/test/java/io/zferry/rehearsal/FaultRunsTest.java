package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.run.table.TableTarget.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded nights on which everything goes wrong. {@code -Dseeds=0-199} runs more than the default
 * few. A seed fixes the data, the statements and the chances, but not the threads' timing.
 */
@Timeout(180)
class FaultRunsTest {
  private static final String OUTPUT = "gs://landing/orc/postings";
  private static final String STATS = Cloud.PROJECT + ".mainframe.runs";
  private static final int MOST_SUBMISSIONS = 10;

  private final Cloud cloud = new Cloud(RepeatingRunner.class.getName());
  private final List<Integer> codes = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();
  @TempDir Path folder;
  private Random random;
  private Mode mode;
  private boolean toFolder;
  private List<String> before = List.of();
  private List<String> after;
  private int bad;
  private int rightCode;
  private int faults;

  static IntStream seeds() {
    String[] ends = System.getProperty("seeds", "0-4").split("-");
    return IntStream.rangeClosed(
        Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]));
  }

  @AfterEach
  void close() {
    RepeatingRunner.lossRate = 0;
    cloud.close();
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void noRowIsLostOrDoubledAndNoReturnCodeIsFalse(int seed) throws Exception {
    random = new Random(new Random(seed).nextLong());
    RepeatingRunner.chance = new Random(random.nextLong());
    JobStep step = drawNight(seed % 2 == 1);
    injectFaults();
    int kills = 1 + random.nextInt(2);
    int code;
    do {
      assertThat(codes).hasSizeLessThan(MOST_SUBMISSIONS);
      code = submit(step, codes.size() < kills, seed % 10 == 0);
      if (random.nextBoolean()) {
        awaitJobs();
      }
    } while (code == Submission.KILLED || code == 16);
    awaitJobs();
    assertThat(rows()).isEqualTo(after);
    assertThat(cloud.bigQuery.tables().contains(STATS) ? cloud.bigQuery.rows(STATS).size() : 0)
        .as("rows in the stats table")
        .isBetween(
            rightCode == 8 ? 0 : 1, rightCode == 8 ? 0 : mode == Mode.REPLACE ? codes.size() : 1);
    System.out.printf(
        Locale.ROOT,
        "seed %d: %s to a %s, codes %s, %d jobs, %d failed calls, %d repeated bundles%n",
        seed,
        mode,
        toFolder ? "folder" : "table",
        codes,
        cloud.dataflow.launches().size() + cloud.cloudRun.executions().size(),
        faults + cloud.server.faults().injected(),
        RepeatingRunner.REPEATS.getAndSet(0));
  }

  private JobStep drawNight(boolean onCloudRun) throws Exception {
    toFolder = random.nextInt(5) == 0;
    mode = Mode.values()[Math.min(2, random.nextInt(toFolder ? 2 : 4))];
    statements.add(toFolder ? "OUTPUT=" + OUTPUT : "TABLE=" + Cloud.TABLE);
    if (mode != Mode.CREATE) {
      Postings yesterday = Postings.of(1_000_000, 150, 0);
      try (Submission calm = new Submission(cloud)) {
        List<String> small = List.of(statements.get(0), "PART-SIZE=1K");
        assertThat(calm.run(yesterday.step(folder, small), folder, false)).as(calm::spool).isZero();
      }
      before = sorted(yesterday.rows());
    }
    int records = random.nextInt(20) == 0 ? 0 : 30 + random.nextInt(200);
    bad = records > 0 && random.nextInt(3) == 0 ? 1 + random.nextInt(4) : 0;
    rightCode = bad == 0 ? 0 : bad < 4 ? 4 : 8;
    Postings tonight = Postings.of(random, 1, records, bad, random.nextBoolean());
    List<String> kept = mode == Mode.APPEND ? before : List.of();
    after =
        rightCode == 8
            ? before
            : sorted(Stream.concat(kept.stream(), tonight.rows().stream()).toList());
    Collections.addAll(
        statements,
        "MODE=" + mode,
        "MAX-REJECTS=3",
        "STATS-TABLE=" + STATS,
        "GZIP=" + (random.nextBoolean() ? "YES" : "NO"),
        "PART-SIZE=" + (2 + random.nextInt(3)) + "K",
        "SPLIT-SIZE=" + (1000 + random.nextInt(3000)));
    if (onCloudRun) {
      statements.add("CLOUD-RUN-JOB=" + Cloud.CLOUD_RUN_JOB);
    }
    return tonight.step(folder, statements);
  }

  private void awaitJobs() throws InterruptedException {
    cloud.dataflow.awaitJobs();
    cloud.cloudRun.awaitExecutions();
  }

  private void injectFaults() {
    RepeatingRunner.REPEATS.set(0);
    RepeatingRunner.lossRate = 0.03;
    cloud.server.faults().randomly(random.nextLong(), 0.02);
    cloud.tokens.expireAfter(30 + random.nextInt(100));
    cloud.storage.faults().randomly(random.nextLong(), 0.03).shortPages(2);
    if (random.nextInt(4) == 0) {
      cloud.bigQuery.failNextJob(random.nextBoolean() ? "load" : "publish", "backendError");
    }
  }

  private int submit(JobStep step, boolean kill, boolean ownProcess) throws Exception {
    boolean reported = wasReported();
    try (Submission submission = new Submission(cloud)) {
      submission.network.faults().randomly(random.nextLong(), 0.08);
      submission.tokens.expireAfter(10 + random.nextInt(30));
      if (kill) {
        submission.killAt(1 + random.nextInt(22), random.nextBoolean());
      }
      int code = submission.run(step, folder, ownProcess);
      codes.add(code);
      faults += submission.network.faults().injected();
      judge(code, reported, submission.spool());
      return code;
    }
  }

  private void judge(int code, boolean reported, String spool) throws IOException {
    if (code == Submission.KILLED || code == 16) {
      // A folder's files arrive one by one, but a table changes in one step.
      if (!toFolder) {
        assertThat(rows()).as(spool).isIn(before, after);
      }
      return;
    }
    assertThat(rows()).as(spool).isEqualTo(after);
    if (reported && code != rightCode) {
      // The kill fell between noting the success and exiting, so this is a second request.
      assertThat(code).as(spool).isEqualTo(mode == Mode.APPEND ? 8 : 12);
      assertThat(spool).containsPattern("already (loaded|has rows|holds data)");
      return;
    }
    assertThat(code).as(spool).isEqualTo(rightCode);
    if (code == 4) {
      String rejects = spool.replaceFirst(".*(gs://\\S+\\.rejects\\.jsonl).*", "$1");
      assertThat(new String(cloud.storage.read(rejects), UTF_8).lines()).hasSize(bad);
    } else if (code == 8) {
      assertThat(spool).contains("AMOUNT");
    }
  }

  /** Whether the ledger has tonight's success. Only an append has yesterday's beside it. */
  private boolean wasReported() {
    return mode != Mode.REPLACE
        && cloud.storage.list(Cloud.STAGING + "/ledger/").stream()
                .filter(claim -> new String(cloud.storage.read(claim), UTF_8).contains("loadedAt"))
                .count()
            > (mode == Mode.APPEND ? 1 : 0);
  }

  private List<String> rows() throws IOException {
    return sorted(
        toFolder ? Postings.inFolder(cloud, OUTPUT, folder) : Postings.inTable(cloud, Cloud.TABLE));
  }

  private static List<String> sorted(List<String> rows) {
    return rows.stream().sorted().toList();
  }
}
