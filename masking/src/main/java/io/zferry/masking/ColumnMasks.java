package io.zferry.masking;

import io.zferry.error.ZferryException;
import io.zferry.layout.Mask;
import io.zferry.options.FieldMask;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The masks of tables that have columns and no copybook. A rule names {@code COLUMN} or {@code
 * TABLE.COLUMN}, in any letter case, and may have a {@code *} in it.
 *
 * @param options only those of masks
 */
public record ColumnMasks(ReadOptions options) implements Serializable {
  public static final ColumnMasks NONE = new ColumnMasks(ReadOptions.DEFAULTS);

  /** The masks that a command's options ask for. The key is read now if one is a token. */
  public static ColumnMasks of(List<String> rules, @Nullable String key) {
    ReadOptions options =
        key == null ? ReadOptions.DEFAULTS : ReadOptions.DEFAULTS.with(ReadOption.MASK_KEY, key);
    for (String rule : rules) {
      options = options.with(ReadOption.MASK, rule);
    }
    boolean needsKey =
        options.all(ReadOption.MASK).stream().anyMatch(rule -> rule.mask() == Mask.TOKEN);
    return new ColumnMasks(
        needsKey
            ? options.with(ReadOption.MASK_FINGERPRINT, MaskKey.read(options).fingerprint())
            : options);
  }

  public boolean isEmpty() {
    return options.all(ReadOption.MASK).isEmpty();
  }

  /** A column's own name comes before any pattern, and a later rule before an earlier one. */
  public Mask of(String table, String column) {
    return options.all(ReadOption.MASK).stream()
        .filter(rule -> names(rule, table, column))
        .reduce(
            (earlier, later) ->
                later.name().contains("*") && !earlier.name().contains("*") ? earlier : later)
        .map(FieldMask::mask)
        .orElse(Mask.NONE);
  }

  /** Refuses a rule that names none of these columns, since it would hide nothing. */
  public void requireEachNamesAny(Map<String, List<String>> columnsByTable) {
    for (FieldMask rule : options.all(ReadOption.MASK)) {
      if (!rule.name().endsWith("?")
          && columnsByTable.entrySet().stream()
              .noneMatch(
                  table ->
                      table.getValue().stream()
                          .anyMatch(column -> names(rule, table.getKey(), column)))) {
        throw ZferryException.setup(
            "%s: no column matches %s.", ReadOption.MASK.with(rule), rule.name());
      }
    }
  }

  /** What is done to one table's columns. */
  public Masked done(String table, List<String> columns) {
    List<String> masked =
        columns.stream()
            .filter(column -> of(table, column) != Mask.NONE)
            .map(column -> column + "=" + of(table, column))
            .sorted()
            .toList();
    boolean hasTokens = masked.stream().anyMatch(entry -> entry.endsWith("=" + Mask.TOKEN));
    return new Masked(
        masked, hasTokens ? options.get(ReadOption.MASK_FINGERPRINT).orElseThrow() : "");
  }

  /** A maker of tokens, for one thread. */
  public Tokens tokens() {
    return new Tokens(MaskKey.of(options));
  }

  private static boolean names(FieldMask rule, String table, String column) {
    String pattern =
        Stream.of(fold(rule.name().replaceFirst("\\?$", "")).split("\\*", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining("[^.]*"));
    return fold(column).matches(pattern) || fold(table + "." + column).matches(pattern);
  }

  private static String fold(String name) {
    return name.strip().toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
