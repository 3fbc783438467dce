package io.zferry.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** UTF-8 text or raw bytes. Each value is a slice of one array; slices need not touch. */
public final class BytesColumn extends Column {
  private byte[] data = new byte[Words.SLACK];
  private int[] starts = new int[0];
  private int[] lengths = new int[0];
  private boolean borrowed;

  public byte[] data() {
    return data;
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  /** Returns the data array, grown to hold {@code bytes} in all and with its contents kept. */
  public byte[] reserve(int bytes) {
    if (bytes + Words.SLACK > data.length) {
      data = Arrays.copyOf(data, Math.max(bytes + Words.SLACK, data.length * 2));
    }
    return data;
  }

  /** One value, for paths that are not hot. */
  public String text(int row) {
    return new String(data, starts[row], lengths[row], UTF_8);
  }

  /** One value, for paths that are not hot. */
  public byte[] bytes(int row) {
    return Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]);
  }

  /** The same values in arrays of their own, which stay as they are when this column is reused. */
  public BytesColumn copy() {
    BytesColumn copy = new BytesColumn();
    copy.reset(size());
    copy.setNulls(nulls(), nullCount());
    int end = 0;
    for (int row = 0; row < size(); row++) {
      end = Math.max(end, starts[row] + lengths[row]);
    }
    copy.data = Arrays.copyOf(data, end + Words.SLACK);
    System.arraycopy(starts, 0, copy.starts, 0, size());
    System.arraycopy(lengths, 0, copy.lengths, 0, size());
    return copy;
  }

  @Override
  public BytesColumn select(RowMap rows) {
    BytesColumn selected = withFlags(new BytesColumn(), rows);
    selected.data = data;
    selected.borrowed = borrowed;
    for (int i = 0; i < rows.present; i++) {
      selected.starts[rows.to[i]] = starts[rows.from[i]];
      selected.lengths[rows.to[i]] = lengths[rows.from[i]];
    }
    return selected;
  }

  @Override
  void allocate(int capacity) {
    starts = new int[capacity];
    lengths = new int[capacity];
  }

  @Override
  void clear(int row) {
    starts[row] = 0;
    lengths[row] = 0;
  }

  /**
   * Takes a reader's own array as the data, in place of a copy. It has no slack, so the column is
   * fit only for encoding, and must never be reserved again.
   */
  public void borrow(byte[] bytes) {
    data = bytes;
    borrowed = true;
  }

  @Override
  public void copyBorrowed() {
    if (!borrowed) {
      return;
    }
    byte[] own = new byte[Arrays.stream(lengths, 0, size()).sum() + Words.SLACK];
    for (int row = 0, at = 0; row < size(); at += lengths[row++]) {
      System.arraycopy(data, starts[row], own, at, lengths[row]);
      starts[row] = at;
    }
    data = own;
    borrowed = false;
  }
}
