package io.zferry.encode;

import io.zferry.batch.Column;
import io.zferry.layout.Overlays;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A REDEFINES set with no rules. Where a row has values in several overlays, its bytes must read as
 * all of them. A value can have several spellings, so each overlay changes only the fields that the
 * others left wrong.
 *
 * @param wholeLength whether a record takes the set's whole length, whichever overlays it uses
 */
record SharedOverlaysWriter(Overlays set, List<Overlay> overlays, boolean wholeLength)
    implements ItemWriter {
  @Override
  public RowOffsets write(List<Column> columns, RowOffsets places, WritePass pass) {
    List<boolean[]> present =
        overlays.stream().map(overlay -> overlay.present(columns, places, true)).toList();
    int[] claims = new int[places.bases.length];
    int[] first = new int[claims.length];
    Arrays.fill(
        first,
        IntStream.range(0, overlays.size())
            .filter(i -> overlays.get(i).end() > 0)
            .findFirst()
            .orElse(0));
    for (int index = overlays.size() - 1; index >= 0; index--) {
      for (int row = 0; row < claims.length; row++) {
        if (present.get(index)[row]) {
          claims[row]++;
          first[row] = index;
        }
      }
    }
    for (int index = 0; index < overlays.size(); index++) {
      int choice = index;
      overlays.get(index).write(columns, places.where(row -> first[row] == choice), pass);
    }
    RowOffsets shared = places.where(row -> claims[row] > 1);
    if (!shared.isEmpty()) {
      settle(columns, shared, present, pass);
    }
    if (wholeLength) {
      places.reach(set.end());
    }
    return places;
  }

  private void settle(
      List<Column> columns, RowOffsets shared, List<boolean[]> present, WritePass pass) {
    Consumer<WritePass> writeAll =
        each -> {
          for (int index = 0; index < overlays.size(); index++) {
            boolean[] rows = present.get(index);
            overlays.get(index).write(columns, shared.where(row -> rows[row]), each);
          }
        };
    if (pass != WritePass.WRITE) {
      // The set around this one repeats the passes.
      writeAll.accept(pass);
      return;
    }
    int before = shared.buffer.repairs;
    writeAll.accept(WritePass.REPAIR);
    if (shared.buffer.repairs != before) {
      writeAll.accept(WritePass.REPAIR);
      shared.buffer.checkLater(() -> writeAll.accept(WritePass.CHECK));
    }
  }
}
