package io.zferry.run.table;

import io.zferry.error.ZferryException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Names one run. Whatever is asked twice under one key takes effect once. */
public record RunKey(String text) {
  private static final Pattern FORM = Pattern.compile("[a-z0-9]{1,64}");

  public RunKey {
    if (!FORM.matcher(text).matches()) {
      throw ZferryException.setup(
          "A run's key has 1 to 64 lower-case letters and digits. This one is \"" + text + "\".");
    }
  }

  public static RunKey random() {
    return new RunKey(UUID.randomUUID().toString().replace("-", ""));
  }

  /** Refuses two deliveries to one table, where the second would pass for a repeat of the first. */
  public static void requireDistinct(List<String> tables) {
    Set<String> seen = new HashSet<>();
    for (String table : tables) {
      if (!seen.add(table)) {
        throw ZferryException.setup("One run cannot load the table " + table + " twice.");
      }
    }
  }
}
