package io.zferry.database.sync;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.database.source.BadRow;
import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.Relation;
import io.zferry.database.source.ResultBatches;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceReader;
import io.zferry.error.ZferryException;
import io.zferry.run.table.Changes;
import io.zferry.schema.ColumnType;
import io.zferry.warehouse.FlatFile;
import io.zferry.warehouse.FlatFileWriter;
import java.io.IOException;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One query's rows in a scratch file, under a name that no other attempt has. */
public record StagedFile(FlatFile file, Pass pass) implements Serializable {
  /** Why rows are read. Where two passes read one key, the later one counts. */
  enum Pass {
    KEYS(Changes.KEEP, 0),
    ROWS(Changes.UPSERT, 1),
    LATE_ROWS(Changes.UPSERT, 2);

    private final long action;
    private final long order;

    Pass(long action, long order) {
      this.action = action;
      this.order = order;
    }
  }

  static StagedFile read(SyncJob job, SourceReader source, Pass pass, String condition)
      throws SQLException, IOException {
    Relation relation = job.relation();
    List<ColumnPart> all = relation.parts();
    List<ColumnPart> read = pass == Pass.KEYS ? keyAndVersion(job) : all;
    String stem = job.run().scratch() + "/" + UUID.randomUUID();
    int[] places = all.stream().mapToInt(read::indexOf).toArray();
    try (ResultBatches batches = source.read(relation, read, condition);
        FlatFileWriter writer =
            new FlatFileWriter(stem, job.warehouse().format(), job.stagedSchema())) {
      for (StructColumn batch = batches.next(); batch != null; batch = batches.next()) {
        for (BadRow bad : batches.bad()) {
          throw ZferryException.data("%s", bad.value().reason().message());
        }
        writer.write(job.readsChanges() ? asChanges(batch, all, places, pass) : batch);
      }
      return new StagedFile(writer.file(), pass);
    }
  }

  private static List<ColumnPart> keyAndVersion(SyncJob job) {
    SourceColumn version = requireNonNull(job.merge()).version().column();
    return job.relation().parts().stream()
        .filter(
            part -> job.relation().key().contains(part.source()) || part.source().equals(version))
        .toList();
  }

  /** {@code places} gives each part's place in the batch, or -1 where it is to be NULL. */
  private static StructColumn asChanges(
      StructColumn batch, List<ColumnPart> all, int[] places, Pass pass) {
    int rows = batch.size();
    int[] none = new int[rows];
    Arrays.fill(none, -1);
    Map<ColumnType.Kind, Column> nulls = new EnumMap<>(ColumnType.Kind.class);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      ColumnPart part = all.get(i);
      columns.add(
          places[i] >= 0
              ? batch.fields().get(places[i])
              : nulls.computeIfAbsent(
                  part.spec().type().kind(), kind -> part.newColumn().select(none, rows)));
    }
    columns.add(constant(pass.action, rows));
    columns.add(constant(pass.order, rows));
    return new StructColumn(columns, rows);
  }

  private static Column constant(long value, int rows) {
    LongColumn column = new LongColumn();
    column.reset(rows);
    Arrays.fill(column.values(), value);
    return column;
  }

  /** Reads one range of the key into files. */
  public static List<StagedFile> readRange(SyncJob job, String range) throws IOException {
    try (SourceReader source = SourceReader.open(job.database(), job.snapshot())) {
      List<StagedFile> files = new ArrayList<>();
      SyncJob.Merge merge = job.merge();
      String rows = range;
      if (merge != null && job.readsChanges()) {
        // Keys first: a row that changes in between is then read whole.
        if (merge.scansKeys()) {
          files.add(read(job, source, Pass.KEYS, range));
        }
        rows += " AND " + merge.changed();
      }
      files.add(read(job, source, Pass.ROWS, rows));
      return files;
    } catch (SQLException failed) {
      throw job.failure(failed);
    }
  }
}
