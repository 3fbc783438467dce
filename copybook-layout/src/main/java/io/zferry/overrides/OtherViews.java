package io.zferry.overrides;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Leaves out the fields that show an omitted or masked field's bytes through a REDEFINES. Overlays
 * with rules are no views of each other, since a record has only one of them.
 */
public final class OtherViews {
  private OtherViews() {}

  public static DatasetLayout leftOut(DatasetLayout layout) {
    if (layout
        .layouts()
        .flatMap(each -> each.items().stream())
        .flatMap(Item::privateFields)
        .findAny()
        .isEmpty()) {
      return layout;
    }
    DatasetLayout rest =
        layout.withLayouts(
            each ->
                new Layout(
                    each.name(),
                    each.items().stream()
                        .map(item -> Items.mapAll(item, OtherViews::leftOut))
                        .toList()));
    for (Layout table : rest.tables()) {
      if (table.schema().columns().isEmpty()) {
        throw ZferryException.setup(
            "%s has no columns left, because the other views of an omitted field are left out too. To read only one overlay, use %s.",
            table.name(), ReadOption.WHEN.with("FIELD=*:OVERLAY"));
      }
    }
    for (DatasetLayout.Check check : rest.checks()) {
      if (check instanceof DatasetLayout.TotalCheck total
          && !has(rest.tables().get(total.table()).schema().columns(), total.column())) {
        throw ZferryException.setup(
            "%s cannot sum %s, which shares its bytes with an omitted or masked field.",
            ReadOption.CONTROL_TOTAL, String.join(".", total.column()));
      }
    }
    return rest;
  }

  private static boolean has(List<ColumnSpec> columns, List<String> path) {
    return path.isEmpty()
        || columns.stream()
            .anyMatch(
                column ->
                    column.name().equals(path.get(0))
                        && has(column.type().fields(), path.subList(1, path.size())));
  }

  private static Item leftOut(Item item) {
    if (!(item instanceof Overlays set) || !set.rules().isEmpty()) {
      return item;
    }
    List<Item> overlays = new ArrayList<>();
    List<BitSet> hidden =
        set.items().stream()
            .map(overlay -> bytesOf(overlay, field -> field.mask() != Mask.NONE))
            .toList();
    List<BitSet> masked =
        set.items().stream().map(overlay -> bytesOf(overlay, OtherViews::isMasked)).toList();
    for (int own = 0; own < set.items().size(); own++) {
      Item overlay = set.items().get(own);
      BitSet othersHide = others(hidden, own);
      BitSet othersMask = others(masked, own);
      Edits edits = new Edits();
      cover(
          overlay,
          (field, bytes) -> {
            if (field.mask().replaces() && bytes.intersects(othersMask)) {
              throw ZferryException.setup(
                  "%s shares its bytes with another masked field. Mask only one of them: the other is then left out.",
                  field.name().path());
            }
            if (field.mask() == Mask.NONE && bytes.intersects(othersHide)) {
              edits.add(field, view -> Items.withColumn(view, null));
            }
          });
      overlays.add(edits.apply(new Layout("", List.of(overlay))).items().get(0));
    }
    return Items.withItems(set, overlays);
  }

  private static boolean isMasked(Field field) {
    return field.mask().replaces() || field.mask() == Mask.REDACT;
  }

  private static BitSet others(List<BitSet> all, int own) {
    BitSet union = new BitSet();
    IntStream.range(0, all.size())
        .filter(other -> other != own)
        .forEach(other -> union.or(all.get(other)));
    return union;
  }

  private static BitSet bytesOf(Item overlay, Predicate<Field> wanted) {
    BitSet union = new BitSet();
    if (overlay.privateFields().findAny().isPresent()) {
      cover(
          overlay,
          (field, bytes) -> {
            if (wanted.test(field)) {
              union.or(bytes);
            }
          });
    }
    return union;
  }

  /** Gives each field of an overlay, with every byte that it may occupy. */
  private static void cover(Item overlay, BiConsumer<Field, BitSet> each) {
    int steady = steadyEnd(overlay).orElse(overlay.end());
    cover(overlay, new int[] {0}, steady, each);
  }

  /** Where the first item that can slide may start, which is where the last steady one ends. */
  private static OptionalInt steadyEnd(Item item) {
    return item.slides()
        ? OptionalInt.of(item.offset())
        : item.items().stream().map(OtherViews::steadyEnd).flatMapToInt(OptionalInt::stream).min();
  }

  private static void cover(Item item, int[] shifts, int steady, BiConsumer<Field, BitSet> each) {
    if (item instanceof Field field) {
      BitSet bytes = new BitSet();
      int end = (field.storage() instanceof Storage.Label label ? label.source() : field).end();
      for (int shift : shifts) {
        bytes.set(Math.min(field.offset() + shift, steady), end + shift);
      }
      each.accept(field, bytes);
      return;
    }
    int[] inner =
        item instanceof Table table
            ? IntStream.of(shifts)
                .flatMap(
                    shift -> IntStream.range(0, table.max()).map(at -> shift + at * table.stride()))
                .toArray()
            : shifts;
    item.items().forEach(member -> cover(member, inner, steady, each));
  }
}
