package io.zferry.run.table;

import io.zferry.error.ErrorCode;
import io.zferry.error.Message;
import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.TableSchema;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The committed files of one table.
 *
 * @param files at least one file, in input order and in the warehouse's format
 * @param expected the row count and control totals that the staged rows must have
 * @param sizes looks up the files' bytes, where the sender can. Only BigQuery asks
 * @param options the run's options, some of which choose the checks that are made
 * @param matching what a merge or an overwrite needs
 * @param input where the rows come from, if a repeat of it is to be noticed
 */
public record LoadRequest(
    TableTarget table,
    TableSchema schema,
    List<String> files,
    TableStats expected,
    Supplier<Map<String, Long>> sizes,
    ReadOptions options,
    @Nullable Matching matching,
    @Nullable LoadedInput input) {
  public LoadRequest(
      TableTarget table,
      TableSchema schema,
      List<String> files,
      TableStats expected,
      Supplier<Map<String, Long>> sizes,
      ReadOptions options) {
    this(table, schema, files, expected, sizes, options, null, null);
  }

  public LoadRequest(
      TableTarget table, TableSchema schema, List<String> files, TableStats expected) {
    this(
        table,
        schema,
        files,
        expected,
        Map::of,
        Objects.requireNonNullElse(table.checks(), ReadOptions.DEFAULTS));
  }

  /** The input's identity. All empty inputs are alike, so they have none, and are never repeats. */
  public Optional<String> inputId() {
    return input == null || expected.rowsWritten() == 0
        ? Optional.empty()
        : Optional.of(input.id());
  }

  /** The input's files by their ids, where a later append must not bring one of them again. */
  public SortedMap<String, String> guardedFiles() {
    return input == null || inputId().isEmpty() || table.mode().isRepeatable()
        ? Collections.emptySortedMap()
        : input.files();
  }

  /** Refuses an append that is no exact repeat, but has files whose ids the table has had. */
  public void requireNewFiles(Collection<String> loadedIds) {
    List<String> names =
        loadedIds.stream()
            .flatMap(id -> Stream.ofNullable(guardedFiles().get(id)))
            .sorted()
            .toList();
    if (table.mode() == Mode.APPEND && !names.isEmpty()) {
      throw ZferryException.data(
          "The records of %s%s were already loaded into table %s, with other files or options. Nothing was appended now."
              + " Name only the new files. To append the same records again, set a new %s.",
          names.get(0),
          names.size() > 1 ? " and of other files" : "",
          table.name(),
          ReadOption.RUN_ID);
    }
  }

  /**
   * Whether this load is a repeat, given that its input went into a table that has so many rows.
   */
  public boolean isRepeatIn(long tableRows) {
    return table.mode() == Mode.APPEND
        ? tableRows > 0
        : table.mode() == Mode.CREATE && tableRows == expected.rowsWritten();
  }

  /** Identifies the key of the rows' tokens. It is empty if they have none. */
  public String maskFingerprint() {
    return options.get(ReadOption.MASK_FINGERPRINT).orElse("");
  }

  /**
   * Refuses to put these rows beside rows whose tokens have another key, since no join would hold.
   *
   * @param kept the fingerprint of the table's rows, or empty
   */
  public void requireSameMaskKey(String kept) {
    if (kept.isEmpty() || kept.equals(maskFingerprint()) || !table.mode().keepsRows()) {
      return;
    }
    throw ZferryException.setup(
        "Table %s has tokens of the key with the fingerprint %s, and %s. Nothing was published. Use the table's %s and %s, or load all of it again with %s.",
        table.name(),
        kept,
        maskFingerprint().isEmpty()
            ? "this run makes no tokens"
            : "this run's key has " + maskFingerprint(),
        ReadOption.MASK,
        ReadOption.MASK_KEY,
        OptionRef.option("mode", "replace"));
  }

  /**
   * Refuses a run that has no rows but those that earlier runs loaded. If only some of its tables
   * have them, a run was cut short, and this one loads the others.
   */
  public static void requireAnyNew(List<LoadRequest> all, List<LoadRequest> repeats) {
    if (!repeats.isEmpty()
        && repeats.size() == all.stream().filter(load -> load.inputId().isPresent()).count()) {
      throw repeats.get(0).alreadyLoaded();
    }
  }

  private ZferryException alreadyLoaded() {
    ZferryException refusal =
        table.mode() == Mode.CREATE
            ? ZferryException.setup(
                "Table %s already has rows, which were loaded from this very input. To load it again, use %s.",
                table.name(), OptionRef.option("mode", "replace"))
            : ZferryException.data(
                "These rows were already loaded into table %s. Nothing was appended now. To append them again, set a new %s.",
                table.name(), ReadOption.RUN_ID);
    return refusal.withCode(ErrorCode.ALREADY_LOADED);
  }

  /** Refuses to delete rows for being absent from an input that had rejects, which they may be. */
  void requireNoRejects(long absentRows, Message remedy) {
    if (absentRows > 0 && input != null && input.rejects() > 0) {
      throw ZferryException.data(
          "This run would delete %,d of the rows in table %s because the input lacks them, but it rejected %,d of the records, and those may be the same rows. Nothing was published. %s",
          absentRows, table.name(), input.rejects(), remedy);
    }
  }

  /** Refuses staged rows that are not as many as were written. */
  public void reconcileRows(long staged) {
    reconcile("row count", BigDecimal.valueOf(expected.rowsWritten()), BigDecimal.valueOf(staged));
  }

  public void reconcile(String what, BigDecimal written, BigDecimal staged) {
    if (written.compareTo(staged) != 0) {
      throw ZferryException.data(
          String.format(
              Locale.ROOT,
              "Table %s does not reconcile: the %s is %s as decoded, but %s in the warehouse."
                  + " Nothing was published.",
              table.name(),
              what,
              written.toPlainString(),
              staged.toPlainString()));
    }
  }
}
