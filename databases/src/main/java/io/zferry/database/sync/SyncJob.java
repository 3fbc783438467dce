package io.zferry.database.sync;

import io.zferry.database.jdbc.Database;
import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SplitColumn;
import io.zferry.error.ZferryException;
import io.zferry.run.finish.Run;
import io.zferry.run.table.Changes;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import io.zferry.warehouse.Warehouse;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A planned sync: what the workers read, and how it is published.
 *
 * @param snapshot the moment that all read at, where the database can share one
 * @param ranges conditions of which each row meets exactly one
 * @param merge nothing for a full run
 */
public record SyncJob(
    Run run,
    Database database,
    @Nullable String snapshot,
    Relation relation,
    List<String> ranges,
    Warehouse warehouse,
    TableTarget table,
    @Nullable Merge merge,
    long startedMillis)
    implements Serializable {

  /**
   * How an incremental run merges.
   *
   * @param changed the condition for the rows that are read whole, or null for a snapshot
   * @param scansKeys whether every row's key and version is read too
   * @param after the sequence of the position that the run set out from
   */
  public record Merge(
      SplitColumn version,
      @Nullable String changed,
      boolean scansKeys,
      boolean dropsOthers,
      long after,
      String position)
      implements Serializable {}

  /** Whether the files hold changes, and not simply the table's rows. */
  public boolean readsChanges() {
    return merge != null && merge.changed() != null;
  }

  TableSchema stagedSchema() {
    TableSchema columns = ColumnPart.schema(relation.parts());
    return readsChanges() ? Changes.schema(columns) : columns;
  }

  /** The warehouse's key columns. Two offsets may spell one moment, so an offset is not one. */
  static List<String> key(Relation relation) {
    return relation.parts().stream()
        .filter(part -> relation.key().contains(part.source()))
        .filter(part -> part.aspect() != ColumnPart.Aspect.OFFSET)
        .map(part -> part.spec().name())
        .toList();
  }

  public ZferryException failure(SQLException cause) {
    return database.failure("Reading " + relation.name(), cause);
  }
}
