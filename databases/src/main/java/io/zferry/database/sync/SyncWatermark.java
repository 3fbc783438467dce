package io.zferry.database.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.masking.Masked;
import io.zferry.run.json.StoredJson;
import io.zferry.run.table.Position;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The text of a synced table's position. Version 0.1.0 stored only the first three members, and
 * only for incremental runs.
 *
 * @param source a hash of the database, the relation, the key and the version column, or empty
 *     after a full run
 * @param columns a hash of the source's columns
 * @param highest the highest version, not counting future ones, that the source had before its rows
 *     were read
 * @param origin a hash of the database and the table, or for a query of the search path
 * @param query a hash of the query whose changes are followed
 * @param definition a hash of what the catalog says about when the columns were made
 * @param keepsDeleted whether the table may hold rows that the source has lost
 * @param masked the masks of its columns, if it has any
 */
public record SyncWatermark(
    String source,
    String columns,
    @Nullable String highest,
    @Nullable String origin,
    @Nullable String query,
    @Nullable String definition,
    @Nullable Boolean keepsDeleted,
    @Nullable Masked masked)
    implements Serializable {
  /** Reads a position, which another command or release may have written. */
  static Optional<SyncWatermark> of(Position position) {
    return StoredJson.tryRead(SyncWatermark.class, position.text().getBytes(UTF_8));
  }

  String text() {
    return new String(StoredJson.write(this), UTF_8);
  }

  boolean isIncremental() {
    return !source.isEmpty();
  }

  boolean hasKeptRows() {
    return Boolean.TRUE.equals(keepsDeleted);
  }
}
