package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Table;
import io.zferry.error.ZferryException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * The label by which a load ends a table's position, with no query. It names a series of positions.
 * A load starts an empty series, {@code loaded-ID}, and a merge makes that {@code synced-ID} before
 * it adds to it. A table with no label has the series with no name.
 */
record PositionLabel(TableChanges changes) {
  private static final String LABEL = "zferry_position";
  private static final String LOADED = "loaded-";
  private static final String SYNCED = "synced-";

  PositionLabel(InputGuard load) {
    this(new TableChanges(load.client(), load.jobs(), load.name()));
  }

  /** The table's series, as a suffix for names. */
  static String series(Table table) {
    return of(table).replaceFirst("^(" + LOADED + "|" + SYNCED + ")", "-");
  }

  /** Tells later loads that a merge may store a position, and returns its series. */
  String open() {
    Optional<Table> table = changes.client().find(changes.name());
    if (table.filter(PositionLabel::isLoaded).isPresent()) {
      return series(
          changes.patch(
              now ->
                  isLoaded(now)
                      ? Optional.of(labelled(of(now).replace(LOADED, SYNCED)))
                      : Optional.empty()));
    }
    return table.map(PositionLabel::series).orElse("");
  }

  /** Ends the position. A load does so before it publishes, because it may be killed just after. */
  void end() {
    if (changes.client().find(changes.name()).filter(this::mayHavePosition).isPresent()) {
      changes.patch(table -> isLoaded(table) ? Optional.empty() : Optional.of(newSeries()));
    }
  }

  /**
   * Ends the position of a table with which a load has compared its rows.
   *
   * @return the table as the label leaves it, or nothing if it has changed since it was seen
   */
  Optional<Table> end(Table seen) {
    return mayHavePosition(seen) ? changes.patchIfUnchanged(seen, newSeries()) : Optional.of(seen);
  }

  /** Ends a position that a merge stored while the load was publishing. */
  void endAfterPublishing() {
    try {
      end();
    } catch (ZferryException failed) {
      // The rows are published, and a failure would say that they are not.
      System.getLogger(PositionLabel.class.getName())
          .log(
              System.Logger.Level.WARNING,
              "If table "
                  + changes.name()
                  + " was synced during this load, sync all of it again. "
                  + failed.getMessage());
    }
  }

  private boolean mayHavePosition(Table table) {
    return of(table).isEmpty()
        ? changes.client().find(BigQueryPositions.beside(changes.name())).isPresent()
        : !isLoaded(table);
  }

  private static boolean isLoaded(Table table) {
    return of(table).startsWith(LOADED);
  }

  private static Table newSeries() {
    return labelled(LOADED + UUID.randomUUID());
  }

  private static Table labelled(String value) {
    return new Table().setLabels(Map.of(LABEL, value));
  }

  private static String of(Table table) {
    return table.getLabels() == null ? "" : table.getLabels().getOrDefault(LABEL, "");
  }
}
