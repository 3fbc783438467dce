package io.zferry.journal.collect;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.BitData;
import io.zferry.error.ZferryException;
import io.zferry.journal.entry.Effect;
import io.zferry.journal.entry.JournalEntry;
import io.zferry.journal.landing.TableLayout;
import io.zferry.journal.landing.TrackedTable;
import io.zferry.layout.Mask;
import io.zferry.masking.ColumnMasks;
import io.zferry.masking.Masked;
import io.zferry.options.ReadOption;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Masks rows before they are landed, so that the landing holds no real value of a masked column.
 */
public final class JournalMasks {
  private final ColumnMasks rules;
  private final BitData bitData;
  private final IdentityHashMap<TableLayout, ImageMasker> maskers = new IdentityHashMap<>();

  /**
   * The catalog's layout of each table, by its file, as it was after the last change that was seen.
   */
  private final Map<String, TableLayout> described = new HashMap<>();

  public JournalMasks(ColumnMasks rules, BitData bitData) {
    this.rules = rules;
    this.bitData = bitData;
  }

  /** Refuses masks that name no column, or that are not those of what has been landed. */
  void check(Collection<TrackedTable> tables, Function<TrackedTable, TableLayout> catalog) {
    Map<String, List<String>> columns = new HashMap<>();
    for (TrackedTable table : tables) {
      TrackedTable.Snapshot snapshot = table.snapshot();
      if (snapshot != null) {
        Masked kept = snapshot.layout().masks();
        Masked asked = rules.done(table.name(), snapshot.layout().names());
        if (!kept.agreesWith(asked, snapshot.layout().names())) {
          throw ZferryException.setup(
              "%s was landed with %s, and this run has %s. Use the same %s and %s, or start again with a new %s and new tables.",
              table.name(),
              kept.describe(),
              asked.describe(),
              ReadOption.MASK,
              ReadOption.MASK_KEY,
              option("landing"));
        }
      }
      if (!rules.isEmpty()) {
        columns.put(table.name(), current(table, catalog).names());
      }
    }
    rules.requireEachNamesAny(columns);
  }

  /** A layout with its masks. Rows are merged by their numbers if those leave no whole key. */
  TableLayout applyTo(TrackedTable table, TableLayout layout) {
    Masked masked = rules.done(table.name(), layout.names());
    boolean keepsKey =
        layout.key().stream()
            .map(masked::of)
            .allMatch(mask -> mask == Mask.NONE || mask == Mask.TOKEN);
    return masked.fields().isEmpty()
        ? layout
        : new TableLayout(layout.columns(), keepsKey ? layout.key() : List.of(), masked);
  }

  /** Where the rows of a snapshot are written. */
  OutputStream filter(TableLayout layout, OutputStream landed) {
    return layout.masked() == null ? landed : masker(layout).filter(landed);
  }

  /** Masks an entry in place. If the layout of its data is not known, none of the data stays. */
  void mask(JournalEntry entry, TrackedTable table, Function<TrackedTable, TableLayout> catalog) {
    if (rules.isEmpty()) {
      return;
    }
    if (entry.effect() == Effect.RESHAPE) {
      described.remove(table.file());
    }
    boolean isNeeded =
        entry.effect().changesRows()
            && entry.effect() != Effect.CLEAR
            && (table.since() != TrackedTable.UNSTARTED
                || table.state() != TrackedTable.State.STALE);
    if (!isNeeded || !maskImage(entry, layoutOf(table, catalog))) {
      entry.eraseData();
    }
  }

  private boolean maskImage(JournalEntry entry, TableLayout layout) {
    if (layout.masked() == null) {
      return true;
    }
    if (!entry.hasWholeImage()) {
      return false;
    }
    ByteBuffer image = entry.image();
    ImageMasker masker = masker(layout);
    if (masker.fits(image.limit())) {
      masker.mask(image.array(), image.arrayOffset(), image.limit());
      return true;
    }
    return !image.hasRemaining();
  }

  /** The layout by which the table's next entry will be decoded. */
  private TableLayout layoutOf(TrackedTable table, Function<TrackedTable, TableLayout> catalog) {
    if (table.state() == TrackedTable.State.TAKEN) {
      return requireNonNull(table.snapshot()).layout();
    }
    TableLayout last = table.layoutAt(Long.MAX_VALUE);
    return last != null ? last : current(table, catalog);
  }

  private TableLayout current(TrackedTable table, Function<TrackedTable, TableLayout> catalog) {
    return described.computeIfAbsent(table.file(), file -> applyTo(table, catalog.apply(table)));
  }

  private ImageMasker masker(TableLayout layout) {
    return maskers.computeIfAbsent(layout, first -> new ImageMasker(layout, rules, bitData));
  }
}
