package io.zferry.journal.apply;

import io.zferry.journal.entry.Effect;
import io.zferry.journal.entry.JournalEntry;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.parallel.OrderedTasks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Reads the entries' headers, works out which of them count, and shares out their decoding. Rows
 * are followed by record number even where they are merged by key. A row's last entry gives its
 * state, and is found by going backwards, which takes a bit for each row.
 */
public final class Replay {
  private static final int STRETCH_BYTES = 32 << 20;

  /** A member has fewer than 2^32 records, which leaves the upper half of a long for the table. */
  private static final long RECORD_NUMBER = 0xFFFF_FFFFL;

  /**
   * What is kept of a buffer.
   *
   * @param rows each entry's table and record number
   * @param states the entries that give their row a state, if no later one does
   * @param removals those of them after which there is no row
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
  private record Page(
      DecodeTask.Marks marks, int bytes, long[] rows, BitSet states, BitSet removals) {}

  /** What is found out about a table. */
  private static final class Table {
    private final TableJob job;
    private final int firstBuffer;
    private final int through;
    private final boolean replaces;
    private final RowNumbers changed = new RowNumbers();
    private long clearedAt;
    private int resume;

    Table(TableJob job, int resume) {
      this.job = job;
      this.resume = resume;
      firstBuffer = job.firstBuffer();
      through = job.through();
      replaces = job.replaces();
    }
  }

  private final JournalJob run;
  private final List<Table> tables;
  private final Map<String, Integer> indexes;
  private final int first;
  private final List<Page> pages = new ArrayList<>();
  private final CommitCycles cycles = new CommitCycles(this::ended);

  private Replay(JournalJob run) {
    this.run = run;
    int next = run.landed().buffers() + 1;
    tables = run.tables().stream().map(job -> new Table(job, next)).toList();
    indexes = run.indexesByFile();
    first = tables.stream().mapToInt(table -> table.firstBuffer).min().orElse(next);
  }

  public static List<DecodeTask> of(JournalJob run) throws IOException {
    Replay replay = new Replay(run);
    replay.forwards();
    replay.backwards();
    return replay.tasks();
  }

  /** Inflating takes most of the time, so a few buffers are read side by side. */
  private void forwards() throws IOException {
    int together = Runtime.getRuntime().availableProcessors();
    int last = run.landed().buffers();
    for (int from = first; from <= last; from += together) {
      List<Integer> buffers =
          IntStream.rangeClosed(from, Math.min(last, from + together - 1)).boxed().toList();
      OrderedTasks.map(
              buffers, together, buffer -> run.landing().entries(buffer, run.landed().page()))
          .forEach(this::note);
    }
    cycles
        .stillOpen()
        .forEach(
            step -> table(step.row()).resume = Math.min(table(step.row()).resume, step.buffer()));
  }

  private void note(List<JournalEntry> entries) {
    int buffer = first + pages.size();
    long[] rows = new long[entries.size()];
    int bytes = entries.stream().mapToInt(JournalEntry::length).sum();
    pages.add(new Page(new DecodeTask.Marks(buffer), bytes, rows, new BitSet(), new BitSet()));
    for (int index = 0; index < rows.length; index++) {
      JournalEntry entry = entries.get(index);
      Integer table = entry.effect().changesRows() ? indexes.get(entry.file()) : null;
      if (entry.effect().endsCycle()) {
        cycles.end(entry, buffer);
      } else if (table != null && buffer >= tables.get(table).firstBuffer) {
        rows[index] = (long) table << Integer.SIZE | (entry.recordNumber() & RECORD_NUMBER);
        cycles.change(entry, buffer, index, rows[index], !tables.get(table).replaces);
      }
    }
  }

  private Table table(long row) {
    return tables.get((int) (row >> Integer.SIZE));
  }

  private void ended(CommitCycles.Step step, int endedIn, boolean committed) {
    Table table = table(step.row());
    Page page = pages.get(step.buffer() - first);
    boolean fresh = endedIn > table.through;
    page.marks.logged().set(step.index(), fresh);
    page.marks.committed().set(step.index(), committed);
    if (step.buffer() <= table.job.snapshot().after()) {
      return;
    }
    if (step.effect() == Effect.CLEAR) {
      table.clearedAt = LandingCheckpoint.order(step.buffer(), step.index());
    } else {
      page.states.set(step.index());
      page.removals.set(step.index(), step.effect() == Effect.DELETE);
      page.marks.deletes().set(step.index(), fresh && step.vacates());
    }
  }

  private void backwards() {
    for (int at = pages.size() - 1; at >= 0; at--) {
      Page page = pages.get(at);
      for (int index = page.states.length() - 1;
          index >= 0;
          index = page.states.previousSetBit(index - 1)) {
        Table table = table(page.rows[index]);
        if (LandingCheckpoint.order(first + at, index) > table.clearedAt
            && table.changed.add(page.rows[index] & RECORD_NUMBER)) {
          page.marks.upserts().set(index, !page.removals.get(index));
        }
      }
    }
  }

  private List<DecodeTask> tasks() {
    List<DecodeTask> tasks = new ArrayList<>();
    for (Table table : tables) {
      TaskResult.Verdict verdict =
          new TaskResult.Verdict(tasks.size(), table.clearedAt > 0, table.resume);
      tasks.add(new DecodeTask.Start(verdict, table.replaces ? table.changed : new RowNumbers()));
    }
    List<DecodeTask.Marks> stretch = new ArrayList<>();
    int bytes = 0;
    for (Page page : pages) {
      if (!page.marks.all().isEmpty()) {
        stretch.add(page.marks);
        bytes += page.bytes;
      }
      if (bytes >= STRETCH_BYTES) {
        tasks.add(new DecodeTask.Stretch(stretch));
        stretch = new ArrayList<>();
        bytes = 0;
      }
    }
    if (!stretch.isEmpty()) {
      tasks.add(new DecodeTask.Stretch(stretch));
    }
    return tasks;
  }
}
