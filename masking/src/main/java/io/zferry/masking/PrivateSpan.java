package io.zferry.masking;

import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;

/**
 * The offsets between which any data record may have a private field. In a file that is cut short
 * or lacks its header, a data record is taken for the trailer or header, so those hide these bytes
 * too.
 */
public record PrivateSpan(int start, int end) {
  public static PrivateSpan of(DatasetLayout layout) {
    return new PrivateSpan(
        layout.tables().stream().mapToInt(Placement::privateStart).min().orElseThrow(),
        layout.tables().stream().mapToInt(Placement::privateEnd).max().orElseThrow());
  }

  public boolean overlaps(Field field) {
    return field.offset() < end && start < field.end();
  }
}
