package io.zferry.bqsh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.ibm.jzos.BatchLauncher;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import io.zferry.testkit.bigquery.BigQueryService;
import io.zferry.testkit.storage.StorageService;
import io.zferry.testkit.token.TokenService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A step with files for its DDs, and the stand-ins that it talks to. */
abstract class Site {
  static final Charset EBCDIC = Charset.forName("IBM037");
  static final String COPYBOOK =
      """
             01  ACCOUNT.
                 05  HOLDER.
                     10  HOLDER-NAME  PIC X(6).
                 05  BRANCH           PIC 9(3).
                 05  BALANCE          PIC S9(3)V99 COMP-3.
      """;
  static final String[] RECORDS = {
    record("ANN", "007", "12345C"), record("", "010", "00050D"), record("BO\0X", "999", "00000C")
  };

  @TempDir Path folder;
  final GoogleStandIn server = new GoogleStandIn();
  final StorageService storage = new StorageService().addBucket("bucket").attachTo(server);
  final BigQueryService bigQuery =
      new BigQueryService(storage::read, storage::list).addDataset("p", "D", "US");
  final Map<String, String> environment = new HashMap<>();
  final Map<String, JsonObject> sent = new LinkedHashMap<>();
  String spool = "";
  final Set<String> properties = new HashSet<>();

  @BeforeEach
  void allocate() throws IOException {
    server.attach(BigQueryService.PATH, request -> bigQuery.handle(noted(request)));
    environment.putAll(
        Map.of(
            "ZFERRY_ENDPOINT",
            server.rootUrl(),
            "ZFERRY_PAUSE",
            "1",
            "JOBDATE",
            "270104",
            "JOBTIME",
            "013000",
            "GKEYFILE",
            Files.writeString(
                    folder.resolve("key.json"), new TokenService(server).keyJson("p"), UTF_8)
                .toString()));
    property("CATALOG", folder.toString());
    text("COPYBOOK", COPYBOOK);
    dataset("INFILE", 12, RECORDS);
  }

  @AfterEach
  void free() {
    properties.forEach(System::clearProperty);
    server.close();
    bigQuery.close();
  }

  static String record(String name, String branch, String packed) {
    return hex(String.format(Locale.ROOT, "%-6s", name) + branch) + packed;
  }

  static String hex(String text) {
    return HexFormat.of().withUpperCase().formatHex(text.getBytes(EBCDIC));
  }

  void property(String name, String value) {
    properties.add(name);
    System.setProperty(name, value);
  }

  void text(String dd, String text) throws IOException {
    property(dd, Files.writeString(folder.resolve(dd), text, UTF_8).toString());
  }

  /** A DD for the catalogued dataset PROD.DD, of fixed records. */
  Path dataset(String dd, int lrecl, String... records) throws IOException {
    Path file =
        Files.write(
            folder.resolve("PROD." + dd), HexFormat.of().parseHex(String.join("", records)));
    property(dd, file.toString());
    property(dd + "_LRECL", Integer.toString(lrecl));
    property("PROD_" + dd + "_LRECL", Integer.toString(lrecl));
    return file;
  }

  private Request noted(Request request) {
    sent.put(
        request.toString().replace("/bigquery/v2/projects/", ""),
        request.body().length == 0 ? new JsonObject() : request.json());
    return request;
  }

  /** Answers the calls under a path that no stand-in models with one reply, and notes them. */
  void answer(String path, int status, String reply) {
    server.attach(
        path,
        request -> {
          noted(request);
          return Reply.json(status, json(reply));
        });
  }

  JsonObject sent(String call) {
    assertThat(sent).containsKey(call);
    return requireNonNull(sent.get(call));
  }

  JsonObject lastJob() {
    return sent("POST p/jobs").getAsJsonObject("configuration");
  }

  static JsonElement json(String lenient) {
    return JsonParser.parseString(lenient);
  }

  int run(String script) throws IOException, InterruptedException {
    text("STDIN", script);
    return runStdin();
  }

  /** Runs a script that is in a dataset of cards. */
  int runCards(String dd) throws IOException, InterruptedException {
    property("STDIN", System.getProperty(dd));
    property("STDIN_LRECL", "80");
    return runStdin();
  }

  private int runStdin() throws IOException, InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int code =
        Bqsh.run(BatchLauncher.standardInput(), environment, new PrintStream(out, true, UTF_8));
    spool = out.toString(UTF_8).replaceAll("\\R  ", " ");
    return code;
  }

  void assertCode(int expected, String script) throws IOException, InterruptedException {
    assertThat(run(script)).as(spool).isEqualTo(expected);
  }

  void loadAccounts() throws IOException, InterruptedException {
    assertCode(
        0, "gsutil cp --replace gs://bucket/t.orc; bq load --replace D.T gs://bucket/t.orc/*");
  }

  List<String> rows(String sql) {
    return bigQuery.sql(sql).stream()
        .map(
            row ->
                row.asMap().values().stream()
                    .map(value -> value.isJsonNull() ? "NULL" : value.getAsString())
                    .collect(Collectors.joining("|")))
        .toList();
  }
}
