package io.zferry.database.jdbc;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Matches a name with those of a database, whose letter case a user need not know. */
public final class Names {
  private Names() {}

  /** The one of this name, or else the only one whose name differs in letter case alone. */
  public static <T> Optional<T> find(List<T> all, Function<T, String> naming, String name) {
    List<T> alike = all.stream().filter(each -> naming.apply(each).equalsIgnoreCase(name)).toList();
    return alike.stream()
        .filter(each -> alike.size() == 1 || naming.apply(each).equals(name))
        .findFirst();
  }
}
