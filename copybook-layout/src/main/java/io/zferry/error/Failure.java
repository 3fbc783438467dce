package io.zferry.error;

import static java.util.Objects.requireNonNull;

import io.zferry.error.ZferryException.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Why a run failed, as a value that can pass between workers and be stored.
 *
 * @param message the complete message, with its options spelled as flags
 * @param hints where the message names options; null if it names none
 * @param trace a bug's stack trace. An exception's message in it may quote a record
 */
public record Failure(
    Kind kind,
    @Nullable ErrorCode code,
    String message,
    @Nullable List<Hint> hints,
    @Nullable String trace)
    implements Serializable {

  public Failure {
    requireNonNull(kind);
    if (kind == Kind.INTERNAL || code == ErrorCode.BUG) {
      kind = Kind.INTERNAL;
      code = ErrorCode.BUG;
    }
    hints = hints == null || hints.isEmpty() ? null : new Message(message, hints).hints();
  }

  public Failure(Kind kind, String message) {
    this(kind, null, message, null, null);
  }

  /** Classifies anything that was thrown. What nobody expected is a bug. */
  public static Failure of(Throwable thrown) {
    return of(thrown, Failure::inputOutput);
  }

  /** Classifies anything that was thrown, with the caller's own knowledge of I/O errors. */
  public static Failure of(Throwable thrown, Function<IOException, ZferryException> inputOutput) {
    List<Throwable> causes = causes(thrown);
    for (Throwable cause : causes) {
      if (cause instanceof ZferryException known) {
        return known.failure();
      }
    }
    Throwable root = causes.get(causes.size() - 1);
    if (root instanceof OutOfMemoryError) {
      String message = "Java ran out of memory (" + root.getMessage() + "). Give it more memory.";
      return new Failure(Kind.SETUP, ErrorCode.OUT_OF_MEMORY, message, null, null);
    }
    if (root instanceof InvalidPathException wrong) {
      return new Failure(
          Kind.SETUP,
          ControlCharacters.of(
              "\"" + wrong.getInput() + "\" cannot be a file's name: " + wrong.getReason() + "."));
    }
    // Libraries wrap whatever a callback throws in an IOException.
    for (Throwable cause : isProgrammingError(root) ? List.<Throwable>of() : causes) {
      if (cause instanceof IOException failed) {
        return inputOutput.apply(failed).failure();
      }
      if (cause instanceof InterruptedException || cause instanceof CancellationException) {
        return new Failure(Kind.SERVICE, "The run was interrupted before it finished.");
      }
      if (cause instanceof TimeoutException) {
        return new Failure(Kind.SERVICE, "An operation timed out: " + cause);
      }
    }
    String message =
        "zferry failed because of a bug ("
            + root.getClass().getName()
            + "). Running it again will not help. Please report the bug, with its stack trace.";
    return new Failure(Kind.INTERNAL, ErrorCode.BUG, message, null, traceOf(thrown));
  }

  private static List<Throwable> causes(Throwable thrown) {
    List<Throwable> causes = new ArrayList<>();
    for (Throwable cause = thrown;
        cause != null && !causes.contains(cause);
        cause = cause.getCause()) {
      causes.add(cause);
    }
    return causes;
  }

  private static boolean isProgrammingError(Throwable root) {
    return root instanceof NullPointerException
        || root instanceof IndexOutOfBoundsException
        || root instanceof ClassCastException
        || root instanceof Error;
  }

  private static ZferryException inputOutput(IOException failed) {
    if (failed instanceof NoSuchFileException) {
      return ZferryException.setup("There is no file or folder %s.", failed.getMessage());
    }
    if (failed instanceof AccessDeniedException) {
      return ZferryException.setup("Permission is denied for %s.", failed.getMessage());
    }
    Kind kind = failed instanceof FileNotFoundException ? Kind.SETUP : Kind.SERVICE;
    return new ZferryException(kind, "Reading or writing failed: " + failed, failed);
  }

  static String traceOf(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  /** Whether the same run may succeed later. A bug is never retried. */
  public boolean isRetryable() {
    return kind == Kind.SERVICE;
  }

  public Message text() {
    return new Message(message, hints == null ? List.of() : hints);
  }

  /** The message, with each option written as its reader writes it. */
  public String spelled(Spelling spelling) {
    return text().spelled(spelling);
  }

  /** The same kind, code and trace with another message, which usually includes this one. */
  public Failure reworded(String format, @Nullable Object... arguments) {
    Message text = Message.of(format, arguments);
    return new Failure(kind, code, text.text(), text.hints(), trace);
  }

  /** An exception for which {@link #of} returns this failure. */
  public ZferryException toException() {
    return new ZferryException(this, null);
  }
}
