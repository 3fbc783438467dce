package io.zferry.database.sync;

import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SourceMasks;
import io.zferry.database.source.SourceSession;
import io.zferry.database.source.SplitColumn;
import io.zferry.error.ZferryException;
import io.zferry.options.DeleteLimit;
import io.zferry.options.RejectLimit;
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
 * @param ranges conditions of which each row meets exactly one
 * @param key the warehouse's columns that must tell rows apart, or none if they need no check
 * @param delta how changes are read, or nothing where the files are simply the table's rows
 * @param after the sequence of the position that the run set out from
 * @param position the table's next position
 * @param advice what the user should know about the source, or empty
 */
public record SyncJob(
    Run run,
    SourceSession.Handle source,
    Relation relation,
    SourceMasks masks,
    List<String> ranges,
    List<String> key,
    Warehouse warehouse,
    TableTarget table,
    @Nullable Delta delta,
    long after,
    SyncWatermark position,
    RejectLimit maxRejects,
    DeleteLimit maxDeletes,
    String advice,
    long startedMillis)
    implements Serializable {

  /**
   * How a run reads changes.
   *
   * @param version the column that is read with every row's key, or null if keys are not scanned
   * @param changed the condition for the rows that are read whole
   * @param dropsOthers whether the rows whose keys were not read are deleted
   */
  public record Delta(@Nullable SplitColumn version, String changed, boolean dropsOthers)
      implements Serializable {}

  /** Whether the files hold changes, and not simply the table's rows. */
  public boolean readsChanges() {
    return delta != null;
  }

  TableSchema stagedSchema() {
    TableSchema columns = ColumnPart.schema(relation.parts());
    return readsChanges() ? Changes.schema(columns) : columns;
  }

  public ZferryException failure(SQLException cause) {
    return source.database().failure("Reading " + relation.name(), cause);
  }
}
