package io.zferry.run.job;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.files.OptionYaml;
import io.zferry.options.ReadOption;
import io.zferry.overrides.FieldPatterns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A night's datasets and their options, as a YAML file states them. The command line and the JCL
 * step each decide what the keys mean.
 *
 * @param name the file's name, for messages
 */
public record JobFile(String name, List<Option> defaults, List<Entry> datasets) {
  public static final int MOST_BYTES = 16 << 20;
  private static final int MOST_DATASETS = 10_000;
  private static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{([^}]*)(}?)");

  /** A key, in lower case and with hyphens, and its values. A list may be empty. */
  public record Option(String key, List<String> values, int line) {}

  /** A dataset, or tables of a database. */
  public record Entry(String name, int line, List<Option> options) {
    public boolean has(String key) {
      return options.stream().anyMatch(option -> option.key.equals(key));
    }
  }

  /** Reads a job file, and puts each of {@code values} in the place of its reference. */
  public static JobFile parse(String name, String text, Map<String, String> values)
      throws IOException {
    List<Option> defaults = new ArrayList<>();
    List<Entry> datasets = new ArrayList<>();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    OptionYaml.parse(
        name,
        text,
        (section, key) -> {
          switch (fold(key)) {
            case "defaults" -> defaults.addAll(options(section, values));
            case "datasets" ->
                section.eachKey(
                    (entry, given) -> {
                      String dataset = filled(given, values);
                      OptionYaml.expect(
                          names.add(dataset), "there is already a dataset " + dataset);
                      OptionYaml.expect(
                          names.size() <= MOST_DATASETS,
                          "a job has at most " + MOST_DATASETS + " datasets");
                      datasets.add(new Entry(dataset, entry.line(), options(entry, values)));
                    });
            default ->
                throw ZferryException.setup("expected defaults or datasets, and not \"%s\"", key);
          }
        });
    if (datasets.isEmpty()) {
      throw ZferryException.setup("%s has no datasets. List them under \"datasets:\".", name);
    }
    return new JobFile(name, List.copyOf(defaults), List.copyOf(datasets));
  }

  private static List<Option> options(OptionYaml map, Map<String, String> values)
      throws IOException {
    Map<String, Option> options = new LinkedHashMap<>();
    map.eachKey(
        (yaml, given) -> {
          String key = ReadOption.named(given).map(ReadOption::name).orElse(fold(given));
          OptionYaml.expect(!options.containsKey(key), key + " appears more than once");
          int line = yaml.line();
          List<String> found = new ArrayList<>();
          yaml.values(key, value -> found.add(filled(value, values)));
          options.put(key, new Option(key, List.copyOf(found), line));
        });
    return List.copyOf(options.values());
  }

  private static String fold(String key) {
    return key.strip().toLowerCase(Locale.ROOT).replace('_', '-').replaceFirst("^--", "");
  }

  /** A doubled dollar sign keeps the braces after it as text. */
  private static String filled(String text, Map<String, String> values) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            found -> {
              if (!found.group(1).isEmpty()) {
                return Matcher.quoteReplacement(found.group().substring(1));
              }
              OptionYaml.expect(!found.group(3).isEmpty(), found.group() + " has no closing brace");
              String value = values.getOrDefault(found.group(2), "");
              if (value.isBlank()) {
                throw ZferryException.setup(
                    "%s has no value. Give it one with %s.",
                    found.group(), option("set", found.group(2) + "=VALUE"));
              }
              return Matcher.quoteReplacement(value);
            });
  }

  /**
   * An entry's options over the defaults. A reading option that can be repeated adds its values to
   * those of the defaults, unless it is an empty list. Any other option replaces its default.
   */
  public List<Option> optionsOf(Entry entry) {
    Map<String, Option> merged = new LinkedHashMap<>();
    for (Option option : defaults) {
      // One pattern in the defaults is meant for many copybooks, and need not fit each.
      List<String> values =
          ReadOption.named(option.key)
              .map(
                  reading ->
                      option.values.stream()
                          .map(value -> FieldPatterns.optional(reading, value))
                          .toList())
              .orElse(option.values);
      merged.put(option.key, new Option(option.key, values, option.line));
    }
    for (Option own : entry.options) {
      merged.merge(
          own.key,
          own,
          (usual, given) ->
              adds(given)
                  ? new Option(
                      given.key,
                      Stream.concat(usual.values.stream(), given.values.stream()).toList(),
                      given.line)
                  : given);
    }
    return List.copyOf(merged.values());
  }

  private static boolean adds(Option option) {
    return !option.values.isEmpty()
        && ReadOption.named(option.key)
            .filter(
                reading ->
                    reading.arity() == ReadOption.Arity.REPEATED
                        && reading.scope() != ReadOption.Scope.TABLE)
            .isPresent();
  }

  /** The entries with these names, or all of them if none is named. */
  public List<Entry> only(List<String> names) {
    for (String wanted : names) {
      if (datasets.stream().noneMatch(entry -> entry.name.equalsIgnoreCase(wanted))) {
        throw ZferryException.setup("%s has no dataset %s.", name, wanted);
      }
    }
    return datasets.stream()
        .filter(entry -> names.isEmpty() || names.stream().anyMatch(entry.name::equalsIgnoreCase))
        .toList();
  }

  /** An error at a line of this file. */
  public ZferryException error(int line, Message problem) {
    return ZferryException.setup("%s, line %d: %s", name, line, problem);
  }
}
