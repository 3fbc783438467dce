package io.zferry.rows;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source's pieces in order. Closing it frees what they are read from.
 *
 * @param count how many rows they must give in all, where the source says
 */
public record RowSet(List<RowPiece> pieces, @Nullable Long count, Closeable holder)
    implements Closeable {
  @Override
  public void close() throws IOException {
    holder.close();
  }
}
