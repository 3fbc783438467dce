package io.zferry.warehouse;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.error.ZferryException.Kind;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Translates DuckDB's failures. Its driver throws only a plain SQLException, with no SQL state or
 * error code, so this class alone reads the driver's text.
 */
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
      String message = "The disk has no room for " + file + ". Its tables are unchanged.";
      return new ZferryException(Kind.SERVICE, message, failure);
    }
    if (text.contains("not a valid DuckDB database file")) {
      return ZferryException.setup(
              "%s is not a DuckDB database. Set %s to another file.", file, option("warehouse"))
          .causedBy(failure);
    }
    Kind kind = text.startsWith("Out of Memory") ? Kind.SERVICE : Kind.SETUP;
    return new ZferryException(kind, file + ": " + text, failure);
  }

  static ZferryException withNoFile(String file, SQLException failure) {
    if (text(failure).startsWith("Catalog Error: Table") || isRefusedWrite(failure)) {
      return ZferryException.setup(
          "There is no warehouse %s. Load a table first, or set %s to an existing file.",
          file, option("warehouse"));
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
