package io.zferry.error;

import java.io.Serializable;
import java.util.stream.Stream;

/**
 * Why a record or row was rejected.
 *
 * @param message the whole explanation, which may quote the record
 * @param problem the explanation without anything from the record, so that it is the same for all
 *     rejects of one cause and is safe to show to people who may not see the data
 */
public record Reason(Message message, String problem) implements Serializable {
  private static final String OMITTED = "…";
  private static final Message FULL_STOP = Message.plain(".");

  /**
   * Formats as {@link Message#of} does, with {@code %s} only. Every argument counts as record data
   * unless it is an option, a {@link Message} or another reason.
   */
  public static Reason of(String format, Object... arguments) {
    Object[] whole =
        Stream.of(arguments)
            .map(part -> part instanceof Reason inner ? inner.message : part)
            .toArray();
    Object[] general = Stream.of(arguments).map(Reason::general).toArray();
    return new Reason(Message.of(format, whole), Message.of(format, general).text());
  }

  /** A reason that starts with a value, such as {@code X'F1' is not packed decimal.} */
  public static Reason ofValue(String value, Message problem) {
    return new Reason(Message.plain(value + " "), "the value ")
        .followedBy(problem)
        .followedBy(FULL_STOP);
  }

  private static Object general(Object argument) {
    if (argument instanceof Reason inner) {
      return inner.problem;
    }
    return argument instanceof Message || argument instanceof OptionName ? argument : OMITTED;
  }

  /** This reason, and then text that quotes nothing from the record. */
  public Reason followedBy(Message more) {
    return new Reason(message.followedBy(more), problem + more.text());
  }

  /** The same problem, with more details about this record after the message. */
  public Reason withDetails(String details) {
    return new Reason(message.followedBy(Message.plain(details)), problem);
  }

  /** The problem alone. */
  public Reason withoutData() {
    return message.text().equals(problem) ? this : new Reason(Message.plain(problem), problem);
  }

  public String text() {
    return message.text();
  }
}
