package io.zferry.warehouse;

import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words DuckDB's failures. Its driver gives no error codes, so they are known by their text. */
final class DuckDbErrors {
  private static final Pattern WRAPPER =
      Pattern.compile("(?s)^.*Attempting to execute an unsuccessful or closed .*?\nError: ");
  private static final Pattern HOLDER = Pattern.compile("\\(PID \\d+\\)");
  private static final Pattern LOCKED =
      Pattern.compile("^IO Error: .*(Could not set lock|used by another process)");
  private static final Pattern FULL =
      Pattern.compile(
          "No space left on device|Disk quota exceeded|File too large|not enough space");
  private static final Pattern REFUSED_WRITE =
      Pattern.compile("^(Invalid Input|TransactionContext|Binder) Error: .* in read-only mode");

  private DuckDbErrors() {}

  static ZferryException worded(String file, SQLException failure) {
    String text = text(failure);
    if (LOCKED.matcher(text).find()) {
      Matcher holder = HOLDER.matcher(text);
      String who = holder.find() ? " " + holder.group() : "";
      String message = file + " is in use by another program" + who + ". Close it, and try again.";
      return new ZferryException(Kind.SERVICE, message, failure);
    }
    if (FULL.matcher(text).find()) {
      String message = "The disk has no room for " + file + ". Its tables are as they were.";
      return new ZferryException(Kind.SERVICE, message, failure);
    }
    if (text.contains("not a valid DuckDB database file")) {
      String message = file + " is not a DuckDB database. Name another file with --warehouse.";
      return new ZferryException(Kind.SETUP, message, failure);
    }
    Kind kind = text.startsWith("Out of Memory") ? Kind.SERVICE : Kind.SETUP;
    return new ZferryException(kind, file + ": " + text, failure);
  }

  static ZferryException withNoFile(String file, SQLException failure) {
    if (text(failure).startsWith("Catalog Error: Table") || isRefusedWrite(failure)) {
      return ZferryException.setup(
          "There is no warehouse " + file + ". Load a table first, or name one with --warehouse.");
    }
    return new ZferryException(Kind.SETUP, text(failure), failure);
  }

  static boolean isRefusedWrite(SQLException failure) {
    return REFUSED_WRITE.matcher(text(failure)).find();
  }

  private static String text(SQLException failure) {
    return WRAPPER.matcher(String.valueOf(failure.getMessage())).replaceFirst("").strip();
  }
}
