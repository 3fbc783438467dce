package io.zferry.layout;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an item is called in its source and in the table.
 *
 * @param cobol the name as written, or FILLER
 * @param path the names from the record down to the item, joined by points, for messages
 * @param column the column's name, or null where the item has no column of its own. The columns of
 *     such a group's members belong to its parent
 * @param comment what the source says above or beside the item, or nothing
 * @param conditions the names of its values
 */
public record Name(
    String cobol,
    String path,
    @Nullable String column,
    String comment,
    List<ConditionName> conditions)
    implements Serializable {
  public Name {
    conditions = List.copyOf(conditions);
  }

  public Name(String cobol, String path, @Nullable String column) {
    this(cobol, path, column, "", List.of());
  }

  public Name withColumn(@Nullable String other) {
    return new Name(cobol, path, other, comment, conditions);
  }

  /** A column's description: the name, the declaration and the comment. */
  String describe(String declaration) {
    return (cobol + " " + declaration).strip() + (comment.isEmpty() ? "" : ": " + comment);
  }
}
