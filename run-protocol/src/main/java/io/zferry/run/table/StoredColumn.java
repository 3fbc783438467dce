package io.zferry.run.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as a warehouse holds it.
 *
 * @param type the warehouse's name of the type, without the members of a struct or list
 * @param digits what it holds, if it is a number that the warehouse can widen
 */
public record StoredColumn(
    String name, String type, List<StoredColumn> members, @Nullable Digits digits) {
  public StoredColumn(String name, String type, List<StoredColumn> members) {
    this(name, type, members, null);
  }
}
