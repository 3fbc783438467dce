package io.zferry.bqsh.script;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A step's variables: its environment, the built-in dates, and what its script assigns. */
public final class Variables {
  private static final Map<String, String> DATES =
      Map.of(
          "DATE",
          "uuuuMMdd",
          "DATE12",
          "uuuuMMddHHmm",
          "DATE14",
          "uuuuMMddHHmmss",
          "DATE15",
          "uuuuMMdd_HHmmss",
          "TIME",
          "HHmm",
          "TIME6",
          "HHmmss");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*)=(.*)");

  // Single quotes that remain in a word were inside double quotes. They prevent expansion.
  private static final Pattern REFERENCE = Pattern.compile("'[^']*'|\\$(\\w+)|\\$\\{(\\w+)}");

  private final Map<String, String> values;

  public Variables(Map<String, String> environment, ZonedDateTime start) {
    values = new TreeMap<>(environment);
    DATES.forEach(
        (name, pattern) ->
            values.put(name, DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(start)));
    values.put("UNIXTIME", Long.toString(start.toEpochSecond()));
  }

  /** A variable's value, unless it is unset or empty. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name)).filter(value -> !value.isEmpty());
  }

  public Map<String, String> all() {
    return Collections.unmodifiableMap(values);
  }

  public void set(String name, String value) {
    values.put(name, value);
  }

  /** Performs the assignment if the word is one, and returns whether it was. */
  public boolean assign(String word) {
    Matcher assignment = ASSIGNMENT.matcher(word);
    boolean matches = assignment.matches();
    if (matches) {
      set(assignment.group(1), assignment.group(2));
    }
    return matches;
  }

  /** A variable that is used inside a longer word while it is unset. */
  public record Unset(int line, String name) {
    public String problem() {
      return "The variable "
          + name
          + " is not set, and is part of a longer word. Set it, or write "
          + name
          + "= if it is meant to be empty.";
    }
  }

  /**
   * The variables that would be unset inside a longer word if a script ran now. The rest of such a
   * word may name far more than was meant, such as a whole folder in place of one day's.
   */
  public List<Unset> unsetIn(List<Script.Line> script) {
    Set<String> known = new HashSet<>(values.keySet());
    known.add("ACTIVITYCOUNT");
    List<Unset> unset = new ArrayList<>();
    for (Script.Line line : script) {
      for (String word : line.words()) {
        REFERENCE
            .matcher(word)
            .results()
            .filter(found -> !found.group().equals(word))
            .map(Variables::name)
            .filter(name -> name != null && !known.contains(name))
            .forEach(name -> unset.add(new Unset(line.number(), name)));
      }
      Matcher assignment = ASSIGNMENT.matcher(line.words().get(0));
      if (assignment.matches()) {
        known.add(assignment.group(1));
      }
    }
    return unset.stream().distinct().toList();
  }

  private static @Nullable String name(MatchResult reference) {
    return reference.group(1) != null ? reference.group(1) : reference.group(2);
  }

  /** An unset variable is empty, an empty word disappears, and no value is split again. */
  public List<String> expand(List<String> words) {
    return words.stream().map(this::expand).filter(word -> !word.isEmpty()).toList();
  }

  private String expand(String word) {
    return REFERENCE
        .matcher(word)
        .replaceAll(
            found -> {
              String name = name(found);
              return Matcher.quoteReplacement(
                  name == null ? found.group() : values.getOrDefault(name, ""));
            });
  }
}
