package io.zferry.masking;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.layout.Table;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.overrides.LengthField;
import io.zferry.overrides.OtherViews;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a run's masks before it reads a record. */
public final class Masking {
  private Masking() {}

  /** Whether anything is omitted or masked. A run for which this is false never loads a masker. */
  public static boolean isAskedFor(ReadOptions options) {
    return Stream.of(ReadOption.OMIT, ReadOption.MASK, ReadOption.MASKED)
        .anyMatch(option -> !options.all(option).isEmpty());
  }

  public static Stream<Field> privateFields(DatasetLayout layout) {
    return layout
        .layouts()
        .flatMap(each -> each.items().stream())
        .filter(item -> item.offset() >= 0)
        .flatMap(Item::privateFields);
  }

  /** Whether any value is still to be replaced. */
  public static boolean replaces(DatasetLayout layout, Masked done) {
    return privateFields(layout).anyMatch(field -> field.mask().replaces() && !done.has(field));
  }

  /** The layout of records that are read, without the other views of its private fields. */
  public static DatasetLayout checked(DatasetLayout declared, ReadOptions options) {
    if (!isAskedFor(options)) {
      return declared;
    }
    DatasetLayout layout = OtherViews.leftOut(declared);
    privateFields(layout)
        .filter(field -> field.mask().replaces())
        .forEach(field -> check(field, layout.delimited()));
    if (options.has(ReadOption.KEEP_RDW)
        && privateFields(layout)
            .anyMatch(field -> field.mask().replaces() && field.offset() < LengthField.RDW)) {
      throw ZferryException.setup(
          "The RDW cannot be masked, because it is made anew from each record's length. Use %s for its fields.",
          ReadOption.OMIT);
    }
    List<Field> routed =
        Rule.conditionsOf(layout.routes()).flatMap(ByteConditions::fields).toList();
    for (Layout each : layout.layouts().toList()) {
      // A carried key may be masked, since its children then get the masked value.
      Stream<Field> needed =
          needed(layout, each).stream()
              .filter(field -> field.mask() == Mask.NONE || !layout.tables().contains(each));
      checkTested(
          each.items(),
          Stream.concat(layout.tables().contains(each) ? routed.stream() : Stream.empty(), needed)
              .toList(),
          List.of());
    }
    return layout;
  }

  /** Delimited text has more room than its column has characters. */
  private static void check(Field field, @Nullable DelimitedFormat format) {
    FieldMasker.check(field);
    int characters =
        format == null ? 0 : format.columns().get(format.indexOf(field.name().path())).characters();
    if (characters > 0) {
      FieldMasker.check(field.name(), field.picture(), field.mask(), characters, 0);
    }
  }

  /** Adds the fingerprint of the key, which is read now if a token is still to be made. */
  public static ReadOptions keyed(
      DatasetLayout layout, ReadOptions options, Supplier<MaskKey> key) {
    if (!isAskedFor(options)) {
      return options;
    }
    Masked done = Masked.onHost(options);
    ReadOptions keyed =
        privateFields(layout).anyMatch(field -> field.mask() == Mask.TOKEN && !done.has(field))
            ? options
                .without(ReadOption.MASK_FINGERPRINT)
                .with(ReadOption.MASK_FINGERPRINT, key.get().fingerprint())
            : options;
    done.requireReadableBy(Masked.by(layout, keyed));
    return keyed;
  }

  /** The carried keys or control figures in one of a dataset's layouts. */
  static List<Field> needed(DatasetLayout dataset, Layout layout) {
    Stream<Field> figures =
        dataset.checks().stream()
            .filter(
                check ->
                    layout.equals(
                        (check.inHeader() ? dataset.header() : dataset.trailer()).layout()))
            .map(DatasetLayout.Check::field);
    Stream<Field> keys =
        dataset.carries().stream()
            .filter(carry -> dataset.tables().get(carry.table()).equals(layout))
            .map(DatasetLayout.Carry::source);
    return Stream.concat(figures, keys).toList();
  }

  /** A masked value would give a wrong count or type. Each overlay with a rule is checked apart. */
  private static void checkTested(
      List<Item> items, List<Field> outerTested, List<Field> outerMasked) {
    List<Field> tested = new ArrayList<>(outerTested);
    List<Field> masked = new ArrayList<>(outerMasked);
    List<Item> apart = new ArrayList<>();
    for (Deque<Item> rest = new ArrayDeque<>(items); !rest.isEmpty(); ) {
      Item item = rest.pop();
      if (item instanceof Overlays set && !set.rules().isEmpty()) {
        Rule.conditionsOf(set.rules()).flatMap(ByteConditions::fields).forEach(tested::add);
        apart.addAll(set.items());
        continue;
      }
      rest.addAll(item.items());
      if (item instanceof Table table && table.counter() != null) {
        tested.add(table.counter());
      } else if (item instanceof Field field
          && field.name().column() != null
          && field.offset() >= 0) {
        Stream.ofNullable(field.nullIf()).flatMap(ByteConditions::fields).forEach(tested::add);
        if (field.mask() != Mask.NONE) {
          masked.add(field);
        }
      }
    }
    for (Field field : masked) {
      if (tested.stream()
          .anyMatch(other -> other.offset() < field.end() && field.offset() < other.end())) {
        throw ZferryException.setup(
            "%s cannot be masked, because its bytes are read as a count, a record type, a null indicator, a carried key or a control figure.",
            field.name().path());
      }
    }
    apart.forEach(overlay -> checkTested(List.of(overlay), tested, masked));
  }
}
