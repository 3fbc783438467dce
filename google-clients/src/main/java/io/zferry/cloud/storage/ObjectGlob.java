package io.zferry.cloud.storage;

import io.zferry.error.ZferryException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern of gs:// URIs, with {@code *}, {@code **}, {@code ?} and {@code [a-z]}. */
record ObjectGlob(String pattern) {
  private static final Pattern WILDCARD = Pattern.compile("\\*\\*|[*?]|\\[[^\\]/]+]");

  /** What comes before the first wildcard, which is all of a plain name. */
  String prefix() {
    Matcher first = WILDCARD.matcher(pattern);
    return first.find() ? pattern.substring(0, first.start()) : pattern;
  }

  Predicate<String> matcher() {
    StringBuilder regex = new StringBuilder();
    int end = 0;
    for (Matcher wildcard = WILDCARD.matcher(pattern); wildcard.find(); end = wildcard.end()) {
      regex.append(Pattern.quote(pattern.substring(end, wildcard.start())));
      regex.append(
          switch (wildcard.group()) {
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default -> wildcard.group().replaceFirst("^\\[!", "[^");
          });
    }
    try {
      return Pattern.compile(regex + Pattern.quote(pattern.substring(end))).asMatchPredicate();
    } catch (PatternSyntaxException wrong) {
      throw ZferryException.setup(
          "%s is not a valid pattern: %s.", pattern, wrong.getDescription());
    }
  }
}
