package io.zferry.options;

import io.zferry.error.ZferryException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A {@code FIELD=VALUE,FIELD=VALUE:OVERLAY} rule, before its names are looked up.
 *
 * @param tests each field with its value, spaces and quotes included
 */
public record When(List<Test> tests, String overlay) {
  /** A value runs up to a comma that another name and = follow. In quotes it may hold those too. */
  private static final Pattern TEST =
      Pattern.compile(
          "\\G([^=]+)=(\\s*[xX]?'[^']*'\\s*|\\s*[xX]?\"[^\"]*\"\\s*|.*?)(?:,(?=[^=,]*\\p{L}[^=,]*=)|$)",
          Pattern.DOTALL);

  /** One field and the value that it must have. */
  public record Test(String field, String value) {}

  public static When of(String text) {
    int equals = text.indexOf('=');
    int colon = text.lastIndexOf(':');
    if (equals < 1 || colon < equals || colon == text.length() - 1) {
      throw ZferryException.setup("expected FIELD=VALUE:OVERLAY");
    }
    return new When(
        TEST.matcher(text.substring(0, colon))
            .results()
            .map(test -> new Test(test.group(1).strip(), test.group(2)))
            .toList(),
        text.substring(colon + 1).strip());
  }

  @Override
  public String toString() {
    return tests.stream()
            .map(test -> test.field + "=" + test.value)
            .collect(Collectors.joining(","))
        + ":"
        + overlay;
  }
}
