package io.zferry.journal.apply;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All of a run's files for one table.
 *
 * @param logs those of each of its change tables
 * @param applied the position that it has once they are merged
 */
record DecodedTable(
    TableJob job,
    List<TaskResult.Staged> rows,
    Collection<List<TaskResult.Staged>> logs,
    boolean cleared,
    ApplyCheckpoint applied) {
  /** In the order of the tables' names. */
  static List<DecodedTable> of(JournalJob run, List<TaskResult> findings) {
    return findings.stream().collect(Collectors.groupingBy(TaskResult::table)).values().stream()
        .map(ofTable -> gather(run, ofTable))
        .sorted(Comparator.comparing(table -> table.job.target()))
        .toList();
  }

  private static DecodedTable gather(JournalJob run, List<TaskResult> findings) {
    TaskResult.Verdict verdict = only(TaskResult.Verdict.class, findings).findFirst().orElseThrow();
    TableJob job = run.tables().get(verdict.table());
    Map<String, List<TaskResult.Staged>> files =
        only(TaskResult.Staged.class, findings)
            .collect(
                Collectors.groupingBy(
                    TaskResult.Staged::target, TreeMap::new, Collectors.toList()));
    List<TaskResult.Staged> rows = requireNonNull(files.remove(job.target()));
    ApplyCheckpoint applied =
        new ApplyCheckpoint(
            run.landed().id(),
            job.snapshot().file(),
            job.byRecordNumber(),
            verdict.resume(),
            run.landed().buffers(),
            job.pages(run.options().bitData()));
    return new DecodedTable(job, rows, files.values(), verdict.cleared(), applied);
  }

  private static <T extends TaskResult> Stream<T> only(Class<T> type, List<TaskResult> findings) {
    return findings.stream().filter(type::isInstance).map(type::cast);
  }
}
