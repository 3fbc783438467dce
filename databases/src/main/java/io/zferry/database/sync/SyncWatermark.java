package io.zferry.database.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.run.json.StoredJson;
import io.zferry.run.table.Position;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The text of a synced table's position.
 *
 * @param source a hash of the database, the relation, the key and the version column
 * @param columns a hash of the source's columns
 * @param highest the highest version that the source had before its rows were read
 */
record SyncWatermark(String source, String columns, @Nullable String highest) {

  /** Reads a position, which another command or release may have written. */
  static Optional<SyncWatermark> of(Position position) {
    return StoredJson.tryRead(SyncWatermark.class, position.text().getBytes(UTF_8));
  }

  String text() {
    return new String(StoredJson.write(this), UTF_8);
  }
}
