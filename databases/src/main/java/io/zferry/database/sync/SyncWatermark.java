package io.zferry.database.sync;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import io.zferry.run.table.Position;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The text of a synced table's position.
 *
 * @param version the version of this stored format
 * @param source a hash of the database, the relation, the key and the version column
 * @param columns a hash of the source's columns
 * @param highest the highest version that the source had before its rows were read
 */
record SyncWatermark(int version, String source, String columns, @Nullable String highest) {
  static final int VERSION = 1;

  /** Reads a position, which another command or release may have written. */
  static Optional<SyncWatermark> of(Position position) {
    try {
      return Optional.ofNullable(new Gson().fromJson(position.text(), SyncWatermark.class))
          .filter(mark -> mark.version == VERSION);
    } catch (JsonParseException foreign) {
      return Optional.empty();
    }
  }

  String text() {
    return new Gson().toJson(this);
  }
}
