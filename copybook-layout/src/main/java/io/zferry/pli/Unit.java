package io.zferry.pli;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A variable after structure mapping. Every size and position is in bits.
 *
 * @param start how far it must start past a boundary of its alignment
 * @param varies whether its length differs from record to record
 * @param offsets where each of {@code parts} starts in it
 * @param element its storage, if it is elementary
 * @param array its bounds, if it is an array. Its one part is then an element of the array
 */
record Unit(
    Variable variable,
    long start,
    long length,
    int alignment,
    boolean varies,
    List<Unit> parts,
    List<Long> offsets,
    @Nullable Element element,
    @Nullable Array array) {
  /** One dimension. */
  record Array(int count, long stride, @Nullable Refer refer) {}

  /** Every part's offset, to compare two mappings. */
  Stream<Long> allOffsets() {
    return Stream.concat(offsets.stream(), parts.stream().flatMap(Unit::allOffsets));
  }
}
