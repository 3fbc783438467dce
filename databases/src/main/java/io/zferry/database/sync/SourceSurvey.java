package io.zferry.database.sync;

import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.DefinitionStamp;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceMasks;
import io.zferry.database.source.SourceReader;
import io.zferry.database.source.SplitColumn;
import io.zferry.database.sync.SyncRequest.Increments;
import io.zferry.error.ZferryException;
import io.zferry.schema.ColumnType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a plan needs to know of its source.
 *
 * @param version nothing where no version column is used
 * @param watermark what the table remembers after this run
 */
record SourceSurvey(
    Relation relation,
    SourceMasks masks,
    SourceIdentity identity,
    @Nullable SplitColumn version,
    SyncWatermark watermark,
    List<String> ranges) {
  static final String ALL_ROWS = "1 = 1";

  /** Of many tables, one whose keys lie this close together is not worth a second query. */
  private static final BigDecimal SMALL_SPAN = BigDecimal.valueOf(100_000);

  /** {@code isOneOfMany} says whether other tables keep the readers busy. */
  static SourceSurvey of(
      SyncRequest request,
      SourceReader source,
      Relation relation,
      int partitions,
      boolean isOneOfMany)
      throws SQLException {
    SourceIdentity identity = SourceIdentity.of(request.source().database(), source, relation);
    SourceMasks masks = SourceMasks.of(request.masks(), relation);
    if (!isOneOfMany) {
      SourceMasks.requireEachUsed(request.masks(), List.of(relation));
    }
    Increments increments = request.increments();
    String name = increments == null ? null : increments.version();
    SplitColumn version = name == null ? null : version(source, relation.column(name));
    if (version != null && masks.hides(version.column())) {
      throw ZferryException.setup(
          "%s is the version column, so it cannot be masked.", version.column().name());
    }
    // The definition is read first, so that a later change of it is seen by the next run.
    String definition = version == null ? "" : DefinitionStamp.of(source, relation);
    SyncWatermark watermark =
        new SyncWatermark(
            increments == null
                ? ""
                : identity.following(version == null ? "" : version.column().name()),
            identity.columns(),
            version == null
                ? null
                : source
                    .extreme("MAX", relation, version.column(), version.untilNow())
                    .orElse(null),
            identity.origin(),
            increments == null ? null : identity.query(),
            definition.isEmpty() ? null : SourceIdentity.hash(definition),
            request.keepsDeleted(),
            masks.done().fields().isEmpty() ? null : masks.done());
    // The bounds of ranges are real keys, and would be in the job's graph.
    boolean hidesKey = relation.key().stream().limit(1).anyMatch(masks::hides);
    return new SourceSurvey(
        relation,
        masks,
        identity,
        version,
        watermark,
        ranges(source, relation, hidesKey ? 1 : partitions, isOneOfMany));
  }

  private static SplitColumn version(SourceReader source, SourceColumn column) {
    return SplitColumn.of(source.dialect(), column)
        .orElseThrow(
            () ->
                ZferryException.setup(
                    "%s has the type %s. A version column must be an integer, a decimal of up to 38 digits, a date, a timestamp or a rowversion.",
                    column.name(), column.typeName()));
  }

  /** Only a key is split on, because a row whose value changed could pass between two readers. */
  private static List<String> ranges(
      SourceReader source, Relation relation, int partitions, boolean isOneOfMany)
      throws SQLException {
    SplitColumn first =
        relation.key().stream()
            .findFirst()
            .flatMap(column -> SplitColumn.of(source.dialect(), column))
            .orElse(null);
    if (first == null || partitions == 1) {
      return List.of(ALL_ROWS);
    }
    Optional<String> least = source.extreme("MIN", relation, first.column(), ALL_ROWS);
    Optional<String> greatest = source.extreme("MAX", relation, first.column(), ALL_ROWS);
    if (least.isEmpty()
        || greatest.isEmpty()
        || isOneOfMany
            && relation.key().size() == 1
            && first.span(least.get(), greatest.get()).compareTo(SMALL_SPAN) < 0) {
      return List.of(ALL_ROWS);
    }
    return first.split(least.get(), greatest.get(), partitions);
  }

  /** The warehouse's key columns. Two offsets may spell one moment, so an offset is not one. */
  List<String> key() {
    return relation.parts().stream()
        .filter(part -> relation.key().contains(part.source()))
        .filter(part -> part.aspect() != ColumnPart.Aspect.OFFSET)
        .map(part -> part.spec().name())
        .toList();
  }

  /** Whether there is a key by which a warehouse can match rows. */
  static boolean canMatch(Relation relation) {
    return !relation.key().isEmpty()
        && relation.key().stream().noneMatch(column -> column.type().equals(ColumnType.DOUBLE));
  }
}
