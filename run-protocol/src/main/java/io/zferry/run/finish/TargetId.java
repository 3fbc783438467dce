package io.zferry.run.finish;

import java.io.Serializable;
import java.util.Locale;

/**
 * Tells apart targets whose files would have the same names, such as the tables of one name in two
 * DuckDB files. It is stored in stats files and failure notes.
 *
 * @param place the warehouse, or empty where the stem alone names the target
 * @param name the table, or empty likewise
 */
public record TargetId(Kind kind, String place, String name) implements Serializable {
  public static final TargetId FOLDER = new TargetId(Kind.FOLDER, "", "");
  public static final TargetId DATASET = new TargetId(Kind.DATASET, "", "");

  /** What holds the rows. */
  public enum Kind {
    TABLE,
    FOLDER,
    DATASET
  }

  public static TargetId table(String warehouse, String name) {
    return new TargetId(Kind.TABLE, warehouse, name);
  }

  /** What is added to a stem that another target's files have taken. */
  String qualifier() {
    return Run.stem("", place.isEmpty() ? kind.name().toLowerCase(Locale.ROOT) : place);
  }
}
