package io.zferry.overrides;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.layout.Condition;
import io.zferry.layout.Endianness;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnType;
import java.util.List;
import java.util.function.Function;

/** The options that change how one field or group is read, or what its column is called. */
final class FieldOptions {
  private final ItemIndex index;
  private final ReadOptions options;
  private final Edits edits;

  FieldOptions(ItemIndex index, ReadOptions options, Edits edits) {
    this.index = index;
    this.options = options;
    this.edits = edits;
  }

  /**
   * Unpadded VARCHARs move other fields, so they are made before any other option looks at those.
   */
  static Layout withUnpaddedVarchars(Layout layout, ReadOptions options) {
    if (!options.has(ReadOption.UNPADDED)) {
      return layout;
    }
    if (options.all(ReadOption.VARCHAR).isEmpty()) {
      throw ZferryException.setup(
          "%s needs %s for each VARCHAR", ReadOption.UNPADDED, ReadOption.VARCHAR);
    }
    Edits edits = new Edits();
    new FieldOptions(new ItemIndex(layout), options, edits).varchars();
    return edits.apply(layout);
  }

  private void varchars() {
    options.all(ReadOption.VARCHAR).stream().distinct().forEach(this::varchar);
  }

  void collect() {
    if (!options.has(ReadOption.UNPADDED)) {
      varchars();
    }
    options.all(ReadOption.BYTES).forEach(this::bytes);
    for (ReadOption<Assignment> option : List.of(ReadOption.DATE, ReadOption.TIMESTAMP)) {
      options
          .all(option)
          .forEach(assignment -> temporal(OptionValue.of(option, assignment), assignment));
    }
    options.all(ReadOption.NULL_IF).forEach(this::nullIf);
    options.all(ReadOption.RENAME).forEach(this::rename);
    for (String name : options.all(ReadOption.FILLER)) {
      edits.add(
          index.find(name, new OptionValue(ReadOption.OMIT, name)).item,
          item -> Items.mapAll(item, inner -> Items.withColumn(inner, null)));
    }
    FieldMasks.collect(index, options, edits);
  }

  /**
   * Reads a field, a group or each occurrence of a table as the one field that {@code as} makes.
   */
  private void retype(String name, OptionValue given, Function<Item, Field> as) {
    Item named = index.find(name, given).item;
    if (named.items().stream().flatMap(LocatedItem::variableTables).findAny().isPresent()) {
      throw given.error(Items.name(named).path() + " holds a table whose length varies");
    }
    edits.add(
        named,
        item -> {
          Field field = FieldMasks.inherited(item, as.apply(Items.element(item)));
          if (item.walk().anyMatch(inner -> inner instanceof Field && inner.slides())
              && !field.slides()) {
            throw given.error("it cannot apply to a VARCHAR that is not padded");
          }
          return item instanceof Table ? Items.withItems(item, List.of(field)) : field;
        });
  }

  private void bytes(String name) {
    retype(
        name,
        new OptionValue(ReadOption.BYTES, name),
        item -> Items.whole(item, raw(item), ColumnType.BYTES));
  }

  /** Of a VARCHAR, only the bytes that its count states are data. */
  private static Storage raw(Item item) {
    return item instanceof Field field
            && field.storage() instanceof Storage.Varying varying
            && varying.width() == 1
        ? new Storage.Varying(new Storage.Raw(), varying.padded())
        : new Storage.Raw();
  }

  private void varchar(String name) {
    OptionValue given = new OptionValue(ReadOption.VARCHAR, name);
    retype(
        name,
        given,
        item -> {
          boolean padded = !options.has(ReadOption.UNPADDED);
          if (item instanceof Field field && field.storage() instanceof Storage.Varying varying) {
            return Items.withStorage(
                field,
                new Storage.Varying(varying.value(), padded && varying.padded()),
                field.type());
          }
          if (item.items().size() == 2
              && item.items().get(0) instanceof Field count
              && item.items().get(1) instanceof Field value
              && count.storage() instanceof Storage.Binary length
              && length.order() == Endianness.BIG
              && count.length() == 2
              && (value.storage() instanceof Storage.Text
                  || value.storage() instanceof Storage.Graphic)) {
            return new Field(
                Items.whole(item, value.storage(), value.type()).name(),
                count.offset(),
                value.end() - count.offset(),
                new Storage.Varying(value.storage(), padded),
                value.type(),
                "VARCHAR " + value.picture(),
                value.nullIf());
          }
          throw given.error(
              "a VARCHAR is a group of a big-endian S9(4) COMP length and then one text");
        });
  }

  private void temporal(OptionValue given, Assignment option) {
    retype(
        option.name(),
        given,
        item -> Temporals.field(item, option.value(), options.get(ReadOption.FIRST_YEAR), given));
  }

  private void nullIf(Assignment option) {
    OptionValue given = OptionValue.of(ReadOption.NULL_IF, option);
    LocatedItem target = index.find(option.name(), given);
    String[] parts = option.value().split(":", 2);
    Field indicator = Conditions.tested(index, parts[0], target, given);
    if (parts.length == 1 && !isSigned(indicator.storage())) {
      throw given.error(
          Conditions.describe(indicator)
              + ", which is never negative. Add the value that means NULL, after a colon");
    }
    Condition condition =
        parts.length == 1
            ? new Condition(indicator, new Condition.IsNegative())
            : Conditions.of(indicator, parts[1], given);
    edits.add(target.item, item -> Items.mapAll(item, inner -> nulled(inner, condition, given)));
  }

  private static boolean isSigned(Storage storage) {
    return (storage instanceof Storage.Binary binary && binary.signed())
        || (storage instanceof Storage.Packed packed && packed.signed())
        || (storage instanceof Storage.Zoned zoned && zoned.sign() != Storage.Sign.NONE)
        || storage instanceof Storage.Edited;
  }

  private static Item nulled(Item item, Condition condition, OptionValue given) {
    if (!(item instanceof Field field)) {
      return item;
    }
    if (field.nullIf() != null && !field.nullIf().equals(condition)) {
      throw given.error(
          Message.of("%s already has another %s", field.name().path(), ReadOption.NULL_IF));
    }
    return Items.moved(field, field.name(), field.offset(), condition);
  }

  private void rename(Assignment option) {
    OptionValue given = OptionValue.of(ReadOption.RENAME, option);
    if (option.value().isBlank()) {
      throw given.error(
          Message.of("the new name is missing. To leave a field out, use %s", ReadOption.OMIT));
    }
    String column = ColumnNames.sanitize(option.value().strip());
    edits.add(
        index.find(option.name(), given).item,
        item ->
            Items.isElementaryTable(item)
                ? Items.mapAll(item, inner -> Items.withColumn(inner, column))
                : Items.withColumn(item, column));
  }
}
