package io.zferry.journal.apply;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/** A share of a run's decoding. */
public sealed interface DecodeTask extends Serializable {
  /**
   * One table's first file, which has its snapshot's rows if it needs them, and otherwise none.
   *
   * @param superseded the record numbers whose rows in the snapshot are out of date
   */
  record Start(TaskResult.Verdict verdict, RowNumbers superseded) implements DecodeTask {}

  /** The entries of all tables in a few buffers, which fit in memory together. */
  record Stretch(List<Marks> buffers) implements DecodeTask {}

  /** The indexes of a buffer's entries that go to a change table, and to a table's rows. */
  record Marks(int buffer, BitSet logged, BitSet committed, BitSet upserts, BitSet deletes)
      implements Serializable {
    Marks(int buffer) {
      this(buffer, new BitSet(), new BitSet(), new BitSet(), new BitSet());
    }

    /** The entries that go anywhere. */
    BitSet all() {
      BitSet all = new BitSet();
      List.of(logged, upserts, deletes).forEach(all::or);
      return all;
    }
  }
}
