package io.zferry.masking;

import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The record counts in a header and trailer that lie where data has a private field. Such a count
 * must be shipped as it is, and only its being right shows that it is no part of a private value.
 */
public final class StatedCounts {
  private final DatasetLayout layout;
  private final Map<DatasetLayout.CountCheck, Long> stated = new HashMap<>();

  public StatedCounts(DatasetLayout layout) {
    this.layout = layout;
  }

  /** Notes the counts of a header or trailer, which starts at the first byte. */
  public void read(boolean header, byte[] record, int length) {
    for (DatasetLayout.Check check : layout.checks()) {
      if (check instanceof DatasetLayout.CountCheck count
          && check.inHeader() == header
          && PrivateSpan.of(layout).overlaps(check.field())) {
        StoredDigits number = StoredDigits.of(check.field());
        boolean valid =
            check.field().end() <= length
                && number.read(record, check.field().offset()) == StoredDigits.State.VALUE;
        stated.put(count, valid ? number.count(Long.MAX_VALUE / 100) : -1);
      }
    }
  }

  /** A count that a file of so many records, headers and trailers included, does not match. */
  public Optional<Field> wrongFor(long records) {
    long data = records - layout.header().records() - layout.trailer().records();
    return stated.entrySet().stream()
        .filter(count -> count.getValue() != (count.getKey().countsControls() ? records : data))
        .map(count -> count.getKey().field())
        .findFirst();
  }
}
