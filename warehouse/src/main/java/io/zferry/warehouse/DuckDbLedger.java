package io.zferry.warehouse;

import static io.zferry.warehouse.DuckDbSession.literal;

import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.RunKey;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The loads that one table has had: each one's run and, while its rows may be there, its input and
 * the fingerprint of its tokens.
 */
final class DuckDbLedger {
  private static final DuckDbTable LOADS = DuckDbTable.named("zferry_internal.loads_v1");

  private static final String REMEMBERED = "input_id <> '' OR mask_fingerprint <> ''";

  private record Entry(String run, String input, String maskFingerprint, RowChanges changes) {}

  private final DuckDbSession session;
  private final RunKey run;
  private final DuckDbTable table;
  private final LoadRequest load;
  private final String input;
  private final List<Entry> entries = new ArrayList<>();

  /** The table's rows before this load. They are counted only if it has had loads. */
  private final long tableRows;

  DuckDbLedger(DuckDbSession session, RunKey run, DuckDbTable table, LoadRequest load)
      throws SQLException {
    this.session = session;
    this.run = run;
    this.table = table;
    this.load = load;
    input = load.inputId().orElse("");
    LOADS.createIfMissing(
        session,
        "(run_key VARCHAR, table_name VARCHAR, input_id VARCHAR, file_ids VARCHAR[], mask_fingerprint VARCHAR, rows_inserted BIGINT, rows_updated BIGINT,"
            + " rows_unchanged BIGINT, rows_deleted BIGINT, loaded_at TIMESTAMP)");
    for (List<String> row :
        session.rows(
            "SELECT run_key, input_id, mask_fingerprint, rows_inserted, rows_updated, rows_unchanged, rows_deleted FROM "
                + LOADS.sql()
                + ofTable()
                + " AND ("
                + REMEMBERED
                + " OR run_key = "
                + literal(run.text())
                + ")")) {
      long[] counts = row.stream().skip(3).mapToLong(Long::parseLong).toArray();
      entries.add(
          new Entry(
              row.get(0),
              row.get(1),
              row.get(2),
              new RowChanges(counts[0], counts[1], counts[2], counts[3])));
    }
    tableRows = entries.isEmpty() ? 0 : table.rows(session);
    if (tableRows > 0) {
      entries.forEach(entry -> load.requireSameMaskKey(entry.maskFingerprint()));
    }
  }

  /** What an earlier try of this very run did. */
  Optional<RowChanges> madeEarlier() {
    return entries.stream()
        .filter(entry -> entry.run().equals(run.text()))
        .map(Entry::changes)
        .findFirst();
  }

  /** Whether another run has loaded this input, so that this one would double its rows. */
  boolean isRepeat() {
    return !input.isEmpty()
        && madeEarlier().isEmpty()
        && load.isRepeatIn(tableRows)
        && entries.stream().anyMatch(entry -> entry.input().equals(input));
  }

  /** Refuses an append of which an earlier load had some files. */
  void requireNewFiles() throws SQLException {
    if (tableRows > 0 && !load.guardedFiles().isEmpty()) {
      List<List<String>> found =
          session.rows(
              "SELECT unnest(file_ids) FROM "
                  + LOADS.sql()
                  + ofTable()
                  + " INTERSECT SELECT unnest("
                  + fileIds()
                  + ")");
      load.requireNewFiles(found.stream().map(row -> row.get(0)).toList());
    }
  }

  private String fileIds() {
    return load.guardedFiles().keySet().stream()
        .map(DuckDbSession::literal)
        .collect(Collectors.joining(", ", "[", "]"));
  }

  /** Notes the load. Earlier inputs are forgotten once none of their rows can be left. */
  void record(RowChanges changes) throws SQLException {
    if (!entries.isEmpty() && (tableRows == 0 || !load.table().mode().keepsRows())) {
      session.execute(
          "UPDATE "
              + LOADS.sql()
              + " SET input_id = '', file_ids = [], mask_fingerprint = ''"
              + ofTable()
              + " AND ("
              + REMEMBERED
              + ")");
    }
    DuckDbMerge.forget(session, table);
    session.execute(
        String.format(
            Locale.ROOT,
            "INSERT INTO %s VALUES (%s, %s, %s, %s, %s, %d, %d, %d, %d, now())",
            LOADS.sql(),
            literal(run.text()),
            literal(table.key()),
            literal(input),
            fileIds(),
            literal(load.maskFingerprint()),
            changes.inserted(),
            changes.updated(),
            changes.unchanged(),
            changes.deleted()));
  }

  private String ofTable() {
    return " WHERE table_name = " + literal(table.key());
  }
}
