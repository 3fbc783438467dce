package io.zferry.read;

import static java.util.Objects.requireNonNullElse;

import io.zferry.checksum.Crc32c;
import io.zferry.error.ZferryException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Joins the checksums of a dataset's ranges, and holds each part to its stated size and checksum.
 */
final class Checksums {

  private final List<Part> parts;

  /** What was read from each part at which a range begins, up to the next such part. */
  private final NavigableMap<Integer, Stretch> read = new TreeMap<>(Map.of(0, Stretch.EMPTY));

  private record Stretch(long bytes, int crc32c) {
    static final Stretch EMPTY = new Stretch(0, 0);

    Stretch plus(Stretch later) {
      return new Stretch(bytes + later.bytes, Crc32c.join(crc32c, later.crc32c, later.bytes));
    }
  }

  Checksums(Dataset dataset) {
    parts = dataset.parts();
  }

  void add(RangeResult result) {
    read.merge(result.range().part(), new Stretch(result.bytes(), result.crc32c()), Stretch::plus);
  }

  long bytes() {
    return read.values().stream().mapToLong(Stretch::bytes).sum();
  }

  /** The checksum of the whole dataset. */
  int finish() {
    read.forEach(
        (first, found) -> {
          int end = requireNonNullElse(read.higherKey(first), parts.size());
          check(parts.subList(first, end), found);
        });
    return read.values().stream().reduce(Stretch.EMPTY, Stretch::plus).crc32c();
  }

  private static void check(List<Part> sent, Stretch found) {
    Stretch stated =
        sent.stream()
            .map(part -> new Stretch(part.bytes(), requireNonNullElse(part.crc32c(), 0)))
            .reduce(Stretch.EMPTY, Stretch::plus);
    if (stated.bytes != Part.UNKNOWN_SIZE && stated.bytes != found.bytes) {
      throw ZferryException.data(
          name(sent)
              + " should have "
              + stated.bytes
              + " bytes, but "
              + found.bytes
              + " were read. Did it change during the run?");
    }
    if (stated.crc32c != found.crc32c && sent.stream().allMatch(part -> part.crc32c() != null)) {
      HexFormat hex = HexFormat.of();
      throw ZferryException.data(
          name(sent)
              + " was sent with the CRC32C "
              + hex.toHexDigits(stated.crc32c)
              + ", but has "
              + hex.toHexDigits(found.crc32c)
              + ". Send the dataset again.");
    }
  }

  private static String name(List<Part> parts) {
    String first = parts.get(0).path();
    return parts.size() == 1
        ? first
        : "the data from " + first + " to " + parts.get(parts.size() - 1).path();
  }
}
