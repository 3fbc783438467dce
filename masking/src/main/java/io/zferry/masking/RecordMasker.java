package io.zferry.masking;

import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Rule;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Overwrites the private fields of records in place, for one thread. */
public final class RecordMasker {
  private final Walk walk;
  private final byte space;
  private final boolean blanks;
  private final int fixedLength;
  private final boolean ignoresSurplus;
  private final Kind[] tables;
  private final ToIntFunction<Walk> routes;
  private final @Nullable Kind header;
  private final @Nullable Kind trailer;
  private final List<FieldMasker> maskers = new ArrayList<>();
  private final List<Field> masked = new ArrayList<>();
  private byte[] original = new byte[0];

  /** Where in its file a record is. */
  public enum Role {
    HEADER,
    DATA,
    TRAILER
  }

  /** What a masker does. */
  public enum Work {
    /** Replaces the values that are read, and leaves the bytes that are not. */
    REPLACE,
    /** Also blanks omitted and redacted fields. */
    ALL,
    /** Also looks at every number, for {@link #isDoubtful}. */
    ALL_AND_JUDGE
  }

  /**
   * One layout.
   *
   * @param needed the carried keys and control figures, which lie at fixed offsets
   */
  private record Kind(Placement.Step steps, boolean blanksRest, List<Field> needed) {}

  /**
   * Makes a masker.
   *
   * @param fixed whether every record has room for the longest layout
   * @param done the fields whose values have been replaced already
   */
  public RecordMasker(
      DatasetLayout layout, ReadOptions options, boolean fixed, Work work, Masked done) {
    walk = new Walk(options.encoding());
    space = options.encoding().space()[0];
    blanks = work != Work.REPLACE;
    fixedLength = fixed ? layout.length() : -1;
    ignoresSurplus = options.has(ReadOption.IGNORE_SURPLUS);
    ToIntFunction<Field> actions =
        field -> {
          if (field.mask().blanks() || done.has(field)) {
            return field.mask().blanks() ? Walk.BLANK : Walk.KEEP;
          }
          masked.add(field);
          maskers.add(FieldMasker.of(field, () -> new Tokens(MaskKey.of(options))));
          return maskers.size() - 1;
        };
    Function<Layout, Kind> compile =
        each ->
            new Kind(
                Placement.of(each, actions, work == Work.ALL_AND_JUDGE),
                Placement.slidesPrivateFields(each),
                Masking.needed(layout, each));
    tables = layout.tables().stream().map(compile).toArray(Kind[]::new);
    header = Optional.ofNullable(layout.header().layout()).map(compile).orElse(null);
    trailer = Optional.ofNullable(layout.trailer().layout()).map(compile).orElse(null);
    routes = layout.routes().isEmpty() ? record -> 0 : ByteConditions.of(layout.routes());
  }

  /**
   * Masks a record.
   *
   * @return null, or why the record may still hold a private value. That quotes none of its bytes
   */
  public @Nullable Reason mask(Role role, byte[] data, int start, int length) {
    walk.begin(data, start, length);
    Kind kind;
    if (role == Role.DATA) {
      int table = routes.applyAsInt(walk);
      if (table == Rule.NONE) {
        return walk.isBlankFrom(start)
            ? null
            : Reason.of("no %s rule names its type.", ReadOption.WHEN);
      }
      kind = tables[table];
    } else {
      kind = role == Role.HEADER ? header : trailer;
    }
    if (kind == null) {
      // Nothing reads this record, and it may be data in a file that lacks its header or trailer.
      Arrays.fill(data, start, start + length, space);
      return null;
    }
    kind.steps.place(walk, start);
    int end = fixedLength < 0 ? walk.layoutEnd : start + fixedLength;
    if (!walk.stopped && !ignoresSurplus && !walk.isBlankFrom(end)) {
      return Reason.of(
          "the record has data past the end of its layout. If that is right, use %s.",
          ReadOption.IGNORE_SURPLUS);
    }
    if (walk.problem != null) {
      return walk.isBlankFrom(start) ? null : walk.problem;
    }
    if (blanks) {
      blank(kind);
    }
    return replace();
  }

  /**
   * Whether most numbers of the last record were invalid. Its fields are then probably not where
   * the layout says, and nor is the private one.
   */
  public boolean isDoubtful() {
    return walk.invalidNumbers >= 2 && 2 * walk.invalidNumbers > walk.numbers;
  }

  private void blank(Kind kind) {
    if (kind.blanksRest && !walk.stopped) {
      walk.note(Walk.BLANK, walk.layoutEnd, walk.end);
    }
    kind.needed.forEach(walk::find);
    int[] spots = walk.spots;
    int saved = 0;
    for (int spot = 0; spot < walk.spotsEnd; spot += 3) {
      int length = spots[spot] == Walk.BLANK ? 0 : spots[spot + 2] - spots[spot + 1];
      original =
          saved + length > original.length
              ? Arrays.copyOf(original, 2 * (saved + length))
              : original;
      System.arraycopy(walk.data, spots[spot + 1], original, saved, length);
      saved += length;
    }
    for (int spot = 0; spot < walk.spotsEnd; spot += 3) {
      if (spots[spot] == Walk.BLANK) {
        Arrays.fill(walk.data, spots[spot + 1], spots[spot + 2], space);
      }
    }
    for (int spot = 0, restored = 0; restored < saved; spot += 3) {
      int length = spots[spot] == Walk.BLANK ? 0 : spots[spot + 2] - spots[spot + 1];
      System.arraycopy(original, restored, walk.data, spots[spot + 1], length);
      restored += length;
    }
  }

  private @Nullable Reason replace() {
    int[] spots = walk.spots;
    for (int spot = 0; spot < walk.spotsEnd; spot += 3) {
      int action = spots[spot];
      if (action >= 0
          && !maskers
              .get(action)
              .mask(walk.data, spots[spot + 1], spots[spot + 2] - spots[spot + 1])) {
        Name name = masked.get(action).name();
        return Reason.of(
            "%s",
            Message.of(
                "%s cannot be masked: it is not valid text, or has letters for which there are no tokens. %s hides any value.",
                name.path(), ReadOption.MASK.with(name.cobol() + "=redact")));
      }
    }
    return null;
  }
}
