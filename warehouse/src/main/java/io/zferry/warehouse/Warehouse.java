package io.zferry.warehouse;

import io.zferry.error.Failure;
import io.zferry.format.FileFormat;
import io.zferry.rows.RowSet;
import io.zferry.run.finish.TargetId;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.Changes;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.MergeResult;
import io.zferry.run.table.Position;
import io.zferry.run.table.QueryResults;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** Where tables live. Every failure is a {@code ZferryException}. */
public interface Warehouse extends Serializable {
  /** The format of the files that it loads. */
  FileFormat format();

  /** What tells this table from one of the same name whose stats would be in the same folder. */
  TargetId identify(String table);

  /** Whether a load or merge that failed like this is known to have changed nothing. */
  boolean isUnchangedAfter(Failure failure);

  /** Refuses, before any decoding, a load that cannot succeed. It changes nothing. */
  void check(TableTarget table, TableSchema schema);

  /**
   * Stages every delivery, reconciles them all, and then publishes them. A repeat with the same key
   * neither doubles nor loses rows, however far the first call got. An input that another run has
   * loaded is refused with {@code ALREADY_LOADED}, unless it replaces the rows.
   *
   * @param runKey names the run, in 1 to 64 lower-case letters and digits
   * @return the warehouse's own count of this run's rows in each table
   */
  List<Long> load(String runKey, List<LoadRequest> deliveries);

  /**
   * Stages and reconciles loads in the mode MERGE or OVERWRITE, and changes all their tables in one
   * transaction. A repeat changes nothing.
   */
  List<RowChanges> update(String runKey, List<LoadRequest> loads);

  /** How far a table has been merged. A table that is missing, or was never merged, has none. */
  Optional<Position> position(String table);

  /**
   * Stages and reconciles changes, and publishes them with their position in one transaction. A
   * repeat with the same key is harmless, and a run that another has overtaken is refused.
   */
  MergeResult merge(String runKey, Changes changes);

  /** The positions of several tables. */
  default List<Optional<Position>> positions(List<String> tables) {
    return tables.stream().map(this::position).toList();
  }

  /** Merges one table after another, each in its own transaction. None may have KEEP rows. */
  default List<MergeResult> mergeEach(String runKey, List<Changes> tables) {
    return tables.stream().map(changes -> merge(runKey, changes)).toList();
  }

  void query(String sql, QueryResults out);

  /**
   * The same warehouse, set to accept or refuse data that access policies may have filtered or
   * masked. By default {@link #select}, {@link #readQuery} and {@link #readTable} refuse it.
   */
  default Warehouse allowingRestricted(boolean allowed) {
    return this;
  }

  void select(Selection selection, QueryResults out);

  /** Runs one SELECT, and gives its rows as batches in its order. */
  RowSet readQuery(String sql) throws IOException;

  RowSet readTable(String table) throws IOException;
}
