package io.zferry.read;

import io.zferry.codec.PageTable;
import io.zferry.decode.Excerpt;
import io.zferry.layout.CodePage;
import java.util.Arrays;
import java.util.List;

/** Sorts bytes into a few kinds. Where one kind gives way to another, a field often starts. */
final class ByteKinds {
  static final int NO_EDGE = 0;

  private static final int SPACE = 1;
  private static final int LOW_VALUE = 2;
  private static final int DIGIT = 3;
  private static final int PRINTABLE = 4;
  private static final int OTHER = 5;

  private final int[] kinds = new int[256];

  ByteKinds(CodePage page) {
    PageTable characters = PageTable.of(page);
    Arrays.setAll(kinds, value -> kind(characters.single((byte) value)));
  }

  private static int kind(char character) {
    if (character == ' ' || character == 0) {
      return character == 0 ? LOW_VALUE : SPACE;
    }
    return character >= '0' && character <= '9'
        ? DIGIT
        : Excerpt.prints(character) ? PRINTABLE : OTHER;
  }

  /** A number for the change of kind from one byte to the next, or {@link #NO_EDGE}. */
  int edge(byte before, byte after) {
    int from = kinds[before & 0xFF];
    int to = kinds[after & 0xFF];
    return from == to ? NO_EDGE : from << 3 | to;
  }

  /** The share of some records in which the kind of byte changes at a column. */
  double shareWithEdge(List<byte[]> records, int column) {
    return records.stream()
        .mapToInt(
            record ->
                column < record.length && edge(record[column - 1], record[column]) != NO_EDGE
                    ? 1
                    : 0)
        .average()
        .orElse(0);
  }
}
