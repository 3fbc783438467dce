package io.zferry.format.columnar;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Words;
import io.zferry.text.ByteSink;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The distinct values of a column, numbered in order of arrival, and the number of each row. */
public final class ValueDictionary {
  private static final long SCATTER = 0x9E3779B97F4A7C15L;

  private static final int MOST_BYTES = 1 << 20;

  /** How many values are seen before they are judged by how often they repeat. */
  private static final int TRIAL = 4096;

  /** The longest value that is its own key: two words, less a byte for its length. */
  private static final int SHORT = 15;

  /** By a short value's length, the bits that it has of each of its two words. */
  private static final long[] MASKS = new long[2 * (SHORT + 1)];

  static {
    Arrays.setAll(MASKS, i -> lowBytes(i / 2 - i % 2 * Long.BYTES));
  }

  private final int mostEntries;
  private final ByteSink text = new ByteSink();
  private int[] offsets = new int[9];
  private long[] keys = new long[16];
  private int size;

  /** An open-addressing table of entry numbers plus one. */
  private int[] slots = new int[64];

  private int[] ids = new int[0];
  private int idCount;
  private long seen;
  private boolean failedBefore;

  ValueDictionary(int mostEntries) {
    this.mostEntries = mostEntries;
  }

  /** Appends the entry number of each value that is not NULL. */
  public void add(BytesColumn column) {
    int rows = column.size();
    reserve(rows - column.nullCount());
    for (int row = addKnown(column, 0); row < rows; row = addKnown(column, row + 1)) {
      int start = column.starts()[row];
      int length = column.lengths()[row];
      ids[idCount++] =
          length <= SHORT
              ? findShort(column.data(), start, length)
              : findLong(column.data(), start, length);
    }
  }

  /**
   * Adds rows while they are short and found at the first try, and returns the next. It calls
   * nothing, so the table stays in registers and the look-ups overlap.
   */
  private int addKnown(BytesColumn column, int from) {
    byte[] data = column.data();
    int[] starts = column.starts();
    int[] lengths = column.lengths();
    boolean[] nulls = column.nulls();
    int[] table = slots;
    long[] known = keys;
    int[] to = ids;
    int count = idCount;
    int row = from;
    for (int rows = column.size(); row < rows; row++) {
      int length = lengths[row];
      long first = firstKey(data, starts[row], length);
      long second = secondKey(data, starts[row], length);
      int id = table[slot(first, second, table.length)] - 1;
      if (!nulls[row]) {
        if (id < 0 || (known[2 * id] ^ first | known[2 * id + 1] ^ second | length & ~SHORT) != 0) {
          break;
        }
        to[count++] = id;
      }
    }
    idCount = count;
    return row;
  }

  /** Appends the entry numbers of integers. An entry is the low {@code length} bytes of one. */
  public void add(long[] values, int count, int length) {
    int[] to = reserve(count);
    for (int i = 0; i < count; i++) {
      int id = find(values[i], 0);
      if (id < 0) {
        Words.putLittle(text.reserve(length), text.size(), values[i]);
        text.resize(text.size() + length);
        id = insert(~id, values[i], 0);
      }
      to[idCount + i] = id;
    }
    idCount += count;
  }

  /** Whether the values so far should rather be written one by one. */
  public boolean isWasteful() {
    return failedBefore
        || size > mostEntries
        || text.size() > MOST_BYTES
        || seen >= TRIAL && rarelyRepeats();
  }

  public boolean rarelyRepeats() {
    return size * 4L > seen * 3;
  }

  public int size() {
    return size;
  }

  /** The bytes of all entries. */
  public byte[] text() {
    return text.bytes();
  }

  public int start(int id) {
    return offsets[id];
  }

  public int length(int id) {
    return offsets[id + 1] - offsets[id];
  }

  /** The entry numbers, in the order of the entries' bytes. */
  public int[] sorted() {
    byte[] bytes = text.bytes();
    return IntStream.range(0, size)
        .boxed()
        .sorted(
            (a, b) ->
                Arrays.compareUnsigned(
                    bytes, offsets[a], offsets[a + 1], bytes, offsets[b], offsets[b + 1]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  public int[] ids() {
    return ids;
  }

  public int idCount() {
    return idCount;
  }

  /** Forgets the rows and keeps the entries. */
  public void clearIds() {
    idCount = 0;
  }

  /** Starts a stripe. Where stripes are shorter than the trial, the last one stands in for it. */
  public void clear() {
    failedBefore = seen >= TRIAL / 32 && rarelyRepeats();
    Arrays.fill(slots, 0);
    text.resize(0);
    size = 0;
    idCount = 0;
    seen = 0;
  }

  /** Leaves out the hash table, which has its own limit and which a flush does not free. */
  public long heldBytes() {
    return text.size() + size * 16L + idCount * 4L;
  }

  private int[] reserve(int count) {
    if (idCount + count > ids.length) {
      ids = Arrays.copyOf(ids, Math.max(idCount + count, ids.length * 2));
    }
    seen += count;
    return ids;
  }

  private static long firstKey(byte[] data, int start, int length) {
    return Words.little(data, start) & MASKS[2 * (length & SHORT)];
  }

  private static long secondKey(byte[] data, int start, int length) {
    return Words.little(data, start + Long.BYTES) & MASKS[2 * (length & SHORT) + 1]
        | (long) length << 56;
  }

  private static int slot(long first, long second, int slots) {
    long hash = (first ^ first >>> 29 ^ second * SCATTER) * SCATTER;
    return (int) (hash >>> Long.numberOfLeadingZeros(slots - 1)) & slots - 1;
  }

  private int findShort(byte[] data, int start, int length) {
    long first = firstKey(data, start, length);
    long second = secondKey(data, start, length);
    int id = find(first, second);
    if (id < 0) {
      text.write(data, start, length);
      return insert(~id, first, second);
    }
    return id;
  }

  /** The key is a hash and a negative number, which counts down past values with the same hash. */
  private int findLong(byte[] data, int start, int length) {
    int end = start + length;
    long hash = Words.little(data, end - Long.BYTES) + length;
    for (int at = start; at < end - Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft(hash * SCATTER, 29) ^ Words.little(data, at);
    }
    for (long clash = -1; ; clash--) {
      int id = find(hash, clash);
      if (id < 0) {
        text.write(data, start, length);
        return insert(~id, hash, clash);
      }
      if (Arrays.equals(text.bytes(), offsets[id], offsets[id + 1], data, start, end)) {
        return id;
      }
    }
  }

  /** Returns the entry with a key, or else the complement of the free slot for it. */
  private int find(long first, long second) {
    int mask = slots.length - 1;
    for (int slot = slot(first, second, slots.length); ; slot = slot + 1 & mask) {
      int id = slots[slot] - 1;
      if (id < 0) {
        return ~slot;
      }
      if ((keys[2 * id] ^ first | keys[2 * id + 1] ^ second) == 0) {
        return id;
      }
    }
  }

  /** Numbers the value that was just added to the text. */
  private int insert(int slot, long first, long second) {
    int id = size++;
    offsets[size] = text.size();
    keys[2 * id] = first;
    keys[2 * id + 1] = second;
    slots[slot] = size;
    if (2 * size == keys.length) {
      keys = Arrays.copyOf(keys, 4 * size);
      offsets = Arrays.copyOf(offsets, 2 * size + 1);
      slots = new int[2 * slots.length];
      for (int old = 0; old < size; old++) {
        slots[~find(keys[2 * old], keys[2 * old + 1])] = old + 1;
      }
    }
    return id;
  }

  private static long lowBytes(int count) {
    return count >= Long.BYTES ? -1 : (1L << Math.max(0, count) * Byte.SIZE) - 1;
  }
}
