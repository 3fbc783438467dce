package io.zferry.zos;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.ZferryException;
import io.zferry.run.json.StoredJson;
import io.zferry.run.manifest.Manifest;
import io.zferry.run.manifest.Outcome;
import io.zferry.run.manifest.Plan;
import io.zferry.run.manifest.RawDataset;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.TableTarget;
import io.zferry.testkit.dataflow.DataflowService;
import io.zferry.testkit.dataflow.Launch;
import io.zferry.testkit.storage.StorageService;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;

/** Plays the template: checks the parts, and publishes each record as one row of hexadecimal. */
final class ScriptedPipeline implements DataflowService.Template {
  final Map<String, List<String>> tables = new ConcurrentHashMap<>();
  final Map<String, ZferryException> refusals = new ConcurrentHashMap<>();
  volatile CountDownLatch gate = new CountDownLatch(0);
  volatile boolean crashAfterPublishing;
  volatile boolean quotaFullAtStart;
  volatile long rejects;
  volatile long missing;

  private final Set<String> published = new HashSet<>();
  private final StorageService storage;

  ScriptedPipeline(StorageService storage) {
    this.storage = storage;
  }

  @Override
  public void run(Launch launch) throws IOException, InterruptedException {
    gate.await();
    if (quotaFullAtStart) {
      quotaFullAtStart = false;
      throw new IOException("Dataflow quota error for jobs-per-project quota.");
    }
    for (Plan.Load load : read(Plan.class, launch.parameters().get(Plan.PARAMETER)).loads()) {
      Manifest manifest = read(Manifest.class, load.manifest());
      ZferryException refusal = refusals.get(manifest.target().name());
      Outcome outcome = refusal == null ? publish(load, manifest) : Outcome.failed(refusal);
      if (crashAfterPublishing) {
        throw new IOException("the worker was lost");
      }
      storage.write(load.outcome(), StoredJson.write(outcome));
    }
  }

  <T extends Record> T read(Class<T> type, String uri) {
    return StoredJson.read(type, uri, storage.read(uri));
  }

  private synchronized Outcome publish(Plan.Load load, Manifest manifest) throws IOException {
    List<String> rows = records(load.manifest());
    List<String> table =
        tables.computeIfAbsent(manifest.target().name(), name -> new ArrayList<>());
    if (!published.contains(load.runKey())) {
      if (manifest.target().mode() == TableTarget.Mode.CREATE && !table.isEmpty()) {
        return Outcome.failed(ZferryException.setup("The table has rows."));
      }
      if (manifest.target().mode() == TableTarget.Mode.REPLACE) {
        table.clear();
      }
      table.addAll(rows);
      published.add(load.runKey());
    }
    long read = rows.size() - missing;
    TableStats.ColumnStats amount =
        new TableStats.ColumnStats("AMOUNT", 0, 0, new BigDecimal("1234.50"));
    TableStats stats =
        new TableStats(
            manifest.target().name(), read - rejects, read - rejects, List.of(), List.of(amount));
    return Outcome.loaded(
        new RunStats(
            1,
            "run1",
            "2027-01-02T03:04:05Z",
            "",
            List.of(),
            0,
            read,
            read - rejects,
            rejects,
            0,
            null,
            List.of(stats),
            new RunStats.Timings(0, 0),
            null,
            null,
            rejects == 0 ? null : List.of(new RunStats.Undecoded("R.VIEW", 3)),
            null),
        load.dataFolder() + ".stats.json");
  }

  List<String> records(String manifestUri) throws IOException {
    RawDataset dataset = read(Manifest.class, manifestUri).dataset();
    List<String> records = new ArrayList<>();
    for (RawDataset.Part part : dataset.parts()) {
      InputStream stored = new ByteArrayInputStream(storage.read(part.beside(manifestUri)));
      ByteBuffer bytes =
          ByteBuffer.wrap((part.gzip() ? new GZIPInputStream(stored) : stored).readAllBytes());
      CRC32C crc = new CRC32C();
      crc.update(bytes.array());
      assertThat(Long.parseLong(part.crc32c(), 16)).isEqualTo(crc.getValue());
      assertThat(part.bytes()).isEqualTo(bytes.limit());
      int before = records.size();
      while (bytes.hasRemaining()) {
        int length =
            switch (dataset.framing()) {
              case RDW -> (bytes.getInt() >>> 16) - 4;
              case ZOWE -> bytes.getInt();
              default -> dataset.lrecl();
            };
        byte[] record = new byte[length];
        bytes.get(record);
        records.add(HexFormat.of().formatHex(record));
      }
      assertThat(part.records()).isEqualTo(records.size() - before);
    }
    return records;
  }
}
