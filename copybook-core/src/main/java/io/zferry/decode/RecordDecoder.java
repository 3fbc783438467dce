package io.zferry.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.batch.Words;
import io.zferry.error.Reason;
import io.zferry.layout.Layout;
import io.zferry.layout.Storage;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Collects records of one layout and decodes them column by column. Adding a record works out where
 * its tables and overlays lie; {@link #decode} then runs each codec once over the whole batch.
 */
public final class RecordDecoder {
  private final RecordRules rules;
  private final CompiledLayout program;
  private final Scope records;
  private final RecordCursor walk;
  private final byte[] file;
  private final Map<String, Long> undecoded = new TreeMap<>();
  private byte[] data = new byte[0];
  private int used;
  private int[] lengths = new int[16];
  private long[] offsets = new long[16];
  private long[] numbers = new long[16];

  /**
   * Makes a decoder for one thread.
   *
   * @param file the name for a source file column
   */
  public RecordDecoder(Layout layout, RecordRules rules, String file) {
    this.rules = rules;
    this.file = file.getBytes(UTF_8);
    walk = new RecordCursor(rules.page());
    program = new CompiledLayout(layout, rules.page(), rules.allOverlays(), this::sourceColumn);
    records = program.root();
  }

  /**
   * Adds a copy of a record to the batch.
   *
   * @param carried the parents' keys, which go in front of it
   * @param number its number, for a reject
   * @param offset where it starts in its file
   */
  public void add(byte[] carried, byte[] bytes, int start, int length, long number, long offset) {
    int at = used + carried.length;
    int room = at + Math.max(length, rules.longest()) + Words.SLACK;
    if (room > data.length) {
      // Faults keep the old array, in which their own records are complete.
      data = Arrays.copyOf(data, Math.max(room, data.length * 2));
    }
    if (carried.length > 0) {
      System.arraycopy(carried, 0, data, used, carried.length);
    }
    System.arraycopy(bytes, start, data, at, length);
    int slot = records.count();
    if (slot == lengths.length) {
      lengths = Arrays.copyOf(lengths, 2 * slot);
      offsets = Arrays.copyOf(offsets, 2 * slot);
      numbers = Arrays.copyOf(numbers, 2 * slot);
    }
    lengths[slot] = length;
    offsets[slot] = offset;
    numbers[slot] = number;
    walk.begin(data, at, length);
    records.enter(walk, slot, at);
    int end = rules.fixed() ? at + rules.longest() : walk.layoutEnd;
    if (end < walk.recordEnd && !rules.ignoreSurplus()) {
      checkSurplus(slot, end);
    }
    used = walk.paddedEnd;
  }

  private void checkSurplus(int slot, int end) {
    for (int i = end; i < walk.recordEnd; i++) {
      if (data[i] != walk.space && data[i] != 0) {
        int surplus = walk.recordEnd - end;
        int expected = end - walk.recordStart;
        byte[] bytes = data;
        DecodeError fault =
            new DecodeError(
                "",
                "",
                end,
                surplus,
                () ->
                    Reason.of(
                        "it has %s bytes, but its layout ends after %s, and the rest is data: %s.",
                        expected + surplus, expected, Excerpt.hex(bytes, end, surplus)));
        records.fault(slot, fault);
        return;
      }
    }
  }

  /**
   * Rejects the record that was added last. A fault that it has already is the one that is told.
   */
  public void refuse(Reason reason) {
    records.fault(size() - 1, new DecodeError("", "", walk.recordStart, 0, () -> reason));
  }

  public int size() {
    return records.count();
  }

  public int bytes() {
    return used;
  }

  /** Decodes and empties the batch. The rows are valid until the next record is added. */
  public StructColumn decode(Consumer<Reject> rejects) {
    int count = records.count();
    StructColumn rows = new StructColumn(records.decode(data), count);
    if (records.hasFaults()) {
      int[] good = new int[count];
      int kept = 0;
      for (int slot = 0; slot < count; slot++) {
        DecodeError fault = records.faultAt(slot);
        if (fault == null) {
          good[kept++] = slot;
        } else {
          rejects.accept(
              fault.reject(
                  data, records.first().bases[slot], lengths[slot], numbers[slot], offsets[slot]));
        }
      }
      rows = rows.select(good, kept);
    }
    program.countUndecoded(undecoded);
    program.clear();
    used = 0;
    return rows;
  }

  /** For each overlay with no rule, how often it has been NULL because it did not decode. */
  public Map<String, Long> undecoded() {
    return undecoded;
  }

  private Node sourceColumn(Storage storage) {
    if (storage instanceof Storage.SourceOffset) {
      LongColumn column = new LongColumn();
      return (bytes, columns) -> {
        column.reset(size());
        System.arraycopy(offsets, 0, column.values(), 0, size());
        columns.add(column);
      };
    }
    if (!(storage instanceof Storage.Fixed fixed)) {
      return sameText(file);
    }
    LocalDate date = fixed.date();
    return date == null ? sameText(fixed.text().getBytes(UTF_8)) : sameNumber(date.toEpochDay());
  }

  private Node sameNumber(long value) {
    LongColumn column = new LongColumn();
    return (bytes, columns) -> {
      column.reset(size());
      Arrays.fill(column.values(), 0, size(), value);
      columns.add(column);
    };
  }

  private Node sameText(byte[] text) {
    BytesColumn column = new BytesColumn();
    System.arraycopy(text, 0, column.reserve(text.length), 0, text.length);
    return (bytes, columns) -> {
      column.reset(size());
      Arrays.fill(column.lengths(), text.length);
      columns.add(column);
    };
  }
}
