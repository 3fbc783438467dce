package io.zferry.pli;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A length or bound that the record states itself: {@code size REFER(counter)}.
 *
 * @param counter the last of its names
 */
record Refer(List<PliToken> size, PliToken counter) {
  /** The longest record of a dataset whose records are not spanned. */
  private static final int LONGEST_RECORD = 32_756;

  static Optional<Refer> of(List<PliToken> tokens) {
    return IntStream.range(0, tokens.size() - 3)
        .filter(at -> tokens.get(at).is("REFER"))
        .mapToObj(at -> new Refer(tokens.subList(0, at), tokens.get(tokens.size() - 2)))
        .findFirst();
  }

  /** The size if it is a constant, and else as many units of so many bytes as fill a record. */
  int most(Declarations declarations, long unitBytes) {
    return declarations
        .integer(size)
        .orElse((int) Math.max(1, LONGEST_RECORD / Math.max(1, unitBytes)));
  }
}
