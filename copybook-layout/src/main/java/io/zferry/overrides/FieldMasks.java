package io.zferry.overrides;

import io.zferry.error.ZferryException;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.options.FieldMask;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Marks the fields that are omitted or masked. */
final class FieldMasks {
  private FieldMasks() {}

  /**
   * Of two masks for one field, the inner item's holds, and then the later. Omitting beats both.
   */
  static void collect(ItemIndex index, ReadOptions options, Edits edits) {
    Map<LocatedItem, Mask> masks = new LinkedHashMap<>();
    for (FieldMask given : options.all(ReadOption.MASK)) {
      masks.put(
          index.find(given.name(), new OptionValue(ReadOption.MASK, given.toString())),
          given.mask());
    }
    masks.forEach(
        (place, mask) ->
            edits.add(place.item, item -> Items.mapAll(item, inner -> masked(inner, mask))));
    for (String name : options.all(ReadOption.OMIT)) {
      edits.add(
          index.find(name, new OptionValue(ReadOption.OMIT, name)).item,
          item -> Items.mapAll(item, FieldMasks::omitted));
    }
  }

  private static Item masked(Item item, Mask mask) {
    return item instanceof Field field && field.mask() == Mask.NONE
        ? field.withMask(field.name().column() == null ? Mask.OMIT : mask)
        : item;
  }

  private static Item omitted(Item item) {
    return Items.withColumn(item instanceof Field field ? field.withMask(Mask.OMIT) : item, null);
  }

  /** A group that is read as one field must not show what its members hide. */
  static Field inherited(Item group, Field whole) {
    List<Field> hidden = group.privateFields().toList();
    if (hidden.isEmpty() || Items.element(group) instanceof Field) {
      return whole;
    }
    Mask mask = hidden.get(hidden.size() - 1).mask();
    boolean isText =
        whole.storage() instanceof Storage.Varying
            && hidden.get(hidden.size() - 1).end() == whole.end();
    return mask == Mask.REDACT || isText && mask.replaces()
        ? whole.withMask(mask)
        : (Field) omitted(whole);
  }

  /**
   * A mask in an overlay that no rule picks would hide nothing, while its bytes show in another.
   */
  static void checkPicked(Layout data) {
    for (Item item : data.walk().toList()) {
      if (item instanceof Overlays set && !set.rules().isEmpty()) {
        IntStream.range(0, set.items().size())
            .filter(overlay -> set.rules().stream().noneMatch(rule -> rule.choice() == overlay))
            .mapToObj(set.items()::get)
            .flatMap(Item::privateFields)
            .filter(field -> field.mask() != Mask.OMIT)
            .findFirst()
            .ifPresent(
                field -> {
                  throw ZferryException.setup(
                      "%s is in an overlay that no %s rule picks, so %s would hide nothing. Mask the fields of the overlays that are read.",
                      field.name().path(), ReadOption.WHEN, ReadOption.MASK);
                });
      }
    }
  }

  /** A mask overwrites whole bytes, so it would destroy the bits of a neighbour that is read. */
  static void checkSharedBytes(Layout data) {
    List<Field> fields =
        data.walk()
            .filter(Field.class::isInstance)
            .map(Field.class::cast)
            .filter(field -> field.mask() != Mask.NONE || field.name().column() != null)
            .toList();
    for (int i = 1; i < fields.size(); i++) {
      Field one = fields.get(i - 1);
      Field next = fields.get(i);

      if ((one.mask() == Mask.NONE) != (next.mask() == Mask.NONE)
          && one.end() == next.offset() + 1
          && (one.storage() instanceof Storage.Bits || next.storage() instanceof Storage.Bits)) {
        throw ZferryException.setup(
            "%s and %s share a byte, and only whole bytes can be hidden. Omit or mask both, or neither.",
            one.name().path(), next.name().path());
      }
    }
  }
}
