package io.zferry.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A failure whose message is complete, so that it is shown with no stack trace. The methods that
 * take a format pass it to {@link Message#of}.
 */
public class ZferryException extends RuntimeException {
  private static final long serialVersionUID = 2L;

  /** Who has to act. A JCL step's return code follows from it. */
  public enum Kind {
    /** The records are damaged, or do not match their layout or totals. */
    DATA,
    /** A copybook, option, file, table or permission is wrong or missing. */
    SETUP,
    /** A service or device failed, and the same run may succeed later. */
    SERVICE,
    /** zferry has a bug. The same run would fail again. */
    INTERNAL
  }

  private final Failure failure;

  public ZferryException(Kind kind, String message) {
    this(kind, message, null);
  }

  public ZferryException(Kind kind, String message, @Nullable Throwable cause) {
    this(kind, Message.plain(message), cause);
  }

  public ZferryException(Kind kind, Message message, @Nullable Throwable cause) {
    this(new Failure(kind, null, message.text(), message.hints(), null), cause);
  }

  public ZferryException(Failure failure, @Nullable Throwable cause) {
    super(failure.message(), cause);
    this.failure = failure;
  }

  public static ZferryException data(Message message) {
    return new ZferryException(Kind.DATA, message, null);
  }

  public static ZferryException data(String message) {
    return new ZferryException(Kind.DATA, message);
  }

  public static ZferryException data(String format, @Nullable Object... arguments) {
    return new ZferryException(Kind.DATA, Message.of(format, arguments), null);
  }

  public static ZferryException setup(String message) {
    return new ZferryException(Kind.SETUP, message);
  }

  public static ZferryException setup(String format, @Nullable Object... arguments) {
    return new ZferryException(Kind.SETUP, Message.of(format, arguments), null);
  }

  public static ZferryException service(String message) {
    return new ZferryException(Kind.SERVICE, message);
  }

  public static ZferryException service(String format, @Nullable Object... arguments) {
    return new ZferryException(Kind.SERVICE, Message.of(format, arguments), null);
  }

  /** Finds the failure inside the wrappers that runners and executors put around it. */
  public static Optional<ZferryException> within(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof ZferryException found) {
        return Optional.of(found);
      }
    }
    return Optional.empty();
  }

  /** A copy that has a code. */
  public ZferryException withCode(ErrorCode code) {
    return new ZferryException(
        new Failure(kind(), code, failure.message(), failure.hints(), failure.trace()), getCause());
  }

  /** A copy that has a cause. */
  public ZferryException causedBy(Throwable cause) {
    return new ZferryException(failure, cause);
  }

  /** The same kind and code with another message, which usually includes this exception. */
  public ZferryException reworded(String format, @Nullable Object... arguments) {
    return new ZferryException(failure.reworded(format, arguments), this);
  }

  /**
   * More people can read a job's log than its bucket, and a data error's message quotes a record.
   */
  public String forLog(String storedIn) {
    return kind() == Kind.DATA ? "The data was refused. " + storedIn + " says why." : getMessage();
  }

  public Kind kind() {
    return failure.kind();
  }

  public @Nullable ErrorCode code() {
    return failure.code();
  }

  public Message text() {
    return failure.text();
  }

  /** This exception as a value. A bug's has a stack trace. */
  public Failure failure() {
    return kind() == Kind.INTERNAL && failure.trace() == null
        ? new Failure(kind(), code(), failure.message(), failure.hints(), Failure.traceOf(this))
        : failure;
  }

  @Override
  public String getMessage() {
    return failure.message();
  }
}
