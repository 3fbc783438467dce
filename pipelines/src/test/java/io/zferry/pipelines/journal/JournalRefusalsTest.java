package io.zferry.pipelines.journal;

import static io.zferry.journal.FakeIbmI.column;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.reject.RowLimits;
import io.zferry.journal.FakeIbmI;
import io.zferry.journal.apply.ApplyOptions;
import io.zferry.journal.apply.JournalJob;
import io.zferry.journal.collect.CollectionScope;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.pipelines.runner.Runners;
import io.zferry.warehouse.DuckDbWarehouse;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Landings and entries from which no right table can be made. */
class JournalRefusalsTest {
  @TempDir Path folder;
  private final FakeIbmI system = new FakeIbmI();
  private final FakeIbmI.Table accounts =
      system.create(
          "ACCOUNTS",
          List.of("ID"),
          column("ID", "INTEGER", 4, 0),
          column("AMOUNT", "DECIMAL", 5, 2));
  private final ApplyOptions options =
      new ApplyOptions("", false, BitData.UNSTATED, RowLimits.of(null, "100%"), false);
  private Warehouse warehouse;
  private Landing landing;

  @BeforeEach
  void open() {
    warehouse = new DuckDbWarehouse(folder.resolve("w.duckdb").toString());
    landing = new Landing(folder + "/landing/");
  }

  private LandingCheckpoint collect() throws IOException {
    return system.collect(
        landing, new CollectionScope("bank", List.of(), List.of(), List.of()), 4096, note -> {});
  }

  private void run() throws IOException {
    collect();
    new JournalPipeline(landing, warehouse, options)
        .run(() -> Runners.options(List.of(), null, null), note -> {});
  }

  @Test
  void anOldLandingIsNotApplied() throws IOException {
    system.insert(accounts, "1", "1.25");
    run();
    LandingCheckpoint old = landing.position().orElseThrow();
    system.insert(accounts, "2", "2.50");
    run();
    landing.save(old);
    assertThatThrownBy(
            () -> JournalJob.plan(JournalJob.newRun(landing), landing, warehouse, options))
        .hasMessageContaining("is ahead of the landing");
  }

  @Test
  void aLostSnapshotIsNoEmptyTable() throws IOException {
    system.insert(accounts, "1", "1.25");
    LandingCheckpoint landed = collect();
    Files.delete(Path.of(landing.path(landed.tables().get(0).snapshot().file())));
    assertThatThrownBy(() -> run()).hasMessageContaining("is missing or damaged");
  }

  @Test
  void anUnfinishedSnapshotIsNotApplied() {
    system.beforeCall = () -> system.deposit("DCG", accounts.file, 0);
    assertThatThrownBy(() -> run()).hasMessageContaining("each of its snapshots");
    assertThatThrownBy(
            () -> JournalJob.plan(JournalJob.newRun(landing), landing, warehouse, options))
        .hasMessageContaining("is not finished");
  }

  @Test
  void twoFilesNeverShareATable() {
    system.create("PAY$", List.of(), column("ID", "INTEGER", 4, 0));
    system.create("PAY#", List.of(), column("ID", "INTEGER", 4, 0));
    assertThatThrownBy(() -> run()).hasMessageContaining("Two tables would be named");
  }

  @Test
  void aDeleteWithoutItsRowIsNotSkipped() throws IOException {
    system.insert(accounts, "1", "1.25");
    run();
    system.deposit("RDL", accounts.file, 1, 0, 0, new byte[0], new byte[0]);
    assertThatThrownBy(() -> run()).hasMessageContaining("does not hold the row that it deleted");
  }
}
