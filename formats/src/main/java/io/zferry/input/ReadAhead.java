package io.zferry.input;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.StructColumn;
import io.zferry.options.WriteOptions;
import io.zferry.rows.RowSource;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Parses a CSV file one batch ahead, on a thread of its own. Its quotes keep it from being split.
 */
final class ReadAhead implements RowSource {
  private final CsvRows rows;
  private final ExecutorService parser = Executors.newSingleThreadExecutor();
  private @Nullable Future<Optional<StructColumn>> coming;
  private long emptyRows;

  ReadAhead(CsvRows rows) {
    this.rows = rows;
  }

  @Override
  public TableSchema schema() {
    return rows.schema();
  }

  @Override
  public WriteOptions adapt(WriteOptions options) {
    return rows.adapt(options);
  }

  @Override
  public @Nullable StructColumn next() throws IOException {
    Optional<StructColumn> batch;
    try {
      batch = coming == null ? parse() : Uninterruptibles.getUninterruptibly(coming);
    } catch (ExecutionException failed) {
      Throwable cause = requireNonNull(failed.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    }
    emptyRows = rows.emptyRows();
    coming = batch.isEmpty() ? null : parser.submit(this::parse);
    return batch.orElse(null);
  }

  private Optional<StructColumn> parse() throws IOException {
    return Optional.ofNullable(rows.next())
        .map(
            batch ->
                new StructColumn(
                    batch.fields().stream()
                        .<Column>map(text -> ((BytesColumn) text).copy())
                        .toList(),
                    batch.size()));
  }

  @Override
  public long emptyRows() {
    return emptyRows;
  }

  @Override
  public void close() throws IOException {
    parser.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(parser);
    rows.close();
  }
}
