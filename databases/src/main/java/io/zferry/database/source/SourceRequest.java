package io.zferry.database.source;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.jdbc.Database;
import io.zferry.error.ZferryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks to read: a table or view by name, or else a query.
 *
 * @param key the columns that tell rows apart. With none, a table's primary key does
 * @param asText the columns to read as their database spells them
 */
public record SourceRequest(
    Database database,
    @Nullable String table,
    @Nullable String query,
    List<String> key,
    List<String> asText,
    BitData bitData) {
  public SourceRequest {
    if ((table == null) == (query == null)) {
      throw ZferryException.setup("Specify exactly one source: a table, a view or a query.");
    }
  }

  public SourceRequest(
      Database database,
      @Nullable String table,
      @Nullable String query,
      List<String> key,
      List<String> asText) {
    this(database, table, query, key, asText, BitData.UNSTATED);
  }
}
