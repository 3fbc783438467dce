package io.zferry.format.parquet;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.LongSummary;
import io.zferry.batch.WideColumn;
import io.zferry.format.columnar.Compressor;
import io.zferry.format.columnar.ValueDictionary;
import io.zferry.format.columnar.Workspace;
import io.zferry.text.ByteSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.IntStatistics;
import org.apache.parquet.column.statistics.LongStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one leaf column in a row group. Bytes and integers go through a dictionary until
 * that stops paying in this file.
 */
final class ColumnChunk {
  private record Page(
      BytesInput frame,
      int size,
      int slots,
      int rows,
      Encoding encoding,
      Statistics<?> statistics) {}

  private final ColumnDescriptor leaf;
  private final Workspace workspace;
  private final Compressor compressor;
  private final ByteSink repetitions = new ByteSink();
  private final ByteSink definitions = new ByteSink();
  private final ByteSink values = new ByteSink();
  private final List<Page> pages = new ArrayList<>();
  private @Nullable ValueDictionary dictionary;
  private @Nullable DictionaryPage dictionaryPage;
  private boolean dictionaryUsed;
  private int slots;
  private int rows;
  private long pageBytes;
  private int pageNulls;
  private LongSummary pageRange = LongSummary.EMPTY;

  ColumnChunk(ColumnDescriptor leaf, Workspace workspace) {
    this.leaf = leaf;
    this.workspace = workspace;
    compressor = new Compressor(workspace);
    dictionary =
        switch (storage()) {
          case BINARY -> workspace.textDictionary();
          case INT32, INT64 -> workspace.numberDictionary();
          default -> null;
        };
  }

  /** Appends a batch of {@code batchRows} whole rows, so that no row spans two pages. */
  void append(Column column, Levels levels, int batchRows) {
    levels.writeRepetitions(repetitions);
    levels.writeDefinitions(definitions);
    slots += levels.slots();
    rows += batchRows;
    if (column instanceof LongColumn numbers) {
      pageRange = pageRange.and(numbers.summary());
      pageNulls += levels.slots() - column.size() + column.nullCount();
    }
    if (dictionary == null) {
      appendPlain(column);
    } else {
      lookUp(column, dictionary);
      if (dictionary.isWasteful()) {
        finishDictionary(dictionary);
        dictionary = null;
      }
    }
    if (Math.max(values.size(), slots) >= workspace.chunkBytes()) {
      finishPage();
    }
  }

  long heldBytes() {
    long open = (long) repetitions.size() + definitions.size() + values.size();
    return pageBytes + open + (dictionary == null ? 0 : dictionary.heldBytes());
  }

  void flush(ParquetFileWriter file) throws IOException {
    if (dictionary != null) {
      finishDictionary(dictionary);
    }
    finishPage();
    file.startColumn(leaf, pages.stream().mapToLong(Page::slots).sum(), CompressionCodecName.ZSTD);
    if (dictionaryPage != null) {
      file.writeDictionaryPage(dictionaryPage);
    }
    for (Page page : pages) {
      file.writeDataPage(
          page.slots,
          page.size,
          page.frame,
          page.statistics,
          page.rows,
          Encoding.RLE,
          Encoding.RLE,
          page.encoding);
    }
    file.endColumn();
    pages.clear();
    pageBytes = 0;
    dictionaryPage = null;
    dictionaryUsed = false;
  }

  private PrimitiveTypeName storage() {
    return leaf.getPrimitiveType().getPrimitiveTypeName();
  }

  private void lookUp(Column column, ValueDictionary words) {
    if (column instanceof LongColumn numbers) {
      int length = storage() == PrimitiveTypeName.INT32 ? Integer.BYTES : Long.BYTES;
      words.add(workspace.present(numbers), column.size() - column.nullCount(), length);
    } else {
      words.add((BytesColumn) column);
    }
  }

  private void writeEntry(ValueDictionary words, int id, ByteSink out) {
    if (storage() == PrimitiveTypeName.BINARY) {
      out.writeInt(words.length(id));
    }
    out.write(words.text(), words.start(id), words.length(id));
  }

  private void appendPlain(Column column) {
    int count = column.size() - column.nullCount();
    switch (storage()) {
      case INT32 -> PlainValues.writeInts(workspace.present((LongColumn) column), count, values);
      case INT64 -> PlainValues.writeLongs(workspace.present((LongColumn) column), count, values);
      case BOOLEAN -> PlainValues.writeFlags(workspace.present((LongColumn) column), count, values);
      case DOUBLE -> values.writeDoubles((DoubleColumn) column);
      case BINARY -> PlainValues.writeBytes((BytesColumn) column, values);
      default -> PlainValues.writeWide((WideColumn) column, values);
    }
  }

  private void finishDictionary(ValueDictionary words) {
    if (dictionaryUsed || !words.rarelyRepeats()) {
      finishPage();
    }
    if (dictionaryUsed) {
      ByteSink entries = workspace.bytes();
      for (int id = 0; id < words.size(); id++) {
        writeEntry(words, id, entries);
      }
      dictionaryPage =
          new DictionaryPage(compress(entries), entries.size(), words.size(), Encoding.PLAIN);
    }
    for (int i = 0; i < words.idCount(); i++) {
      writeEntry(words, words.ids()[i], values);
    }
    words.clear();
  }

  private void finishPage() {
    if (slots == 0) {
      return;
    }
    ByteSink page = workspace.bytes();
    moveLevels(repetitions, page);
    moveLevels(definitions, page);
    Encoding encoding = Encoding.PLAIN;
    if (dictionary != null && dictionary.size() > 0) {
      int width = HybridRuns.width(dictionary.size() - 1);
      page.writeByte(width);
      HybridRuns.write(dictionary.ids(), dictionary.idCount(), width, page);
      dictionary.clearIds();
      dictionaryUsed = true;
      encoding = Encoding.RLE_DICTIONARY;
    }
    if (storage() == PrimitiveTypeName.BOOLEAN) {
      PlainValues.packFlags(values);
    }
    page.write(values.bytes(), 0, values.size());
    pages.add(new Page(compress(page), page.size(), slots, rows, encoding, statistics()));
    pageNulls = 0;
    pageRange = LongSummary.EMPTY;
    values.resize(0);
    slots = 0;
    rows = 0;
  }

  /** The open page's. Those of other types stay empty, and are left out of the file. */
  private Statistics<?> statistics() {
    if (storage() != PrimitiveTypeName.INT32 && storage() != PrimitiveTypeName.INT64) {
      return Statistics.getBuilderForReading(leaf.getPrimitiveType()).build();
    }
    Statistics<?> statistics = Statistics.createStats(leaf.getPrimitiveType());
    statistics.incrementNumNulls(pageNulls);
    if (pageRange.isEmpty()) {
      return statistics;
    } else if (statistics instanceof IntStatistics ints) {
      ints.setMinMax((int) pageRange.least(), (int) pageRange.greatest());
    } else {
      ((LongStatistics) statistics).setMinMax(pageRange.least(), pageRange.greatest());
    }
    return statistics;
  }

  private static void moveLevels(ByteSink levels, ByteSink page) {
    if (levels.size() > 0) {
      page.writeInt(levels.size());
      page.write(levels.bytes(), 0, levels.size());
      levels.resize(0);
    }
  }

  private BytesInput compress(ByteSink page) {
    ByteSink frame = compressor.compress(page.bytes(), 0, page.size());
    pageBytes += frame.size() + 128;
    return BytesInput.from(Arrays.copyOf(frame.bytes(), frame.size()));
  }
}
