package io.zferry.database.source;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.Message;
import io.zferry.error.Reason;

/** A value that cannot be copied exactly. It costs its row, and need not stop the run. */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private final SourceColumn column;
  private final Reason reason;

  BadValue(SourceColumn column, Reason reason) {
    super(null, null, false, false);
    this.column = column;
    this.reason = reason;
  }

  /** A value that only the database's own spelling can keep. */
  static BadValue unsupported(SourceColumn column, String what) {
    return new BadValue(
        column,
        Reason.of(
            "Column %s holds %s. Keep it exactly with %s.",
            Message.plain(column.name()), Message.plain(what), option("as-text")));
  }

  static BadValue unreadable(SourceColumn column, String why) {
    return new BadValue(
        column,
        Reason.of(
            "Column %s holds a value that the driver cannot read: %s",
            Message.plain(column.name()), why));
  }

  public SourceColumn column() {
    return column;
  }

  public Reason reason() {
    return reason;
  }
}
