package io.zferry.frontend;

import io.zferry.error.NearNames;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The records that the user has chosen from a source. */
public final class RecordChoice {
  private static final int LISTED = 40;

  private final List<String> given;

  public RecordChoice(ReadOptions options) {
    given = options.all(ReadOption.RECORD);
  }

  public static boolean isSame(String one, String other) {
    return fold(one).equals(fold(other));
  }

  private static String fold(String name) {
    return name.toUpperCase(Locale.ROOT).replace('_', '-');
  }

  public boolean isStated() {
    return !given.isEmpty();
  }

  /** Whether a record is chosen. With no choice, each one is. */
  public boolean includes(String record) {
    return given.isEmpty() || given.stream().anyMatch(name -> isSame(name, record));
  }

  public boolean isMetBy(List<String> declared) {
    return unknown(declared).isEmpty();
  }

  private Optional<String> unknown(List<String> declared) {
    return given.stream()
        .filter(name -> declared.stream().noneMatch(record -> isSame(name, record)))
        .findFirst();
  }

  /** Refuses a name that the source lacks, and a whole program with no choice. */
  public void require(String source, List<String> declared, boolean isProgram) {
    Optional<String> unknown = unknown(declared);
    if (unknown.isPresent()) {
      List<String> near =
          NearNames.of(fold(unknown.get()), declared.stream().map(RecordChoice::fold).toList());
      throw ZferryException.setup(
          "%s: %s has no such record. It has %s",
          ReadOption.RECORD.with(unknown.get()), source, list(near.isEmpty() ? declared : near));
    } else if (isProgram && given.isEmpty()) {
      throw ZferryException.setup(
          "%s is a program. Choose the dataset's record with %s. It has %s",
          source, ReadOption.RECORD.with("NAME"), list(declared));
    }
  }

  private static String list(List<String> names) {
    String first = names.stream().limit(LISTED).collect(Collectors.joining(", "));
    return names.isEmpty()
        ? "none with a name"
        : first + (names.size() > LISTED ? " and " + (names.size() - LISTED) + " more" : "");
  }
}
