package io.zferry.database.sync;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceReader;
import io.zferry.database.source.SplitColumn;
import io.zferry.database.sync.SyncRequest.Increments;
import io.zferry.error.ZferryException;
import io.zferry.run.finish.Run;
import io.zferry.run.table.Changes;
import io.zferry.run.table.Position;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Looks at the source and the table, and settles what a run reads. It changes nothing. */
public final class SyncPlanner {
  private final SyncRequest request;
  private final SourceReader source;
  private final Relation relation;
  private final long started = System.currentTimeMillis();
  private TableTarget table;

  public SyncPlanner(SyncRequest request, SourceReader source) throws SQLException {
    this.request = request;
    this.source = source;
    relation = Relation.of(source.connection(), request.source());
    table = request.table();
  }

  public SyncJob plan(Run run, @Nullable String snapshot) throws SQLException {
    Increments increments = request.increments();
    SyncJob.Merge merge = increments == null ? null : merge(increments);
    if (merge == null || merge.changed() == null) {
      request.warehouse().check(table, ColumnPart.schema(relation.parts()));
    }
    return new SyncJob(
        run.adding(table.mode() == Mode.APPEND),
        request.source().database(),
        snapshot,
        relation,
        ranges(),
        request.warehouse(),
        table,
        merge,
        started);
  }

  /** Only a key is split on, because a row whose value changed could pass between two readers. */
  private List<String> ranges() throws SQLException {
    Optional<SplitColumn> axis =
        relation.key().stream()
            .findFirst()
            .flatMap(first -> SplitColumn.of(source.dialect(), first));
    if (axis.isPresent() && request.partitions() > 1) {
      Optional<String> least = source.extreme("MIN", relation, axis.get().column(), "1 = 1");
      Optional<String> greatest = source.extreme("MAX", relation, axis.get().column(), "1 = 1");
      if (least.isPresent() && greatest.isPresent()) {
        return axis.get().split(least.get(), greatest.get(), request.partitions());
      }
    }
    return List.of("1 = 1");
  }

  private SyncJob.Merge merge(Increments increments) throws SQLException {
    if (relation.key().isEmpty()) {
      throw ZferryException.setup(
          "There is no primary key in %s. Specify the key columns with %s.",
          relation.name(), option("key"));
    }
    Changes.requireKey(table, ColumnPart.schema(relation.parts()), SyncJob.key(relation));
    SplitColumn version = version(relation.column(increments.version()));
    Optional<Position> position = request.warehouse().position(table.name());
    SyncWatermark mark =
        new SyncWatermark(
            identity(version),
            columnsHash(relation),
            source.extreme("MAX", relation, version.column(), "1 = 1").orElse(null));
    String changed = null;
    if (position.isPresent() && table.mode() != Mode.REPLACE) {
      changed = changed(last(position.get(), mark), mark, version, increments);
      table = table.in(changed == null ? Mode.REPLACE : Mode.APPEND);
    }
    boolean scansKeys = !increments.trustVersion();
    return new SyncJob.Merge(
        version,
        changed,
        scansKeys,
        scansKeys && !increments.keepDeleted(),
        Position.sequenceOf(position),
        mark.text());
  }

  /** A change of columns changes every row and no version, so then all are read again. */
  private static @Nullable String changed(
      SyncWatermark last, SyncWatermark now, SplitColumn version, Increments increments) {
    if (!now.columns().equals(last.columns())) {
      return increments.keepDeleted() ? "1 = 1" : null;
    }
    String highest = last.highest();
    return highest == null
        ? "1 = 1"
        : "(" + version.from(highest) + " OR " + version.column().sql() + " IS NULL)";
  }

  private SyncWatermark last(Position position, SyncWatermark now) {
    return SyncWatermark.of(position)
        .filter(last -> now.source().equals(last.source()))
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "Table %s was synced with another database, source, key or version column. Choose another %s, or reload it with %s.",
                    table.name(), option("table"), option("mode", "replace")));
  }

  private SplitColumn version(SourceColumn column) {
    return SplitColumn.of(source.dialect(), column)
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "%s has the type %s. A version column must be an integer, a decimal of up to 38 digits, a date, a timestamp or a rowversion.",
                    column.name(), column.typeName()));
  }

  private String identity(SplitColumn version) throws SQLException {
    return DigestUtils.sha256Hex(
        String.join(
            "\n",
            request.source().database().url().replaceFirst("[?;].*", ""),
            String.valueOf(source.connection().getCatalog()),
            relation.from(),
            relation.key().stream().map(SourceColumn::sql).collect(Collectors.joining()),
            version.column().name()));
  }

  static String columnsHash(Relation relation) {
    return DigestUtils.sha256Hex(
        relation.parts().stream()
            .map(ColumnPart::spec)
            .map(
                spec ->
                    spec.name()
                        + spec.type().kind()
                        + spec.type().precision()
                        + ","
                        + spec.type().scale()
                        + spec.description())
            .collect(Collectors.joining("\n")));
  }
}
