package io.zferry.journal.apply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.zferry.files.FileStores;
import io.zferry.format.FileFormat;
import io.zferry.journal.BusyIbmI;
import io.zferry.journal.Deposit;
import io.zferry.journal.FakeIbmI;
import io.zferry.journal.collect.CollectionScope;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.run.table.Changes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * After every run, each table holds just what was committed at the last entry landed. The merge
 * here is a map, so that thousands of runs are quick; JournalPipelineTest has the warehouses.
 */
class RandomJournalsTest {
  private static final CollectionScope ALL =
      new CollectionScope(FakeIbmI.LIBRARY, List.of(), List.of(), List.of());

  @TempDir Path folder;

  private final Map<String, ApplyCheckpoint> positions = new HashMap<>();
  private final Map<String, Map<String, List<String>>> tables = new HashMap<>();
  private final List<String> logged = new ArrayList<>();

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("journal.seeds", 24));
  }

  private Landing landing() {
    return new Landing(folder.toString());
  }

  private LandingCheckpoint collect(BusyIbmI system, int bufferBytes) throws IOException {
    return system.collect(landing(), ALL, bufferBytes, note -> {});
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void killsSnapshotsAndAlteredTablesLeaveTheCommittedRows(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    BusyIbmI system = new BusyIbmI(random);
    system.work(40);
    system.beforeCall =
        () -> {
          if (random.nextInt(60) == 0) {
            throw new IllegalStateException("killed");
          }
        };
    int checked = 0;
    for (int run = 0; run < 20; run++) {
      system.work(random.nextInt(25));
      LandingCheckpoint landed;
      try {
        landed = collect(system, 1024 << random.nextInt(5));
      } catch (IllegalStateException killed) {
        continue;
      }
      system.mayRestructure = true;
      if (random.nextInt(4) > 0) {
        applyAndCompare(system, landed, seed % 4 == 0);
        checked++;
      }
    }
    assertThat(checked).isPositive();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aRunMayEndAtAnyEntry(int seed) throws IOException {
    BusyIbmI system = new BusyIbmI(new Random(seed));
    system.work(30);
    int start = system.entries.size();
    collect(system, 4096);
    int first = system.entries.size();
    system.work(130);
    for (int visible = first; visible <= system.entries.size(); visible++) {
      system.visible = visible;
      applyAndCompare(system, collect(system, 4096), false);
    }
    List<String> ended = new ArrayList<>();
    for (int i = start; i < system.entries.size(); i++) {
      Deposit entry = system.entries.get(i);
      Optional<String> end =
          system.entries.stream()
              .skip(i)
              .filter(later -> later.cycle() == entry.cycle() && later.kind().matches("CCM|CRB"))
              .map(Deposit::kind)
              .findFirst();
      if (entry.kind().matches("R..|FCR")
          && entry.file().library().equals(FakeIbmI.LIBRARY)
          && (entry.cycle() == 0 || end.isPresent())) {
        ended.add(entry.sequence() + entry.kind().substring(1) + end.orElse("CCM").equals("CCM"));
      }
    }
    assertThat(logged).hasSizeGreaterThan(50).containsExactlyInAnyOrderElementsOf(ended);
  }

  private void applyAndCompare(BusyIbmI system, LandingCheckpoint landed, boolean byRecordNumber)
      throws IOException {
    List<TableJob> jobs =
        landed.tables().stream()
            .map(
                table ->
                    new TableJob(
                        table, table.name(), byRecordNumber, positions.get(table.name()), 0))
            .toList();
    JournalJob run =
        new JournalJob(
            JournalJob.newRun(landing()),
            landing(),
            landed,
            FileFormat.JSONL,
            jobs,
            new ApplyOptions("", false),
            0);
    List<TaskResult> findings = new ArrayList<>();
    for (DecodeTask task : Replay.of(run)) {
      findings.addAll(TaskDecoder.of(run, task));
    }
    for (DecodedTable decoded : DecodedTable.of(run, findings)) {
      String name = decoded.job().target();
      positions.put(name, decoded.applied());
      for (List<TaskResult.Staged> log : decoded.logs()) {
        rows(log)
            .forEach(
                row ->
                    logged.add(
                        row.get("journal_sequence")
                            + row.get("journal_entry").getAsString()
                            + row.get("journal_committed")));
      }
      boolean numbered = byRecordNumber || name.equals("PLAIN");
      assertThat(merge(name, decoded))
          .containsExactlyInAnyOrderElementsOf(
              system.committedAt(system.indexOf(landed.place()), name).stream()
                  .map(row -> numbered ? row : row.subList(0, row.size() - 1))
                  .toList());
    }
    FileStores.deleteFolder(run.scratch());
  }

  private Collection<List<String>> merge(String name, DecodedTable decoded) throws IOException {
    Map<String, List<String>> table = tables.computeIfAbsent(name, unused -> new HashMap<>());
    boolean snapshot = decoded.job().replaces();
    if (snapshot || decoded.cleared()) {
      table.clear();
    }
    List<JsonObject> rows = new ArrayList<>(rows(decoded.rows()));
    rows.sort(Comparator.comparingLong(row -> snapshot ? 0 : row.get(Changes.ORDER).getAsLong()));
    for (JsonObject row : rows) {
      row.remove(Changes.ORDER);
      JsonElement action = row.remove(Changes.ACTION);
      String key = row.get(decoded.rows().get(0).key().get(0)).toString();
      if (action != null && action.getAsLong() == Changes.DELETE) {
        table.remove(key);
      } else {
        List<String> values =
            row.asMap().values().stream()
                .map(value -> value.isJsonNull() ? null : value.getAsString())
                .toList();
        assertThat(table.put(key, values) == null || !snapshot)
            .as("a snapshot's keys differ")
            .isTrue();
      }
    }
    return table.values();
  }

  private static List<JsonObject> rows(List<TaskResult.Staged> files) throws IOException {
    List<JsonObject> rows = new ArrayList<>();
    for (TaskResult.Staged staged : files) {
      for (String line : Files.readAllLines(Path.of(staged.file().path()), UTF_8)) {
        rows.add(JsonParser.parseString(line).getAsJsonObject());
      }
    }
    return rows;
  }
}
