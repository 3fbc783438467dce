package io.zferry.database.sync;

import static java.util.Objects.requireNonNull;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SchemaTables;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceMasks;
import io.zferry.database.source.SourceRequest;
import io.zferry.database.source.SourceSession;
import io.zferry.database.source.SplitColumn;
import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.masking.ColumnMasks;
import io.zferry.schema.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sync of a schema's tables, each of which becomes a sync of its own.
 *
 * @param versions the names that a table's version column may have, in order of preference
 * @param asText columns, as COLUMN or TABLE.COLUMN
 * @param prefix what goes before each table's name in the warehouse
 */
public record SchemaSync(
    Database database,
    SchemaTables tables,
    List<String> versions,
    List<String> asText,
    BitData bitData,
    ColumnMasks masks,
    String prefix) {
  /**
   * One table of the schema.
   *
   * @param target its name in the warehouse
   * @param described nothing if it could not be read. Its own run then reports why
   * @param version nothing if it is to be compared in full
   */
  public record Member(
      String name,
      String target,
      SourceRequest source,
      @Nullable Relation described,
      @Nullable String version) {}

  public List<Member> members(SourceSession session) {
    List<Member> members = new ArrayList<>();
    List<Relation> relations = new ArrayList<>();
    for (SqlTable table : session.inspect(tables::find)) {
      Optional<Relation> relation = describe(session, table);
      relation.ifPresent(relations::add);
      members.add(member(table, relation));
    }
    // Also where a table could not be read, since a mistyped mask would let real values through.
    SourceMasks.requireEachUsed(masks, relations);
    if (relations.size() == members.size()) {
      versions.forEach(
          name ->
              requireAny(
                  relations, "version-column", name, relation -> relation.find(name).isPresent()));
      asText.forEach(
          name ->
              requireAny(
                  relations, "as-text", name, relation -> column(relation, name).isPresent()));
      bitData.requireAmong(
          relations.stream().flatMap(relation -> relation.binaryColumns().stream()).toList());
    }
    return members;
  }

  private Optional<Relation> describe(SourceSession session, SqlTable table) {
    try {
      return Optional.of(
          session.inspect(source -> Relation.of(source.connection(), source.dialect(), table)));
    } catch (ZferryException unreadable) {
      return Optional.empty();
    }
  }

  private Member member(SqlTable table, Optional<Relation> relation) {
    List<String> spelt =
        relation.stream()
            .flatMap(found -> asText.stream().flatMap(name -> column(found, name).stream()))
            .toList();
    BitData pages = bitData.among(relation.map(Relation::binaryColumns).orElse(List.of()));
    Optional<Relation> described = relation.map(found -> found.reading(spelt, pages));
    return new Member(
        table.name(),
        prefix + ColumnNames.sanitize(table.name()),
        new SourceRequest(database, table.sql(), null, List.of(), spelt, pages),
        described.orElse(null),
        described.filter(SourceSurvey::canMatch).flatMap(this::version).orElse(null));
  }

  /** A rowversion changes with its row by definition, so it need not be named. */
  private Optional<String> version(Relation relation) {
    return Stream.concat(
            versions.stream().flatMap(name -> relation.find(name).stream()),
            relation.columns().stream().filter(SourceColumn::isRowVersion))
        .filter(column -> SplitColumn.of(database.dialect(), column).isPresent())
        .map(SourceColumn::name)
        .findFirst();
  }

  private static Optional<String> column(Relation relation, String typed) {
    String table = requireNonNull(relation.table()).name() + ".";
    boolean isQualified = typed.regionMatches(true, 0, table, 0, table.length());
    return relation
        .find(isQualified ? typed.substring(table.length()) : typed)
        .map(SourceColumn::name);
  }

  private void requireAny(
      List<Relation> relations, String option, String name, Predicate<Relation> has) {
    if (relations.stream().noneMatch(has)) {
      throw ZferryException.setup(
          "%s: none of the chosen tables of %s has that column.",
          OptionRef.option(option, name), tables.schema());
    }
  }
}
