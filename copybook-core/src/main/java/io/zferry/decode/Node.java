package io.zferry.decode;

import io.zferry.batch.Column;
import java.util.List;

/** A part of a layout, ready to decode. */
interface Node {
  /** Adds this part's columns, with a row for each slot of its scope. */
  void decode(byte[] data, List<Column> columns);

  /** A part whose place or presence differs from record to record. */
  interface Step extends Node {
    /** Works out its place in one slot, and returns the base of what follows. */
    int place(RecordCursor walk, int slot, int base);
  }
}
