package io.zferry.input;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Column;
import io.zferry.batch.ColumnBuilder;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.jspecify.annotations.Nullable;

/** The pages of one column of single values, read a batch of rows at a time. */
final class ParquetLeaf {
  private static final int LOOK_AHEAD = 512;

  private final ColumnDescriptor column;
  private final ParquetValues values;
  private final ColumnBuilder built;

  /** The least definition level at which the column has a row, NULL or not. */
  private final int rowLevel;

  /** The levels of the batch. */
  int[] definitions = new int[0];

  int[] repetitions = new int[0];
  int count;

  private @Nullable PageReader pages;
  private @Nullable Column dictionary;
  private @Nullable Page page;
  private int[] indexes = new int[0];
  private int[] rowLevels = new int[0];

  /** The levels of the page whose values are not read yet. */
  private int left;

  /** Repetition levels that were read past the batch's end, in looking for it. */
  private int ahead;

  private interface Values {
    void add(int count) throws IOException;
  }

  private record Page(HybridLevels repetitions, HybridLevels definitions, Values values) {}

  ParquetLeaf(ColumnDescriptor column, int rowLevel, ParquetValues values) {
    this.column = column;
    this.rowLevel = rowLevel;
    this.values = values;
    built = new ColumnBuilder(values.type());
  }

  void start(PageReadStore group) throws IOException {
    pages = group.getPageReader(column);
    left = 0;
    ahead = 0;
    DictionaryPage entries = pages.readDictionaryPage();
    if (entries != null) {
      ColumnBuilder into = new ColumnBuilder(values.type());
      int size = entries.getDictionarySize();
      values
          .open(column, Encoding.PLAIN, size, entries.getBytes().toInputStream())
          .read(size, into);
      dictionary = into.build();
    }
  }

  /** Lets go of the row group's bytes. */
  void end() {
    pages = null;
    page = null;
    dictionary = null;
  }

  Column read(int rows) throws IOException {
    System.arraycopy(repetitions, count, repetitions, 0, ahead);
    count = 0;
    boolean flat = column.getMaxRepetitionLevel() == 0;
    int begun = 0;
    for (boolean full = false; !full && (left > 0 || nextPage()); ) {
      int taken = Math.min(left, flat ? rows - count : ahead > 0 ? ahead : LOOK_AHEAD);
      reserve(count + taken);
      if (flat) {
        begun += taken;
        full = begun == rows;
      } else {
        if (ahead == 0) {
          requireNonNull(page).repetitions.read(repetitions, count, taken);
          ahead = taken;
        }
        for (taken = 0;
            taken < ahead && (begun < rows || repetitions[count + taken] != 0);
            taken++) {
          begun += repetitions[count + taken] == 0 ? 1 : 0;
        }
        ahead -= taken;
        full = ahead > 0;
      }
      take(requireNonNull(page), taken);
    }
    if (begun != rows) {
      throw new EOFException("the column " + String.join(".", column.getPath()) + " lacks rows");
    }
    return built.build();
  }

  private void reserve(int levels) {
    if (levels > definitions.length) {
      definitions = Arrays.copyOf(definitions, Math.max(levels, 2 * definitions.length));
      repetitions = Arrays.copyOf(repetitions, definitions.length);
      indexes = new int[definitions.length];
      rowLevels = new int[definitions.length];
    }
  }

  private void take(Page from, int taken) throws IOException {
    from.definitions.read(definitions, count, taken);
    if (rowLevel == 0) {
      addRows(from, definitions, count, count + taken);
    } else {
      int rows = 0;
      for (int at = count; at < count + taken; at++) {
        rowLevels[rows] = definitions[at];
        rows += rowLevel - 1 - definitions[at] >>> 31;
      }
      addRows(from, rowLevels, 0, rows);
    }
    count += taken;
    left -= taken;
  }

  private void addRows(Page from, int[] levels, int start, int end) throws IOException {
    for (int at = start; at < end; ) {
      int first = at;
      int level = levels[at];
      do {
        at++;
      } while (at < end && levels[at] == level);
      if (level == column.getMaxDefinitionLevel()) {
        from.values.add(at - first);
      } else {
        built.addNulls(at - first);
      }
    }
  }

  private boolean nextPage() throws IOException {
    int repeats = column.getMaxRepetitionLevel();
    int defines = column.getMaxDefinitionLevel();
    while (left == 0) {
      DataPage next = requireNonNull(pages).readPage();
      if (next == null) {
        return false;
      }
      left = next.getValueCount();
      if (next instanceof DataPageV1 first) {
        if (repeats > 0 && first.getRlEncoding() != Encoding.RLE
            || defines > 0 && first.getDlEncoding() != Encoding.RLE) {
          throw new IOException("its levels use an encoding that Parquet has deprecated");
        }
        ByteBufferInputStream in = first.getBytes().toInputStream();
        open(
            HybridLevels.ofLength(in, repeats),
            HybridLevels.ofLength(in, defines),
            first.getValueEncoding(),
            in);
      } else {
        DataPageV2 second = (DataPageV2) next;
        open(
            HybridLevels.of(second.getRepetitionLevels().toInputStream(), repeats),
            HybridLevels.of(second.getDefinitionLevels().toInputStream(), defines),
            second.getDataEncoding(),
            second.getData().toInputStream());
      }
    }
    return true;
  }

  private void open(
      HybridLevels repeats, HybridLevels defines, Encoding encoding, ByteBufferInputStream in)
      throws IOException {
    if (encoding.usesDictionary()) {
      Column entries = requireNonNull(dictionary, "a dictionary is missing");
      HybridLevels codes = new HybridLevels(in, in.available() > 0 ? in.read() : 0);
      page =
          new Page(
              repeats,
              defines,
              run -> {
                codes.read(indexes, 0, run);
                built.add(entries, indexes, run);
              });
    } else {
      ParquetValues.Run stored = values.open(column, encoding, left, in);
      page = new Page(repeats, defines, run -> stored.read(run, built));
    }
  }
}
