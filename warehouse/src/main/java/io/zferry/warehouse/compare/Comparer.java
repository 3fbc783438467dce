package io.zferry.warehouse.compare;

import static io.zferry.error.OptionRef.option;

import io.zferry.convert.Converters;
import io.zferry.error.ZferryException;
import io.zferry.run.stats.Comparison;
import io.zferry.run.stats.Comparison.Example;
import io.zferry.run.stats.Comparison.Kind;
import io.zferry.run.table.QueryJson;
import io.zferry.run.table.QueryValue;
import io.zferry.schema.ColumnType;
import io.zferry.warehouse.compare.ColumnPairs.Pair;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Compares two relations with SQL, so that neither has to fit in memory. */
public final class Comparer {
  private static final String HIDDEN = "(masked)";
  private static final int MOST_CHARACTERS = 200;

  /** In the order in which the queries count them. */
  private static final List<Kind> KINDS = List.of(Kind.ONLY_LEFT, Kind.ONLY_RIGHT, Kind.CHANGED);

  /**
   * What to compare.
   *
   * @param key no columns, to compare the rows as multisets
   * @param masked columns whose values are compared, but never shown
   * @param examples the most rows to show of each kind of difference
   */
  public record Request(
      List<String> key, List<String> ignored, List<String> masked, int examples) {}

  private final Engine engine;
  private final Relation left;
  private final Relation right;
  private final Request request;
  private final ColumnPairs columns;
  private final List<Pair> key;
  private final List<Pair> others;

  private Comparer(Engine engine, Relation left, Relation right, Request request) {
    this.engine = engine;
    this.left = left;
    this.right = right;
    this.request = request;
    columns =
        ColumnPairs.of(left.schema().columns(), right.schema().columns()).ignoring(request.ignored);
    if (columns.pairs().isEmpty()) {
      throw ZferryException.setup(
          "%s and %s have no column name in common.", left.name(), right.name());
    }
    key = columns.key(request.key);
    others = columns.pairs().stream().filter(pair -> !key.contains(pair)).toList();
  }

  public static Comparison compare(Engine engine, Relation left, Relation right, Request request) {
    Comparer comparer = new Comparer(engine, left, right, request);
    return comparer.key.isEmpty() ? comparer.asMultisets() : comparer.byKey();
  }

  /** A side's comparable values: k0, k1 and on for the key, and v0, v1 and on for the rest. */
  private String values(boolean isLeft, List<Pair> rest) {
    ComparableValues values = new ComparableValues(engine.dialect());
    return "SELECT "
        + (isLeft ? "1" : "-1")
        + " AS side"
        + each(key, i -> ", " + values.of(key.get(i), isLeft, "t") + " AS k" + i, "")
        + each(rest, i -> ", " + values.of(rest.get(i), isLeft, "t") + " AS v" + i, "")
        + " FROM "
        + (isLeft ? left : right).sql()
        + " AS t";
  }

  private static String each(List<Pair> pairs, IntFunction<String> sql, String separator) {
    return IntStream.range(0, pairs.size()).mapToObj(sql).collect(Collectors.joining(separator));
  }

  private Comparison asMultisets() {
    String names = each(others, i -> "v" + i, ", ");
    String surplus =
        engine.keep(
            "SELECT SUM(side) AS surplus, %s FROM (%s UNION ALL %s) AS u GROUP BY %s HAVING SUM(side) <> 0"
                .formatted(names, values(true, others), values(false, others), names));
    List<Long> counts =
        numbers(
            "SELECT SUM(GREATEST(surplus, 0)), SUM(GREATEST(-surplus, 0)), (SELECT COUNT(*) FROM %s AS a), (SELECT COUNT(*) FROM %s AS b) FROM %s AS d"
                .formatted(left.sql(), right.sql(), surplus));
    List<Example> examples = new ArrayList<>();
    for (Kind kind : List.of(Kind.ONLY_LEFT, Kind.ONLY_RIGHT)) {
      String condition = kind == Kind.ONLY_LEFT ? "surplus > 0" : "surplus < 0";
      for (List<QueryValue> row :
          first(counts.get(KINDS.indexOf(kind)), names, surplus, condition, names)) {
        examples.add(new Example(kind, described(others, row), "", "", ""));
      }
    }
    return result(
        counts.get(2),
        counts.get(3),
        List.of(counts.get(0), counts.get(1), 0L),
        Collections.nCopies(others.size(), 0L),
        examples);
  }

  private Comparison byKey() {
    long leftRows = requireKey(true);
    long rightRows = requireKey(false);
    IntFunction<String> differs = i -> "(l.v" + i + " IS DISTINCT FROM r.v" + i + ")";
    String differences =
        engine.keep(
            "SELECT COALESCE(l.side, 0) + COALESCE(r.side, 0) AS side"
                + each(key, i -> ", COALESCE(l.k%1$s, r.k%1$s) AS k%1$s".formatted(i), "")
                + each(
                    others,
                    i ->
                        ", %s AS d%2$s, l.v%2$s AS l%2$s, r.v%2$s AS r%2$s"
                            .formatted(differs.apply(i), i),
                    "")
                + " FROM (%s) AS l FULL JOIN (%s) AS r ON "
                    .formatted(values(true, others), values(false, others))
                + each(key, i -> "l.k%1$s = r.k%1$s".formatted(i), " AND ")
                + " WHERE l.side IS NULL OR r.side IS NULL"
                + each(others, i -> " OR " + differs.apply(i), ""));
    List<String> conditions = List.of("side = 1", "side = -1", "side = 0");
    List<Long> counts =
        numbers(
            "SELECT "
                + conditions.stream()
                    .map(condition -> "COUNTIF(" + condition + ")")
                    .collect(Collectors.joining(", "))
                + each(others, i -> ", COUNTIF(side = 0 AND d" + i + ")", "")
                + " FROM "
                + differences
                + " AS d");
    String keys = each(key, i -> "k" + i, ", ");
    String changes = each(others, i -> ", d%1$s, l%1$s, r%1$s".formatted(i), "");
    List<Example> examples = new ArrayList<>();
    for (Kind kind : KINDS) {
      String selected = kind == Kind.CHANGED ? keys + changes : keys;
      for (List<QueryValue> row :
          first(
              counts.get(KINDS.indexOf(kind)),
              selected,
              differences,
              conditions.get(KINDS.indexOf(kind)),
              keys)) {
        examples.addAll(
            kind == Kind.CHANGED
                ? changesOf(row)
                : List.of(new Example(kind, described(key, row), "", "", "")));
      }
    }
    return result(
        leftRows, rightRows, counts.subList(0, 3), counts.subList(3, counts.size()), examples);
  }

  private List<Example> changesOf(List<QueryValue> row) {
    List<Example> changes = new ArrayList<>();
    for (int i = 0; i < others.size(); i++) {
      int at = key.size() + 3 * i;
      Pair column = others.get(i);
      if (row.get(at).equals(new QueryValue.Bool(true))) {
        changes.add(
            new Example(
                Kind.CHANGED,
                described(key, row),
                column.left().name(),
                shown(column, row.get(at + 1)),
                shown(column, row.get(at + 2))));
      }
    }
    return changes;
  }

  /** Returns a side's number of rows, unless its key is NULL or repeats, and so pairs no rows. */
  private long requireKey(boolean isLeft) {
    String keys = each(key, i -> "k" + i, ", ");
    String groups =
        "(SELECT COUNT(*) AS n, %s FROM (%s) AS s GROUP BY %s)"
            .formatted(keys, values(isLeft, List.of()), keys);
    String unusable = "n > 1" + each(key, i -> " OR k" + i + " IS NULL", "");
    List<Long> counts =
        numbers("SELECT SUM(n), COUNTIF(" + unusable + ") FROM " + groups + " AS g");
    if (counts.get(1) > 0) {
      List<QueryValue> row =
          engine
              .rows(
                  "SELECT %s FROM %s AS g WHERE %s ORDER BY %1$s LIMIT 1"
                      .formatted(keys, groups, unusable))
              .get(0);
      throw ZferryException.data(
          "In %s, the key %s %s, so rows cannot be paired by it. Add a column to %s, or leave it out to compare whole rows.",
          (isLeft ? left : right).name(),
          described(key, row),
          row.contains(QueryValue.NULL) ? "is NULL" : "repeats",
          option("key"));
    }
    return counts.get(0);
  }

  private List<List<QueryValue>> first(
      long count, String selected, String relation, String condition, String order) {
    return count == 0 || request.examples == 0
        ? List.of()
        : engine.rows(
            "SELECT %s FROM %s AS d WHERE %s ORDER BY %s LIMIT %s"
                .formatted(selected, relation, condition, order, request.examples));
  }

  private List<Long> numbers(String sql) {
    return engine.rows(sql).get(0).stream()
        .map(
            value ->
                value instanceof QueryValue.Numeric number
                    ? new BigDecimal(number.digits()).longValueExact()
                    : 0)
        .toList();
  }

  private String described(List<Pair> pairs, List<QueryValue> row) {
    return each(
        pairs, i -> pairs.get(i).left().name() + "=" + shown(pairs.get(i), row.get(i)), ", ");
  }

  private String shown(Pair column, QueryValue value) {
    if (request.masked.stream()
        .anyMatch(name -> column.isNamed(name) || holds(column.left().type(), name))) {
      return HIDDEN;
    }
    return value.equals(QueryValue.NULL)
        ? "NULL"
        : StringUtils.abbreviate(QueryJson.of(value), MOST_CHARACTERS);
  }

  private static boolean holds(ColumnType type, String name) {
    return type.fields().stream()
        .anyMatch(
            member ->
                Converters.fold(member.name()).equals(Converters.fold(name))
                    || holds(member.type(), name));
  }

  /** {@code kinds} has the number of rows of each {@link Kind}. */
  private Comparison result(
      long leftRows,
      long rightRows,
      List<Long> kinds,
      List<Long> byColumn,
      List<Example> examples) {
    return new Comparison(
        Instant.now().toString(),
        new Comparison.Side(
            left.name(),
            leftRows,
            kinds.get(0),
            columns.onlyLeft().stream().map(ColumnPairs.Leaf::name).toList()),
        new Comparison.Side(
            right.name(),
            rightRows,
            kinds.get(1),
            columns.onlyRight().stream().map(ColumnPairs.Leaf::name).toList()),
        key.stream().map(pair -> pair.left().name()).toList(),
        kinds.get(2),
        IntStream.range(0, others.size())
            .mapToObj(i -> new Comparison.Column(others.get(i).left().name(), byColumn.get(i)))
            .toList(),
        examples);
  }
}
