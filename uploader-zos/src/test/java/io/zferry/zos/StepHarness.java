package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.jzos.MvsConsole;
import io.zferry.run.manifest.Manifest;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.dataflow.DataflowService;
import io.zferry.testkit.host.EbcdicDefault;
import io.zferry.testkit.storage.StorageService;
import io.zferry.testkit.token.TokenService;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A host and a cloud for one test: DDs on files, and the stand-ins behind one loopback port. */
@Timeout(30)
abstract class StepHarness {
  static final String TABLE = "bank.books.ledger";
  static final String RAW = "gs://landing/z/raw/";

  final GoogleStandIn server = new GoogleStandIn();
  final StorageService storage = new StorageService().addBucket("landing").attachTo(server);
  final TokenService tokens = new TokenService(server);
  final ScriptedPipeline pipeline = new ScriptedPipeline(storage);
  DataflowService.Template exporter = pipeline;
  final DataflowService dataflow =
      new DataflowService(
              server,
              launch -> (launch.parameters().containsKey("plan") ? pipeline : exporter).run(launch))
          .declare(Set.of("plan", "request"));
  final Map<String, String> variables = new HashMap<>();
  @TempDir Path folder;
  private ByteArrayOutputStream spool = new ByteArrayOutputStream();

  @BeforeEach
  void allocate() throws IOException {
    text("KEYFILE", tokens.keyJson("bank"));
    text(
        "DEFAULTS",
        "STAGING=gs://landing/z",
        "TEMPLATE=gs://landing/t.json",
        "REGION=europe-west3",
        "PAUSE=1",
        "PART-SIZE=1K",
        "ENDPOINT=" + server.rootUrl());
    text(
        "COPYBOOK",
        "       01 REC.",
        "          05 NAME   PIC X(6).",
        "          05 AMOUNT PIC S9(5)V99 COMP-3.");
    set("INFILE_DSN", "PROD.LEDGER");
  }

  @AfterEach
  void release() {
    variables.keySet().forEach(System::clearProperty);
    pipeline.gate.countDown();
    server.close();
  }

  void set(String name, String value) {
    variables.put(name, value);
    System.setProperty(name, value);
  }

  void text(String dd, String... lines) throws IOException {
    set(dd, Files.write(folder.resolve(dd), List.of(lines), UTF_8).toString());
  }

  void binary(String dd, String recfm, String lrecl, byte[] bytes) throws IOException {
    set(dd, Files.write(folder.resolve(dd), bytes).toString());
    set(dd + "_RECFM", recfm);
    set(dd + "_LRECL", lrecl);
  }

  /** Allocates INFILE with seeded records of ten bytes, and gives them in hexadecimal. */
  List<String> infile(long seed, int records) throws IOException {
    byte[] bytes = new byte[records * 10];
    new Random(seed).nextBytes(bytes);
    binary("INFILE", "FB", "10", bytes);
    return IntStream.range(0, records)
        .mapToObj(i -> HexFormat.of().formatHex(bytes, i * 10, i * 10 + 10))
        .toList();
  }

  int run(String... statements) throws IOException, InterruptedException {
    int code = runAllowingFlags(statements);
    assertThat(spool())
        .as("the spool names no command-line flag")
        .doesNotContainPattern("[ (]--[a-z]");
    return code;
  }

  int runAllowingFlags(String... statements) throws IOException, InterruptedException {
    text("SYSIN", statements);
    spool = new ByteArrayOutputStream();
    try (Closeable restore = EbcdicDefault.install()) {
      assertThat("A".getBytes()).containsExactly(0xC1);
      return Uploader.run(new PrintStream(spool, true, UTF_8));
    }
  }

  /** Runs a step for {@link #TABLE}, which must end with the given return code. */
  void load(int returnCode, String... statements) throws IOException, InterruptedException {
    int code =
        run(
            Stream.concat(Stream.of("TABLE=books.ledger"), Stream.of(statements))
                .toArray(String[]::new));
    assertThat(code).as(spool()).isEqualTo(returnCode);
  }

  FutureTask<Integer> inBackground(Callable<Integer> step) {
    FutureTask<Integer> task = new FutureTask<>(step);
    new Thread(task).start();
    return task;
  }

  /** Has the operator stop a step whose job is running. The job waits at the pipeline's gate. */
  void stopWhileJobRuns(String mode) throws Exception {
    pipeline.gate = new CountDownLatch(1);
    spool.reset();
    FutureTask<Integer> step = inBackground(() -> run("TABLE=books.ledger", "MODE=" + mode));
    until(() -> spool().contains("is RUNNING"));
    assertThat(MvsConsole.getMvsCommandCallback().handleStop()).isFalse();
    assertThat(step.get()).isEqualTo(16);
  }

  static void until(BooleanSupplier condition) throws InterruptedException {
    for (int polls = 0; !condition.getAsBoolean(); polls++) {
      assertThat(polls).as("polls before the step got there").isLessThan(5000);
      Thread.sleep(2);
    }
  }

  /** The spool, with its wrapped lines joined. */
  String spool() {
    return spool.toString(UTF_8).replaceAll("\\s+", " ");
  }

  List<String> rows() {
    return pipeline.tables.getOrDefault(TABLE, List.of());
  }

  Manifest lastManifest() {
    return pipeline.read(Manifest.class, spool().replaceFirst(".*Manifest: (\\S+).*", "$1"));
  }

  List<String> parts() {
    return storage.list(RAW + TABLE + "/parts/");
  }

  static List<String> both(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
