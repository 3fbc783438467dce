package io.zferry.overrides;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Layout;
import io.zferry.layout.Table;
import java.util.Optional;

/** A table whose counter lies outside the record needs records that say how long they are. */
public final class OutsideCounters {
  private OutsideCounters() {}

  public static Optional<Table> first(DatasetLayout layout) {
    return layout
        .layouts()
        .flatMap(Layout::walk)
        .filter(item -> item instanceof Table table && table.fillsRecord())
        .map(Table.class::cast)
        .findFirst();
  }

  /** Refuses a layout that has such a table, for records that have no lengths of their own. */
  public static void refuse(DatasetLayout layout) {
    first(layout)
        .ifPresent(
            table -> {
              throw ZferryException.setup(
                  "%s OCCURS %s, which is not a field of the record. Only the length of a variable record can then give the count. Correct the counter's name, or use variable records with their RDWs.",
                  table.name().path(), table.occurs());
            });
  }
}
