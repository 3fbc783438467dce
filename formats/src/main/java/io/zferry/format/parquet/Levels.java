package io.zferry.format.parquet;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.text.ByteSink;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The repetition and definition levels of one node of the schema for a batch. There is a slot for
 * each of the node's rows, and one for each NULL or empty list above it.
 */
final class Levels {
  private final Sequence repetitions;
  private final Sequence definitions;

  /** The definition level from which a slot stands for a row of the node. */
  private final int rowLevel;

  /** The levels of the members that have no NULL. Most members share them. */
  private @Nullable Levels filled;

  private Levels(Sequence repetitions, Sequence definitions, int rowLevel) {
    this.repetitions = repetitions;
    this.definitions = definitions;
    this.rowLevel = rowLevel;
  }

  static Levels ofRows(int rows) {
    Sequence zeros = new Sequence(new int[rows], 0);
    return new Levels(zeros, zeros, 0);
  }

  int slots() {
    return definitions.levels.length;
  }

  /** Goes down from a struct to one of its members. */
  Levels optional(Column member) {
    if (member.nullCount() > 0) {
      return define(member.nulls());
    }
    if (filled == null) {
      filled = define(member.nulls());
    }
    return filled;
  }

  /** Keeps to the rows in which the node is not NULL. */
  Levels present() {
    return new Levels(repetitions, definitions, definitions.highest);
  }

  /** Goes down from a list to its items. */
  Levels repeated(ListColumn list) {
    int most = slots() + list.items().size();
    int[] repeats = new int[most];
    int[] defined = new int[most];
    int count = 0;
    int row = 0;
    for (int slot = 0; slot < slots(); slot++) {
      int level = definitions.levels[slot];
      int items = level >= rowLevel ? list.length(row++) : 0;
      repeats[count] = repetitions.levels[slot];
      defined[count++] = level + Math.min(items, 1);
      for (int item = 1; item < items; item++) {
        repeats[count] = repetitions.highest + 1;
        defined[count++] = level + 1;
      }
    }
    return new Levels(
        new Sequence(Arrays.copyOf(repeats, count), repetitions.highest + 1),
        new Sequence(Arrays.copyOf(defined, count), definitions.highest + 1),
        definitions.highest + 1);
  }

  void writeRepetitions(ByteSink out) {
    repetitions.write(out);
  }

  void writeDefinitions(ByteSink out) {
    definitions.write(out);
  }

  private Levels define(boolean[] nulls) {
    int[] levels = definitions.levels;
    int[] defined = levels.clone();
    int last = nulls.length - 1;
    for (int slot = 0, row = 0; slot < levels.length && last >= 0; slot++) {
      int isRow = rowLevel - 1 - levels[slot] >>> 31;
      defined[slot] = levels[slot] + (isRow & (nulls[Math.min(row, last)] ? 0 : 1));
      row += isRow;
    }
    return new Levels(repetitions, new Sequence(defined, definitions.highest + 1), rowLevel);
  }

  /** Levels of one kind, encoded once for all the columns that share them. */
  private static final class Sequence {
    final int[] levels;
    final int highest;
    private final ByteSink encoded = new ByteSink();

    Sequence(int[] levels, int highest) {
      this.levels = levels;
      this.highest = highest;
    }

    void write(ByteSink out) {
      if (highest > 0 && encoded.size() == 0) {
        HybridRuns.write(levels, levels.length, HybridRuns.width(highest), encoded);
      }
      out.write(encoded.bytes(), 0, encoded.size());
    }
  }
}
