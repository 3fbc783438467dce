package io.zferry.decode;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Column;
import io.zferry.batch.RowMap;
import io.zferry.error.Message;
import io.zferry.options.ReadOption;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A REDEFINES set. Each overlay decodes a subset of the slots, and is NULL in the others. */
final class OverlaysNode implements Node.Step {
  private static final Message REDEFINED =
      Message.of(
          " If such records hold an item that redefines this one, tell them apart with %s, or use %s to make it NULL.",
          ReadOption.WHEN, ReadOption.ALL_OVERLAYS);

  private final Scope scope;
  private final List<Scope> overlays;
  private final @Nullable RuleMatcher chooser;
  private final boolean allOverlays;

  OverlaysNode(
      Scope scope, List<Scope> overlays, @Nullable RuleMatcher chooser, boolean allOverlays) {
    this.allOverlays = allOverlays;
    this.scope = scope;
    this.overlays = overlays;
    this.chooser = chooser;
  }

  @Override
  public int place(RecordCursor walk, int slot, int base) {
    if (chooser == null) {
      for (Scope overlay : overlays) {
        overlay.enter(walk, slot, base);
      }
      return base;
    }
    int choice = chooser.choose(walk);
    if (choice == RuleMatcher.NONE) {
      scope.fault(slot, chooser.unmatched(walk));
    } else {
      overlays.get(choice).enter(walk, slot, base);
    }
    return base;
  }

  @Override
  public void decode(byte[] data, List<Column> columns) {
    BitSet decoded = new BitSet();
    Scope firstWithColumns = null;
    for (Scope overlay : overlays) {
      List<Column> own = overlay.decode(data);
      if (chooser != null) {
        overlay.passFaultsTo(scope);
      } else if (!own.isEmpty()) {
        firstWithColumns = firstWithColumns == null ? overlay : firstWithColumns;
        markDecoded(overlay, decoded);
      }
      spread(scope, overlay, own, columns);
    }
    if (!allOverlays && overlays.get(0).equals(firstWithColumns)) {
      requireRedefined(overlays.get(0), decoded);
    }
    for (int slot = decoded.nextClearBit(0);
        firstWithColumns != null && slot < scope.count();
        slot = decoded.nextClearBit(slot + 1)) {
      scope.fault(slot, requireNonNull(firstWithColumns.faultAt(slot)));
    }
  }

  /** Text decodes whatever it holds, so a text view must not excuse the item that it redefines. */
  private void requireRedefined(Scope redefined, BitSet decoded) {
    for (int slot = 0; redefined.hasFaults() && slot < redefined.count(); slot++) {
      DecodeError fault = redefined.faultAt(slot);
      if (fault != null && decoded.get(slot)) {
        scope.fault(slot, fault.followedBy(REDEFINED));
      }
    }
  }

  private static void markDecoded(Scope overlay, BitSet decoded) {
    if (!overlay.hasFaults()) {
      decoded.set(0, overlay.count());
      return;
    }
    for (int slot = 0; slot < overlay.count(); slot++) {
      if (overlay.faultAt(slot) == null) {
        decoded.set(slot);
      }
    }
  }

  /**
   * Adds the columns of {@code subset}, with NULL in each outer slot that has no good row in it.
   */
  static void spread(Scope outer, Scope subset, List<Column> own, List<Column> columns) {
    int count = outer.count();
    if (subset.count() == count && !subset.hasFaults()) {
      columns.addAll(own);
      return;
    }
    int[] rows = new int[count];
    Arrays.fill(rows, -1);
    for (int slot = 0; slot < subset.count(); slot++) {
      if (subset.faultAt(slot) == null) {
        rows[subset.parent(slot)] = slot;
      }
    }
    RowMap map = new RowMap(rows, count);
    for (Column column : own) {
      columns.add(column.select(map));
    }
  }
}
