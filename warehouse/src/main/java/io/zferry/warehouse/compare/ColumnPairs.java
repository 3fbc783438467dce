package io.zferry.warehouse.compare;

import static io.zferry.error.OptionRef.option;

import io.zferry.convert.Converters;
import io.zferry.error.ZferryException;
import io.zferry.run.table.SqlDialect;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The columns of two sides, paired by name. A struct counts as its members. Names are compared as
 * in an export, without regard to letter case and with - and _ alike.
 *
 * @param onlyLeft the columns that have no partner
 */
record ColumnPairs(List<Pair> pairs, List<Leaf> onlyLeft, List<Leaf> onlyRight) {
  /** A column that is no struct, and the names that lead to it. */
  record Leaf(List<String> path, ColumnType type) {
    String name() {
      return String.join(".", path);
    }

    String sql(SqlDialect dialect, String alias) {
      return alias + "." + path.stream().map(dialect::quoted).collect(Collectors.joining("."));
    }

    /**
     * Whether a name is this column's, with or without the structs around it, or such a struct's.
     */
    boolean isNamed(String given) {
      List<String> wanted = Stream.of(given.split("\\.")).map(Converters::fold).toList();
      return folded(this).equals(Converters.fold(given))
          || Collections.indexOfSubList(path.stream().map(Converters::fold).toList(), wanted) >= 0;
    }
  }

  /** One column on both sides. */
  record Pair(Leaf left, Leaf right) {
    boolean isNamed(String given) {
      return left.isNamed(given) || right.isNamed(given);
    }
  }

  /** Pairs whole paths first, and then last names, as where one side is flat. */
  static ColumnPairs of(List<ColumnSpec> left, List<ColumnSpec> right) {
    List<Leaf> lefts = leaves(left, List.of());
    List<Leaf> rights = leaves(right, List.of());
    List<Leaf> order = List.copyOf(lefts);
    List<Pair> pairs = new ArrayList<>();
    pair(lefts, rights, ColumnPairs::folded, pairs);
    pair(lefts, rights, leaf -> Converters.fold(leaf.path.get(leaf.path.size() - 1)), pairs);
    Map<Leaf, Pair> byLeft = pairs.stream().collect(Collectors.toMap(Pair::left, pair -> pair));
    return new ColumnPairs(
        order.stream().map(byLeft::get).filter(Objects::nonNull).toList(), lefts, rights);
  }

  private static String folded(Leaf leaf) {
    return Converters.fold(String.join("_", leaf.path));
  }

  /** Moves the leaves whose name is unique on both sides out of their lists. */
  private static void pair(
      List<Leaf> lefts, List<Leaf> rights, Function<Leaf, String> naming, List<Pair> pairs) {
    Map<String, List<Leaf>> others = rights.stream().collect(Collectors.groupingBy(naming));
    Set<Leaf> usedLeft = new HashSet<>();
    Set<Leaf> usedRight = new HashSet<>();
    lefts.stream()
        .collect(Collectors.groupingBy(naming))
        .forEach(
            (name, alike) -> {
              List<Leaf> partners = others.getOrDefault(name, List.of());
              if (alike.size() == 1 && partners.size() == 1) {
                pairs.add(new Pair(alike.get(0), partners.get(0)));
                usedLeft.addAll(alike);
                usedRight.addAll(partners);
              }
            });
    lefts.removeAll(usedLeft);
    rights.removeAll(usedRight);
  }

  private static List<Leaf> leaves(List<ColumnSpec> columns, List<String> above) {
    List<Leaf> leaves = new ArrayList<>();
    for (ColumnSpec column : columns) {
      List<String> path = Stream.concat(above.stream(), Stream.of(column.name())).toList();
      if (column.type().kind() == ColumnType.Kind.STRUCT) {
        leaves.addAll(leaves(column.type().fields(), path));
      } else {
        leaves.add(new Leaf(path, column.type()));
      }
    }
    return leaves;
  }

  /** The same without some columns. A name that is on neither side is an error. */
  ColumnPairs ignoring(List<String> names) {
    Predicate<Leaf> ignored = leaf -> names.stream().anyMatch(leaf::isNamed);
    for (String name : names) {
      if (pairs.stream().noneMatch(pair -> pair.isNamed(name))
          && Stream.concat(onlyLeft.stream(), onlyRight.stream())
              .noneMatch(leaf -> leaf.isNamed(name))) {
        throw ZferryException.setup("%s: neither side has such a column.", option("ignore", name));
      }
    }
    return new ColumnPairs(
        pairs.stream().filter(pair -> names.stream().noneMatch(pair::isNamed)).toList(),
        onlyLeft.stream().filter(ignored.negate()).toList(),
        onlyRight.stream().filter(ignored.negate()).toList());
  }

  /** The columns of a key. A struct stands for all its members. */
  List<Pair> key(List<String> names) {
    Set<Pair> key = new LinkedHashSet<>();
    for (String name : names) {
      List<Pair> exact =
          pairs.stream().filter(pair -> folded(pair.left).equals(Converters.fold(name))).toList();
      List<Pair> found =
          exact.isEmpty() ? pairs.stream().filter(pair -> pair.isNamed(name)).toList() : exact;
      if (found.isEmpty()) {
        throw ZferryException.setup(
            "%s: both sides must have this column, and it must not be ignored.",
            option("key", name));
      }
      key.addAll(found);
    }
    return List.copyOf(key);
  }
}
