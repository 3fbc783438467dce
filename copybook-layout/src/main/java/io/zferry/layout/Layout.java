package io.zferry.layout;

import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.schema.ColumnPath;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.TableSchema;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One kind of record, which fills one table.
 *
 * @param name the record's or record type's name, fit for use in a table's name
 */
public record Layout(String name, List<Item> items) implements Serializable {
  /** The name of a record that has none. */
  public static final String NAMELESS = "RECORD";

  public Layout {
    items = List.copyOf(items);
  }

  /** The length of the longest record. */
  public int length() {
    return items.stream().mapToInt(Item::end).max().orElse(0);
  }

  public TableSchema schema() {
    return new TableSchema(Item.columnsOf(items));
  }

  /** Every item, in the order written. */
  public Stream<Item> walk() {
    return items.stream().flatMap(Item::walk);
  }

  /** The column that has this name, or else that of the one item which has it in the source. */
  public Optional<ColumnPath> column(String given) {
    List<ColumnSpec> columns = schema().columns();
    return ColumnPath.find(columns, given)
        .or(
            () -> {
              List<String> named =
                  walk()
                      .filter(item -> !(item instanceof Overlays) && item.length() > 0)
                      .map(Item::firstName)
                      .filter(own -> own.cobol().equalsIgnoreCase(given.strip()))
                      .map(Name::column)
                      .filter(Objects::nonNull)
                      .distinct()
                      .toList();
              if (named.size() > 1) {
                throw ZferryException.setup(
                    "Several fields are named %s. Give the column's name.", given);
              }
              return named.stream().findFirst().flatMap(column -> ColumnPath.find(columns, column));
            });
  }

  /**
   * Refuses a column whose mask has lost what an option needs of its values.
   *
   * @param allowed the mask that does no harm, such as a token in a key
   */
  public void requireUnmasked(ColumnSpec column, Mask allowed) {
    for (Field field : items.stream().flatMap(Item::privateFields).toList()) {
      if (field.mask() != allowed && field.columns().contains(column)) {
        throw ZferryException.setup(
            "rows cannot be matched by %s, because its mask is %s",
            field.name().path(), field.mask());
      }
    }
  }

  /** The same, for the value of an option. */
  public void requireUnmasked(ColumnSpec column, Mask allowed, OptionRef given) {
    try {
      requireUnmasked(column, allowed);
    } catch (ZferryException masked) {
      throw masked.reworded("%s: %s.", given, masked);
    }
  }
}
