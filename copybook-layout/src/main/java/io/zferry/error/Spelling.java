package io.zferry.error;

import java.util.Locale;

/** How one kind of user writes an option. */
@FunctionalInterface
public interface Spelling {
  /** {@code --max-rejects 10}. */
  Spelling FLAG = option -> "--" + option.name() + value(" ", option);

  /** {@code MAX-REJECTS=10}. */
  Spelling JCL = option -> option.name().toUpperCase(Locale.ROOT) + value("=", option);

  /** {@code max_rejects=10}. */
  Spelling TEMPLATE = option -> option.name().replace('-', '_') + value("=", option);

  String spell(OptionRef option);

  private static String value(String separator, OptionRef option) {
    return option.value() == null ? "" : separator + option.value();
  }
}
