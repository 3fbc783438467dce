package io.zferry.options;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How many of a table's rows a run may delete.
 *
 * @param stated a count or a share of the rows. With none, a run may delete neither every row, nor
 *     over half of 100 rows or more
 */
public record DeleteLimit(@Nullable RejectLimit stated) implements Serializable {
  public static final DeleteLimit DEFAULT = new DeleteLimit(null);
  public static final DeleteLimit UNLIMITED = of("100%");

  private static final int SMALL_TABLE = 100;

  /** This limit if it is stated, and otherwise none. */
  public DeleteLimit ifStated() {
    return stated == null ? UNLIMITED : this;
  }

  /** Reads a count such as 25, or a percentage such as 0.5%. */
  public static DeleteLimit of(String text) {
    return new DeleteLimit(RejectLimit.of(text));
  }

  /** Refuses to delete too many of a table's rows. */
  public void require(String table, long deleted, long rows) {
    long allowed = stated != null ? stated.allowed(rows) : rows < SMALL_TABLE ? rows - 1 : rows / 2;
    if (deleted == 0 || deleted <= allowed) {
      return;
    }
    throw ZferryException.data(
        "This run would delete %,d of the %,d rows in table %s, which is more than %s. Nothing was published."
            + " Is the input complete? If it is, set %s.",
        deleted,
        rows,
        table,
        stated == null ? Message.plain("the default limit") : ReadOption.MAX_DELETES.with(stated),
        ReadOption.MAX_DELETES.with(deleted));
  }
}
