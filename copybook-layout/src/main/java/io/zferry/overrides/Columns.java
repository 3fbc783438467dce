package io.zferry.overrides;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Keeps the names of each struct's columns apart. */
final class Columns {
  private Columns() {}

  /** Renames the columns that unwrapping has brought together, as a front end would have. */
  static List<Item> distinct(List<Item> items, ColumnNames names) {
    List<Item> renamed = new ArrayList<>();
    for (Item item : items) {
      String column = Items.name(item).column();
      Item named = column == null ? item : Items.withColumn(item, names.claim(column));
      renamed.add(
          Items.withItems(
              named, distinct(item.items(), column == null ? names : new ColumnNames())));
    }
    return renamed;
  }

  /** A name that the user chose is never changed, so a clash is an error. */
  static void checkDistinct(Layout layout, Message cause) {
    checkDistinct(layout.schema().columns(), cause);
  }

  private static void checkDistinct(List<ColumnSpec> columns, Message cause) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (ColumnSpec column : columns) {
      if (!names.add(column.name())) {
        throw ZferryException.setup("%s gives two columns the name %s", cause, column.name());
      }
      checkDistinct(column.type().fields(), cause);
    }
  }
}
