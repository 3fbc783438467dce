package io.zferry.error;

import java.io.Serializable;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Formattable;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Text for a user, which knows where it names options. It may quote any file, so its factories
 * escape control characters.
 *
 * @param text the message, with its options spelled as command-line flags
 */
public record Message(String text, List<Hint> hints) implements Serializable {
  public static final Message EMPTY = plain("");

  public Message {
    hints = List.copyOf(hints);
    int end = 0;
    for (Hint hint : hints) {
      if (hint.start() < end || hint.end() < hint.start() || hint.end() > text.length()) {
        throw new IllegalArgumentException("a hint lies outside its message");
      }
      end = hint.end();
    }
  }

  /** Text that names no option. A percent sign in it has no special meaning. */
  public static Message plain(String text) {
    return new Message(ControlCharacters.ofLines(text), List.of());
  }

  /**
   * Formats as {@link String#format} does, in the root locale. The argument of a {@code %s} may
   * also be an {@link OptionName}, or a {@code Message}, {@link Failure} or {@link ZferryException}
   * whose hints are kept. Pass users' text as an argument, never as part of the format.
   */
  public static Message of(String format, @Nullable Object... arguments) {
    StringBuilder text = new StringBuilder();
    List<Hint> hints = new ArrayList<>();
    @Nullable Object[] converted = new Object[arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      Message part = asMessage(arguments[i]);
      converted[i] = part == null ? arguments[i] : part.appenderTo(text, hints);
    }
    new Formatter(text, Locale.ROOT).format(ControlCharacters.ofLines(format), converted);
    return new Message(text.toString(), hints);
  }

  private static @Nullable Message asMessage(@Nullable Object argument) {
    if (argument instanceof OptionName name) {
      OptionRef option = name instanceof OptionRef given ? given : OptionRef.option(name.name());

      String flag = Spelling.FLAG.spell(option);
      return new Message(flag, List.of(new Hint(option, 0, flag.length())));
    }
    if (argument instanceof ZferryException thrown) {
      return thrown.text();
    }
    if (argument instanceof Failure failure) {
      return failure.text();
    }
    if (argument instanceof Message message) {
      return message;
    }
    return argument == null || argument instanceof Number || argument instanceof TemporalAccessor
        ? null
        : plain(argument.toString());
  }

  private Formattable appenderTo(StringBuilder allText, List<Hint> allHints) {
    return (formatter, flags, width, precision) -> {
      hints.forEach(hint -> allHints.add(hint.movedBy(allText.length())));
      allText.append(text);
    };
  }

  /** This message and then another. It costs much less than a format, which counts for rejects. */
  public Message followedBy(Message more) {
    List<Hint> all = new ArrayList<>(hints);
    more.hints.forEach(hint -> all.add(hint.movedBy(text.length())));
    return new Message(text + more.text, all);
  }

  /** The parts, with a separator between them. */
  public static Message join(String separator, List<Message> parts) {
    return parts.stream()
        .reduce((left, right) -> left.followedBy(plain(separator)).followedBy(right))
        .orElse(EMPTY);
  }

  public boolean isEmpty() {
    return text.isEmpty();
  }

  /** The text, with each option written as its reader writes it. */
  public String spelled(Spelling spelling) {
    StringBuilder spelled = new StringBuilder();
    int from = 0;
    for (Hint hint : hints) {
      spelled.append(text, from, hint.start()).append(spelling.spell(hint.option()));
      from = hint.end();
    }
    return spelled.append(text, from, text.length()).toString();
  }

  @Override
  public String toString() {
    return text;
  }
}
