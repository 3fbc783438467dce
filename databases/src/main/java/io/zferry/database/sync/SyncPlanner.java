package io.zferry.database.sync;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;

import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceSession;
import io.zferry.database.source.SplitColumn;
import io.zferry.database.sync.SyncRequest.Increments;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.Mask;
import io.zferry.masking.Masked;
import io.zferry.options.DeleteLimit;
import io.zferry.options.ReadOption;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RunStats;
import io.zferry.run.table.Changes;
import io.zferry.run.table.Position;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks at the source and the table, and settles what a run reads. It changes nothing. */
public final class SyncPlanner {
  private final SyncRequest request;
  private final SourceSurvey source;
  private final Optional<Position> position;

  /** The table's last run, if that read this source. */
  private final Optional<SyncWatermark> last;

  private SyncPlanner(SyncRequest request, SourceSurvey source, Optional<Position> position) {
    this.request = request;
    this.source = source;
    this.position = position;
    last = position.flatMap(SyncWatermark::of).filter(source.identity()::wasReadBy);
  }

  /**
   * Plans a run, or leaves its failure note and throws.
   *
   * @param described the source's columns, where it is one of a schema's tables
   */
  public static SyncJob plan(
      SyncRequest request, @Nullable Relation described, Supplier<SourceSession> connect, Run run) {
    return new RunFinisher<>(run, RunStats.class)
        .prepare(
            () -> FailedRun.Details.NONE,
            () -> {
              long started = System.currentTimeMillis();
              SourceSession session = connect.get();
              int partitions = session.isSerial() ? 1 : request.partitions();
              SourceSurvey survey =
                  session.inspect(
                      reader ->
                          SourceSurvey.of(
                              request,
                              reader,
                              described != null
                                  ? described
                                  : Relation.of(reader.connection(), request.source()),
                              partitions,
                              described != null));
              return new SyncPlanner(
                      request, survey, request.warehouse().position(request.table().name()))
                  .job(session, run, started);
            });
  }

  private SyncJob job(SourceSession session, Run run, long started) {
    Relation relation = source.relation();
    TableSchema schema = ColumnPart.schema(relation.parts());
    Increments increments = request.increments();
    if (increments != null && (increments.version() != null || increments.keepDeleted())) {
      if (relation.key().isEmpty()) {
        throw ZferryException.setup(
            "There is no primary key in %s. Specify the key columns with %s.",
            relation.name(), option("key"));
      }
      Changes.requireKey(request.table(), schema, source.key());
    }
    requireSameSource();
    requireKeptRowsStay();
    requireSameMasks();
    boolean goesOn =
        increments != null && position.isPresent() && request.table().mode() == Mode.CREATE;
    SyncJob.Delta delta = goesOn ? delta(requireNonNull(increments)) : null;
    TableTarget table =
        goesOn ? request.table().in(delta == null ? Mode.REPLACE : Mode.APPEND) : request.table();
    if (delta == null) {
      request.warehouse().check(table, schema);
    }
    // A database that is read as of one moment has checked its primary key itself.
    boolean isUnique =
        delta == null
            && request.source().key().isEmpty()
            && session.readsOneMoment(source.ranges().size());
    // A first or another source says nothing about how many rows there should be.
    boolean isRepeat =
        last.isPresent() && !(request.guards().dropKeptRows() && last.get().hasKeptRows());
    DeleteLimit limit = request.guards().limits().deletes();
    return new SyncJob(
        run.adding(table.mode() == Mode.APPEND),
        session.handle(),
        relation,
        source.masks(),
        source.ranges(),
        isUnique || !SourceSurvey.canMatch(relation) ? List.of() : source.key(),
        request.warehouse(),
        table.withMaskFingerprint(source.masks().done().fingerprint()),
        delta,
        Position.sequenceOf(position),
        source.watermark(),
        request.guards().limits().rejects(),
        isRepeat ? limit : limit.ifStated(),
        relation.untagged(request.source().bitData()).map(Message::text).orElse(""),
        started);
  }

  private void requireSameSource() {
    if (position.isEmpty() || request.guards().newSource()) {
      return;
    }
    String table = request.table().name();
    Mode mode = request.table().mode();
    boolean isFollowed =
        SyncWatermark.of(position.get()).map(SyncWatermark::isIncremental).orElse(true);
    if (mode == Mode.APPEND) {
      // Rows of several sources may be gathered in one table, unless changes are merged into it.
      if (isFollowed) {
        throw ZferryException.setup(
            "Table %s is kept up to date by key, and an append would repeat its keys. Choose another %s. If this is meant, add %s.",
            table, option("table"), option("new-source"));
      }
    } else if (last.isEmpty()) {
      throw ZferryException.setup(
          "Table %s was synced with another database, source or search path, and its rows would be lost. Choose another %s. If this is meant, add %s.",
          table, option("table"), option("new-source"));
    } else if (request.increments() != null
        && mode == Mode.CREATE
        && !isFollowed
        && source.relation().table() == null) {
      throw ZferryException.setup(
          "Table %s was filled from a query in full. Choose another %s, or reload it with %s.",
          table, option("table"), option("mode", "replace"));
    }
  }

  /** Rows that stay in the table would have real values, or tokens that join with no others. */
  private void requireSameMasks() {
    SyncWatermark earlier = position.flatMap(SyncWatermark::of).orElse(null);
    if (earlier == null || request.table().mode() == Mode.REPLACE) {
      return;
    }
    Masked kept = Objects.requireNonNullElse(earlier.masked(), Masked.NOTHING);
    boolean sameColumns = earlier.columns().equals(source.watermark().columns());
    List<String> columns =
        source.relation().columns().stream()
            .map(SourceColumn::name)
            .filter(name -> sameColumns || kept.of(name) != Mask.NONE)
            .toList();
    if (!kept.agreesWith(source.masks().done(), columns)) {
      throw ZferryException.setup(
          "Table %s was synced with %s, and this run has %s. Use the table's %s and %s, or load all of it again with %s.",
          request.table().name(),
          kept.describe(),
          source.masks().done().describe(),
          ReadOption.MASK,
          ReadOption.MASK_KEY,
          option("mode", "replace"));
    }
  }

  private void requireKeptRowsStay() {
    boolean hasKept =
        position.flatMap(SyncWatermark::of).filter(SyncWatermark::hasKeptRows).isPresent();
    if (!hasKept || request.guards().dropKeptRows()) {
      return;
    }
    if (request.table().mode() == Mode.REPLACE) {
      throw ZferryException.setup(
          "Table %s keeps the rows that its source has deleted, and %s would drop them. If this is meant, add %s.",
          request.table().name(), option("mode", "replace"), option("drop-kept-rows"));
    } else if (!request.keepsDeleted()) {
      throw ZferryException.setup(
          "Table %s keeps the rows that its source has deleted. Add %s to go on keeping them, or %s to drop them.",
          request.table().name(), option("keep-deleted"), option("drop-kept-rows"));
    } else if (last.filter(earlier -> !source.identity().hasKeyOf(earlier)).isPresent()) {
      throw ZferryException.setup(
          "Table %s keeps the rows that its source has deleted, and under another key some could be overwritten. If this is meant, add %s.",
          request.table().name(), option("drop-kept-rows"));
    }
  }

  /** Nothing where the table must be made anew. */
  private SyncJob.@Nullable Delta delta(Increments increments) {
    SyncWatermark now = source.watermark();
    boolean sameColumns =
        last.filter(earlier -> earlier.columns().equals(now.columns())).isPresent();
    // With another key, rows could no longer be matched.
    boolean sameKey = last.filter(earlier -> earlier.source().equals(now.source())).isPresent();
    if (!increments.keepDeleted()
        && !(sameColumns && sameKey && SourceSurvey.canMatch(source.relation()))) {
      return null;
    }
    SplitColumn version = source.version();
    String highest =
        last.filter(earlier -> sameColumns && sameKey && isStillValid(earlier))
            .map(SyncWatermark::highest)
            .orElse(null);
    if (version == null || highest == null || version.isFuture(highest)) {
      return new SyncJob.Delta(null, SourceSurvey.ALL_ROWS, !increments.keepDeleted());
    }
    return new SyncJob.Delta(
        increments.trustVersion() ? null : version,
        "(" + version.from(highest) + " OR " + version.column().sql() + " IS NULL)",
        !increments.trustVersion() && !increments.keepDeleted());
  }

  /**
   * A change of columns can change every row and no version. Kept rows are found by reading all.
   */
  private boolean isStillValid(SyncWatermark earlier) {
    return (earlier.definition() == null
            || earlier.definition().equals(source.watermark().definition()))
        && (!earlier.hasKeptRows() || request.keepsDeleted());
  }
}
