package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Table;
import io.zferry.run.table.LoadRequest;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The label of a table that has the fingerprint of its tokens' key. */
record MaskKeyLabel(TableChanges changes, LoadRequest load) {
  private static final String LABEL = "zferry_mask_key";

  /** Refuses a load whose tokens do not suit the rows that the table keeps. */
  static void check(@Nullable Table table, LoadRequest load) {
    if (table != null && TargetSnapshot.hasRows(table)) {
      load.requireSameMaskKey(of(table));
    }
  }

  /**
   * Labels a table that is about to get the load's rows, or has been replaced with them.
   *
   * @param seen the table when the load began. If its label is right, no call is made
   */
  void set(@Nullable Table seen) {
    String fingerprint = load.maskFingerprint();
    if (!of(seen).equals(fingerprint)) {
      changes.patch(
          table -> {
            check(table, load);
            return of(table).equals(fingerprint)
                ? Optional.empty()
                : Optional.of(new Table().setLabels(Map.of(LABEL, fingerprint)));
          });
    }
  }

  private static String of(@Nullable Table table) {
    return table == null || table.getLabels() == null
        ? ""
        : table.getLabels().getOrDefault(LABEL, "");
  }
}
