package io.zferry.journal.entry;

import java.util.Set;

/** What a journal entry means for a copy of its table. */
public enum Effect {
  /** A row as it is after the entry. */
  WRITE,
  /** A row as it was before the update that follows. */
  BEFORE,
  DELETE,
  CLEAR,
  COMMIT,
  ROLLBACK,
  /** Later rows may have other columns. */
  RESHAPE,
  /** Rows may have changed or moved with no entries of their own. */
  UNSETTLE,
  NONE;

  /** A file is changed, created, deleted or restored, or leaves its name free for another. */
  private static final Set<String> RESHAPING =
      Set.of("DCG", "DCT", "DDF", "DDT", "DDZ", "FMR", "DFM", "DFN", "FMM", "FMN");

  /**
   * Opens, closes, saves, forced writes, access paths, identity values, member attributes,
   * authorities and triggers. An entry that is not known to be harmless is taken to unsettle.
   */
  private static final Set<String> HARMLESS =
      Set.of(
          "RIL", "FOP", "FCL", "FMS", "FSS", "FFD", "FJP", "FEP", "FPD", "FPM", "FPN", "FIT", "FCB",
          "FDE", "DDH", "DDW", "DGT", "DRV", "DGO", "DTC", "DTD", "DTG", "DZB", "DLF");

  /**
   * A rollback, whole or to a savepoint, writes an entry for each row that it restores, so the
   * savepoints' own entries need nothing done.
   *
   * @param kind the journal code and then the entry type
   */
  static Effect of(String kind, boolean inCycle) {
    return switch (kind) {
      case "RPT", "RPX", "RUP", "RUR" -> WRITE;
      case "RUB", "RBR" -> BEFORE;
      case "RDL", "RDR" -> DELETE;
      case "FCR" -> inCycle ? UNSETTLE : CLEAR;
      case "CCM" -> COMMIT;
      case "CRB", "CCN" -> ROLLBACK;
      default -> {
        if (RESHAPING.contains(kind)) {
          yield RESHAPE;
        }
        yield HARMLESS.contains(kind) || "RFD".indexOf(kind.charAt(0)) < 0 ? NONE : UNSETTLE;
      }
    };
  }

  public boolean endsCycle() {
    return this == COMMIT || this == ROLLBACK;
  }

  public boolean changesRows() {
    return this == WRITE || this == BEFORE || this == DELETE || this == CLEAR;
  }
}
