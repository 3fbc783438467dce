package io.zferry.format.orc;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.Words;
import io.zferry.format.columnar.ValueDictionary;
import io.zferry.format.columnar.Workspace;
import io.zferry.text.ByteSink;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Text and bytes. Text goes through a dictionary until that stops paying in this file. */
final class OrcStrings extends OrcColumn {
  /** How many rows of a dictionary are encoded between looks at the streams' size. */
  private static final int STEP = 2048;

  private final OrcStream data = stream(Kind.DATA);
  private final OrcStream lengths = stream(Kind.LENGTH);
  private final OrcStream entries = stream(Kind.DICTIONARY_DATA);
  private @Nullable ValueDictionary dictionary;

  OrcStrings(TypeDescription type, Workspace workspace) {
    super(type, workspace);
    if (type.getCategory() == TypeDescription.Category.STRING) {
      dictionary = workspace.textDictionary();
    }
  }

  @Override
  void appendValues(Column column, int count) {
    if (dictionary == null) {
      appendDirect((BytesColumn) column);
      return;
    }
    dictionary.add((BytesColumn) column);
    if (dictionary.isWasteful()) {
      spellOut(dictionary);
      dictionary = null;
    }
  }

  @Override
  long heldBytes() {
    return super.heldBytes() + (dictionary == null ? 0 : dictionary.heldBytes());
  }

  @Override
  ColumnEncoding.Builder finishValues(int count) {
    if (dictionary != null && count > 0 && !dictionary.rarelyRepeats()) {
      int size = dictionary.size();
      writeSorted(dictionary);
      return encoding(ColumnEncoding.Kind.DICTIONARY_V2).setDictionarySize(size);
    }
    if (dictionary != null) {
      spellOut(dictionary);
    }
    entries.leaveOut();
    return encoding(ColumnEncoding.Kind.DIRECT_V2);
  }

  private void appendDirect(BytesColumn column) {
    int rows = column.size();
    int[] sizes = column.lengths();
    boolean[] nulls = column.nulls();
    long[] kept = workspace.longs(rows);
    int count = 0;
    int total = 0;
    for (int row = 0; row < rows; row++) {
      total += sizes[row];
      kept[count] = sizes[row];
      count += nulls[row] ? 0 : 1;
    }
    IntegerRuns.UNSIGNED.write(kept, count, lengths.sink());
    ByteSink out = data.sink();
    byte[] to = out.reserve(total);
    byte[] from = column.data();
    int[] starts = column.starts();
    int at = out.size();
    for (int row = 0; row < rows; row++) {
      Words.copy(from, starts[row], to, at, sizes[row]);
      at += sizes[row];
    }
    out.resize(at);
  }

  /** Writes the rows that went into the dictionary as if there had been none. */
  private void spellOut(ValueDictionary words) {
    writeEntries(words, words.ids(), words.idCount(), data);
    words.clear();
  }

  /** The specification has a dictionary sorted by its bytes. */
  private void writeSorted(ValueDictionary words) {
    int[] order = words.sorted();
    writeEntries(words, order, order.length, entries);
    int[] ranks = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
    }
    int[] ids = words.ids();
    long[] step = workspace.longs(STEP);
    for (int from = 0; from < words.idCount(); from += STEP) {
      int count = Math.min(STEP, words.idCount() - from);
      for (int i = 0; i < count; i++) {
        step[i] = ranks[ids[from + i]];
      }
      IntegerRuns.UNSIGNED.write(step, count, data.sink());
      data.compressIfFull();
    }
    words.clear();
  }

  private void writeEntries(ValueDictionary words, int[] ids, int idCount, OrcStream text) {
    long[] step = workspace.longs(STEP);
    for (int from = 0; from < idCount; from += STEP) {
      int count = Math.min(STEP, idCount - from);
      for (int i = 0; i < count; i++) {
        int id = ids[from + i];
        step[i] = words.length(id);
        text.sink().write(words.text(), words.start(id), words.length(id));
        text.compressIfFull();
      }
      IntegerRuns.UNSIGNED.write(step, count, lengths.sink());
      lengths.compressIfFull();
    }
  }
}
