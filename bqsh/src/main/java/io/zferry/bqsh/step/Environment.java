package io.zferry.bqsh.step;

import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.script.Variables;
import io.zferry.error.ZferryException;
import io.zferry.options.Dialect;
import java.util.Map;

/** The connector's environment variables that affect the values in a table. */
public final class Environment {
  private static final String FEATURE = "BQSH_FEATURE_";

  /** The one value with which each feature is accepted. */
  private static final Map<String, String> FEATURES =
      Map.of(
          "TRIM_STRING_SUFFIX", "true",
          "EMPTY_STRING_AS_NULL", "true",
          "TERMINATE_STRINGS_ON_NULL", "true",
          "FAIL_ON_INVALID_DATA", "true",
          "EMPTY_VALUES_ARE_NULL", "true",
          "CONVERT_UNDERSCORE_IN_FIELDS_NAME", "true",
          "VARIABLE_LENGTH_ENABLED", "false",
          "CUSTOM_CHARSET", "");

  private Environment() {}

  public static Dialect dialect(Variables variables) {
    String name = variables.get("BQSH_DIALECT").orElse(Dialect.SUCCESSOR.toString());
    try {
      return Dialect.of(name);
    } catch (ZferryException wrong) {
      throw new UsageException(wrong.reworded("BQSH_DIALECT=%s: %s", name, wrong));
    }
  }

  /** Refuses feature settings that zferry does not implement. */
  public static void checkFeatures(Variables variables) {
    FEATURES.forEach(
        (feature, accepted) ->
            variables
                .get(FEATURE + feature)
                .filter(value -> !value.equalsIgnoreCase(accepted))
                .ifPresent(
                    value -> {
                      throw new UsageException(
                          FEATURE
                              + feature
                              + "="
                              + value
                              + " is refused: the only supported value is \""
                              + accepted
                              + "\".");
                    }));
  }

  public static boolean isOn(Variables variables, String feature) {
    return variables.get(FEATURE + feature).filter("true"::equalsIgnoreCase).isPresent();
  }
}
