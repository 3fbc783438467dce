package io.zferry.overrides;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import io.zferry.options.FieldPlus;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.RecordFormat;
import io.zferry.schema.ColumnType;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * The field in which each record states its own length.
 *
 * @param addend what to add to its value to get the length of the whole record
 * @param isRdw whether it is the first half of an RDW that the copybook describes
 */
public record LengthField(Field field, int addend, boolean isRdw) implements Serializable {
  /** The bytes of an RDW. */
  public static final int RDW = 4;

  /** The field that the options name, if any. Refuses options that contradict it. */
  public static Optional<LengthField> of(DatasetLayout layout, ReadOptions options) {
    Optional<FieldPlus> named = options.get(ReadOption.LENGTH_FIELD);
    Optional<Framing> framing =
        options.get(ReadOption.FRAMING).filter(kind -> kind != Framing.REJECTS);
    boolean fixed = options.get(ReadOption.RECFM).equals(Optional.of(RecordFormat.FIXED));
    if (named.isPresent() || options.has(ReadOption.KEEP_RDW)) {
      layout.requirePositions("A length in the record");
    }
    if (options.has(ReadOption.KEEP_RDW)) {
      if (fixed
          || named.isPresent()
          || !framing.map(Framing::hasDescriptors).orElse(true)
          || layout.length() <= RDW) {
        throw ZferryException.setup(
            "%s needs variable records that still have their descriptors, and a copybook with fields after the RDW.",
            ReadOption.KEEP_RDW);
      }
      Field length =
          new Field(
              new Name("RDW", "RDW", null),
              0,
              Short.BYTES,
              new Storage.Binary(0, false),
              ColumnType.INTEGER,
              "",
              null);
      return Optional.of(
          new LengthField(
              length, framing.equals(Optional.of(Framing.RDW_EXCLUSIVE)) ? RDW : 0, true));
    }
    if (named.isPresent() && (fixed || framing.orElse(Framing.NONE) != Framing.NONE)) {
      throw ZferryException.setup(
          "%s is for variable records with nothing between them. These have a length or framing of their own, so leave it out.",
          ReadOption.LENGTH_FIELD);
    }
    return named.map(name -> new LengthField(find(layout, name), name.addend(), false));
  }

  private static Field find(DatasetLayout layout, FieldPlus name) {
    OptionValue given = new OptionValue(ReadOption.LENGTH_FIELD, name.toString());
    List<ItemIndex> indexes = layout.layouts().map(ItemIndex::new).toList();
    Field field =
        indexes.stream()
            .filter(
                index ->
                    index.matches(name.field()).stream()
                        .anyMatch(place -> place.item.offset() >= 0))
            .findFirst()
            .orElse(indexes.get(0))
            .find(name.field(), given)
            .fixedField(given);
    if (!field.type().isExactNumber() || field.type().scale() != 0) {
      throw given.error(Conditions.describe(field) + ", and must be a whole number");
    }
    return field;
  }
}
