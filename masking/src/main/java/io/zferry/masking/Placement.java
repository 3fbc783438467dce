package io.zferry.masking;

import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Overlays;
import io.zferry.layout.Rule;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.options.ReadOption;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles layouts into steps that find their private fields in a record. Tables, VARCHARs and
 * overlays move fields exactly as they do in the decoder.
 */
final class Placement {
  private static final int NOTHING = Integer.MIN_VALUE / 2;

  private final ToIntFunction<Field> actions;
  private final Predicate<Field> judged;

  /** Past this offset, nothing can move a private field. */
  private final int privateEnd;

  /** A part of a layout. It returns the base of what follows it. */
  interface Step {
    int place(Walk walk, int base);
  }

  /** Fields that do not slide: where they end, and where the last that cannot be padded does. */
  private record Extent(int end, int requiredEnd) implements Step {
    @Override
    public int place(Walk walk, int base) {
      walk.layoutEnd = Math.max(walk.layoutEnd, base + end);
      if (base + requiredEnd > walk.end) {
        walk.stop(Reason.of("the record is shorter than its layout."));
      }
      return base;
    }
  }

  private Placement(Layout layout, ToIntFunction<Field> actions, Predicate<Field> judged) {
    this.actions = actions;
    this.judged = judged;
    privateEnd = privateEnd(layout);
  }

  /**
   * Compiles a layout.
   *
   * @param actions gives the action of {@link Walk} for a private field
   * @param judged the zoned and packed fields of which the walk counts those that hold no number
   */
  static Step of(Layout layout, ToIntFunction<Field> actions, Predicate<Field> judged) {
    List<Item> own = layout.items().stream().filter(item -> item.offset() >= 0).toList();
    return new Placement(layout, actions, judged).scope(own, 0, Integer.MAX_VALUE, true);
  }

  /**
   * Whether a private field can slide, so that the bytes after a record may hold an earlier one.
   */
  static boolean slidesPrivateFields(Layout layout) {
    int end = privateEnd(layout);
    return layout.walk().anyMatch(item -> item.slides() && item.offset() < end);
  }

  /** Whether each private field is at the same offset, and has the same action, in every record. */
  static boolean isSteady(Layout layout) {
    int end = privateEnd(layout);
    return !slidesPrivateFields(layout)
        && layout
            .walk()
            .noneMatch(
                item ->
                    item instanceof Overlays set && !set.rules().isEmpty() && item.offset() < end
                        || item instanceof Field field
                            && field.mask() != Mask.NONE
                            && field.nullIf() != null);
  }

  /** The first offset at which a record may have a private field. */
  static int privateStart(Layout layout) {
    int end = privateEnd(layout);
    return layout
        .walk()
        .filter(
            item ->
                item.offset() >= 0
                    && item.offset() < end
                    && (item.slides() || item instanceof Field && isPrivate(item)))
        .mapToInt(Item::offset)
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  static int privateEnd(Layout layout) {
    return layout
        .walk()
        .filter(item -> item instanceof Field || item instanceof Table)
        .filter(Placement::isPrivate)
        .mapToInt(Item::end)
        .max()
        .orElse(0);
  }

  private static boolean isPrivate(Item item) {
    return item.privateFields().findAny().isPresent();
  }

  /** {@code strict} is false in an overlay with no rule, which need not fit the record. */
  private Step scope(List<Item> items, int from, int to, boolean strict) {
    List<Step> list = new ArrayList<>();
    Extent extent = new Extent(from, NOTHING);
    for (Item item : items.stream().flatMap(Placement::ungrouped).toList()) {
      if (item instanceof Field field) {
        int end = field.slides() ? field.offset() + Short.BYTES : field.end();
        extent =
            new Extent(
                Math.max(extent.end, end), strict && isRequired(field) ? end : extent.requiredEnd);
        // An overlay with no rule need not hold numbers.
        if (strict && judged.test(field)) {
          list.add(judge(field));
        }
        field(field, list);
      } else if (item instanceof Table table) {
        extent =
            new Extent(
                Math.max(extent.end, varies(table) ? table.offset() : table.end()),
                extent.requiredEnd);
      }
      if (varies(item)) {
        list.add(extent);
        extent = new Extent(item.end(), NOTHING);
      }
      if (item instanceof Overlays set) {
        list.add(overlays(set, strict));
      } else if (item instanceof Table table) {
        list.add(sliding(table(table, strict), item, to));
      } else if (item instanceof Field field
          && field.storage() instanceof Storage.Varying varying
          && field.slides()) {
        list.add(sliding(varchar(field, varying.width()), item, to));
      }
    }
    if (list.isEmpty()) {
      return extent;
    }
    list.add(extent);
    Step[] steps = list.toArray(Step[]::new);
    return (walk, base) -> {
      int outer = walk.anchorsEnd;
      walk.anchor(from, to, base);
      int next = base;
      for (int step = 0; step < steps.length && !walk.stopped; step++) {
        next = steps[step].place(walk, next);
      }
      walk.anchorsEnd = outer;
      return next;
    };
  }

  private static Stream<Item> ungrouped(Item item) {
    return item instanceof Group
        ? item.items().stream().flatMap(Placement::ungrouped)
        : Stream.of(item);
  }

  private static boolean varies(Item item) {
    return item.slides()
        || !(item instanceof Overlays) && item.items().stream().anyMatch(Placement::varies);
  }

  /** Whether the decoder rejects a record that ends before this field does. */
  private static boolean isRequired(Field field) {
    return field.name().column() != null
        && field.nullIf() == null
        && field.mask() != Mask.REDACT
        && field.length() > 0
        && (field.type().isExactNumber() || field.storage() instanceof Storage.Floating);
  }

  private static Step sliding(Step step, Item item, int scopeEnd) {
    return !varies(item)
        ? step
        : (walk, base) -> {
          int next = step.place(walk, base);
          walk.anchor(item.end(), scopeEnd, next);
          return next;
        };
  }

  private void field(Field field, List<Step> steps) {
    Condition nullIf = field.name().column() == null ? null : field.nullIf();
    if (field.mask() == Mask.NONE && nullIf == null) {
      return;
    }
    Predicate<Walk> isNull = nullIf == null ? walk -> false : ByteConditions.of(nullIf);
    int action = field.mask() == Mask.NONE ? Walk.KEEP : actions.applyAsInt(field);
    int width = field.slides() ? ((Storage.Varying) field.storage()).width() : 0;
    steps.add(
        (walk, base) -> {
          int at = base + field.offset();
          // The test also keeps the indicator's bytes.
          int own = isNull.test(walk) ? Walk.BLANK : action;
          if (field.mask() != Mask.NONE) {
            int length =
                width == 0
                    ? field.length()
                    : Math.min(field.length(), Short.BYTES + stated(walk, at, width));
            walk.note(own, at, at + length);
            walk.earlierNumbers = walk.numbers;
            walk.earlierInvalidNumbers = walk.invalidNumbers;
          }
          return base;
        });
  }

  private static Step judge(Field field) {
    StoredDigits number = StoredDigits.of(field);
    return (walk, base) -> {
      if (base + field.end() <= walk.end) {
        StoredDigits.State state = number.read(walk.data, base + field.offset());
        walk.numbers += state == StoredDigits.State.EMPTY ? 0 : 1;
        walk.invalidNumbers += state == StoredDigits.State.INVALID ? 1 : 0;
      }
      return base;
    };
  }

  private static int stated(Walk walk, int at, int width) {
    return at + Short.BYTES > walk.end ? 0 : ByteBuffer.wrap(walk.data).getChar(at) * width;
  }

  /** What to say of a fault at an item, or null if it moves no private field. */
  private @Nullable Reason problem(Item item, Message why) {
    return item.offset() < privateEnd ? Reason.of("%s", why) : null;
  }

  private Step varchar(Field field, int width) {
    int room = field.length() - Short.BYTES;
    Reason problem = problem(field, Message.of("%s has no valid length.", field.name().path()));
    return (walk, base) -> {
      int at = base + field.offset();
      int stated = stated(walk, at, width);
      walk.note(Walk.KEEP, at, at + Short.BYTES);
      if (stated > room || at + Short.BYTES + stated > walk.end) {
        walk.stop(problem);
      }
      return base - room + stated;
    };
  }

  private Step table(Table table, boolean strict) {
    Step items = scope(table.items(), table.offset(), table.offset() + table.stride(), strict);
    Field counter = table.counter();
    ToIntFunction<Walk> counts =
        counter == null || table.fillsRecord() ? walk -> table.max() : counter(counter, table);
    return (walk, base) -> {
      int count =
          table.fillsRecord()
              ? table.countIn(walk.end - base - table.offset())
              : counts.applyAsInt(walk);
      // Where the occurrences hold nothing of interest, only the last one's end matters.
      int first = items instanceof Extent ? Math.max(0, count - 1) : 0;
      int next = base + first * table.stride();
      for (int done = first; done < count && !walk.stopped; done++) {
        next = items.place(walk, next) + table.stride();
      }
      return next - table.length();
    };
  }

  private ToIntFunction<Walk> counter(Field counter, Table table) {
    StoredDigits number = StoredDigits.of(counter);
    Reason problem =
        problem(
            table,
            Message.of(
                "%s is not a valid count for %s.", counter.name().path(), table.name().path()));
    boolean blankIsZero = counter.storage() instanceof Storage.Zoned zoned && zoned.blankWhenZero();
    return walk -> {
      int at = walk.find(counter);
      StoredDigits.State state =
          at + counter.length() > walk.end
              ? StoredDigits.State.INVALID
              : number.read(walk.data, at);
      int count =
          state == StoredDigits.State.VALUE
              ? (int) number.count(table.max())
              : state == StoredDigits.State.EMPTY && blankIsZero ? 0 : -1;
      if (count < 0) {
        walk.stop(problem);
      }
      return Math.max(0, count);
    };
  }

  private Step overlays(Overlays set, boolean strict) {
    boolean ruled = !set.rules().isEmpty();
    Step[] overlays =
        set.items().stream()
            .map(overlay -> overlay(set, overlay, strict && ruled))
            .toArray(Step[]::new);
    if (!ruled) {
      return (walk, base) -> {
        for (int overlay = 0; overlay < overlays.length && !walk.stopped; overlay++) {
          overlays[overlay].place(walk, base);
        }
        return base;
      };
    }
    ToIntFunction<Walk> rules = ByteConditions.of(set.rules());
    Reason problem = problem(set, Message.of("no %s rule names its type.", ReadOption.WHEN));
    return (walk, base) -> {
      int choice = rules.applyAsInt(walk);
      if (choice == Rule.NONE) {
        walk.stop(problem);
      } else {
        overlays[choice].place(walk, base);
      }
      return base;
    };
  }

  private Step overlay(Overlays set, Item overlay, boolean strict) {
    Step items = scope(List.of(overlay), set.offset(), set.end(), strict);
    boolean hides = isPrivate(overlay);
    return (walk, base) -> {
      int next = items.place(walk, base);
      if (hides && !walk.stopped) {
        // The room that a variable table leaves may hold earlier occurrences.
        walk.note(Walk.BLANK, next + overlay.end(), base + overlay.end());
      }
      // What follows a set does not move, so the walk goes on unless a private field is lost.
      if (walk.stopped && (walk.problem == null || !strict && !hides)) {
        walk.stopped = false;
        walk.problem = null;
        walk.layoutEnd = Math.max(walk.layoutEnd, base + overlay.end());
      }
      return base;
    };
  }
}
