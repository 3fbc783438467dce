package io.zferry.journal.collect;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What to collect.
 *
 * @param tables the tables to follow, or none for all of the library
 * @param leftOut tables not to follow, also where they have been so far
 * @param resnapshot tables whose changes so far are given up, or {@link #ALL}
 * @param allowsReceiverDeletion whether the journal may have DLTRCV(*YES)
 */
public record CollectionScope(
    String library,
    List<String> tables,
    List<String> leftOut,
    List<String> resnapshot,
    boolean allowsReceiverDeletion) {
  public static final String ALL = "*ALL";

  public CollectionScope(
      String library, List<String> tables, List<String> leftOut, List<String> resnapshot) {
    this(library, tables, leftOut, resnapshot, false);
  }

  public CollectionScope {
    library = library.strip().toUpperCase(Locale.ROOT);
    if (!library.matches("[\\p{L}$#@][\\p{L}0-9$#@_.]{0,9}")) {
      throw ZferryException.setup(
          "%s must be a library's system name, of at most ten characters. %s is not.",
          option("schema"), library);
    }
  }

  /** Whether a list has a table's SQL name or its system name, in any letter case. */
  static boolean names(List<String> typed, String name, String file) {
    return typed.stream()
        .map(String::strip)
        .anyMatch(each -> Stream.of(name, file, ALL).anyMatch(each::equalsIgnoreCase));
  }
}
