package io.zferry.inspect;

import io.zferry.error.Message;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;
import java.util.Locale;

/**
 * One line of an options file.
 *
 * @param sure whether the sample leaves no real doubt. Any other line is commented out
 * @param evidence why it is suggested. It quotes no value of a record
 */
public record Suggestion(ReadOption<?> option, String value, boolean sure, String evidence) {
  static Suggestion of(
      ReadOption<?> option, String value, boolean sure, String format, Object... arguments) {
    return new Suggestion(option, value, sure, Message.of(format, arguments).text());
  }

  /** Some options, and after them those of the suggestions that are sure. */
  public static ReadOptions added(ReadOptions options, List<Suggestion> suggestions) {
    return options.and(
        new ReadOptions(
            suggestions.stream()
                .filter(Suggestion::sure)
                .map(each -> new ReadOptions.Setting(each.option.name(), each.value))
                .toList()));
  }

  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
