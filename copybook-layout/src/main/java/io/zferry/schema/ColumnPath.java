package io.zferry.schema;

import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A column that lies in no list, with the way to it.
 *
 * @param names those of the structs around it, and then its own
 * @param steps the index of each of those among its siblings
 */
public record ColumnPath(List<String> names, List<Integer> steps, ColumnSpec spec) {
  /** Every column but the members of lists, each struct before its members. */
  public static List<ColumnPath> all(List<ColumnSpec> columns) {
    List<ColumnPath> all = new ArrayList<>();
    collect(columns, List.of(), List.of(), all);
    return all;
  }

  private static void collect(
      List<ColumnSpec> columns, List<String> names, List<Integer> steps, List<ColumnPath> all) {
    for (int i = 0; i < columns.size(); i++) {
      ColumnSpec spec = columns.get(i);
      ColumnPath path =
          new ColumnPath(
              Stream.concat(names.stream(), Stream.of(spec.name())).toList(),
              Stream.concat(steps.stream(), Stream.of(i)).toList(),
              spec);
      all.add(path);
      if (spec.type().kind() == ColumnType.Kind.STRUCT) {
        collect(spec.type().fields(), path.names, path.steps, all);
      }
    }
  }

  /**
   * The column of a name, which may leave out the outer structs where that is not ambiguous. Letter
   * case does not matter, and - is the same as _.
   */
  public static Optional<ColumnPath> find(List<ColumnSpec> columns, String name) {
    List<String> wanted = fold(List.of(name.split("\\.", -1)));
    List<ColumnPath> found =
        all(columns).stream()
            .filter(path -> path.names.size() >= wanted.size())
            .filter(
                path ->
                    fold(path.names.subList(path.names.size() - wanted.size(), path.names.size()))
                        .equals(wanted))
            .sorted(Comparator.comparingInt(path -> path.names.size()))
            .toList();
    if (found.size() > 1 && found.get(0).names.size() > wanted.size()) {
      throw ZferryException.setup(
          "%s is ambiguous. Write %s or %s", name, found.get(0), found.get(1));
    }
    return found.stream().findFirst();
  }

  private static List<String> fold(List<String> names) {
    return names.stream()
        .map(name -> ColumnNames.sanitize(name.strip()).toUpperCase(Locale.ROOT))
        .toList();
  }

  /** This column if it is no struct, and else all that it holds, down to any list. */
  public List<ColumnPath> leaves() {
    List<ColumnPath> all = new ArrayList<>(List.of(this));
    if (spec.type().kind() == ColumnType.Kind.STRUCT) {
      collect(spec.type().fields(), names, steps, all);
    }
    return all.stream().filter(path -> path.spec.type().kind() != ColumnType.Kind.STRUCT).toList();
  }

  @Override
  public String toString() {
    return String.join(".", names);
  }
}
