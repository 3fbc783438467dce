package io.zferry.zos.host;

import io.zferry.error.Failure;
import io.zferry.error.Message;
import io.zferry.error.OptionRef;
import io.zferry.error.Spelling;
import io.zferry.error.ZferryException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The step's printed report. It keeps the lines that contain no data, for Cloud Logging. */
public final class Spool {
  // A print line has 132 characters, and a longer one would be cut.
  private static final Pattern LINE = Pattern.compile(".{1,128}(?:\\s+|$)|.{128}");

  private final PrintStream out;
  private final Spelling spelling;
  private final List<String> publicLines = new ArrayList<>();

  /** A spool whose messages name options as control statements. */
  public Spool(PrintStream out) {
    this(out, Spool::asStatement);
  }

  public Spool(PrintStream out, Spelling spelling) {
    this.out = out;
    this.spelling = spelling;
  }

  private static String asStatement(OptionRef option) {
    // A step replaces a folder with the same statement as a table.
    return option.name().equals("replace") ? "MODE=REPLACE" : Spelling.JCL.spell(option);
  }

  public void print(Message message) {
    print(message.spelled(spelling));
  }

  public synchronized void print(String message) {
    publicLines.add(message);
    printPrivately(message);
  }

  /** Prints a line that may quote a record, and so is kept out of Cloud Logging. */
  public synchronized void printPrivately(String message) {
    String indent = "";
    for (Matcher line = LINE.matcher(message); line.find(); indent = "  ") {
      out.println(indent + line.group().stripTrailing());
    }
    out.flush();
  }

  /** Prints a failure, with the stack trace of a bug. Bad data and traces may quote a record. */
  public void print(Failure failure) {
    if (failure.kind() == ZferryException.Kind.DATA) {
      printPrivately(failure.spelled(spelling));
    } else {
      print(failure.text());
    }
    if (failure.trace() != null) {
      // Anyone who has an upload session's id can write to the object.
      printPrivately(failure.trace().replaceAll("upload_id=[^&\\s]+", "upload_id=..."));
    }
  }

  public synchronized List<String> publicLines() {
    return List.copyOf(publicLines);
  }
}
