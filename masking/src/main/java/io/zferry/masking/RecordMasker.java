package io.zferry.masking;

import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Rule;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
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
  private final boolean routed;
  private final PrivateSpan dataSpan;
  private final ToIntFunction<Walk> routes;
  private final @Nullable Kind header;
  private final @Nullable Kind trailer;
  private FieldMasker[] maskers = new FieldMasker[0];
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
    /** Also blanks omitted and redacted fields, at the least cost. */
    SHIP,
    /** Also blanks them, and takes any doubt about their place as a reason not to show a record. */
    SHOW
  }

  /**
   * One layout.
   *
   * @param recheck the same steps with every number judged, for a record in which one was invalid
   * @param needed the carried keys and control figures, which lie at fixed offsets
   */
  private record Kind(
      Placement.Step steps,
      Placement.@Nullable Step recheck,
      boolean blanksRest,
      List<Field> needed,
      @Nullable Steady steady) {}

  /**
   * The values to replace in a layout where none of them moves, so that no record is walked.
   *
   * @param spots as in {@link Walk}, from the start of a record
   * @param end the length of a record that has them all
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Steady(int[] spots, int end) {}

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
    dataSpan = PrivateSpan.of(layout);
    fixedLength = fixed ? layout.length() : -1;
    ignoresSurplus = options.has(ReadOption.IGNORE_SURPLUS);
    ToIntFunction<Field> actions =
        field -> {
          if (field.mask().blanks() || done.has(field)) {
            return field.mask().blanks() ? Walk.BLANK : Walk.KEEP;
          }
          if (!masked.contains(field)) {
            masked.add(field);
            maskers = Arrays.copyOf(maskers, masked.size());
            maskers[masked.size() - 1] =
                FieldMasker.of(field, () -> new Tokens(MaskKey.of(options)));
          }
          return masked.indexOf(field);
        };
    Function<Layout, Kind> compile =
        each -> compile(each, Masking.needed(layout, each), actions, work);
    tables = layout.tables().stream().map(compile).toArray(Kind[]::new);
    Function<Layout, Kind> control =
        each ->
            new Kind(
                Placement.of(each, actions, NumberProbe::isRead),
                null,
                false,
                work == Work.SHOW ? List.of() : Masking.needed(layout, each),
                null);
    header = Optional.ofNullable(layout.header().layout()).map(control).orElse(null);
    trailer = Optional.ofNullable(layout.trailer().layout()).map(control).orElse(null);
    routed = !layout.routes().isEmpty();
    routes = routed ? ByteConditions.of(layout.routes()) : record -> 0;
  }

  private Kind compile(Layout layout, List<Field> needed, ToIntFunction<Field> actions, Work work) {
    Predicate<Field> judged =
        switch (work) {
          case REPLACE -> field -> false;
          case SHIP -> NumberProbe.nearest(layout);
          case SHOW -> NumberProbe::isEvidence;
        };
    Placement.Step steps = Placement.of(layout, actions, judged);
    Steady steady = null;
    if (work == Work.REPLACE && Placement.isSteady(layout)) {
      walk.begin(new byte[layout.length()], 0, layout.length());
      steps.place(walk, 0);
      steady = new Steady(Arrays.copyOf(walk.spots, walk.spotsEnd), Placement.privateEnd(layout));
    }
    return new Kind(
        steps,
        work == Work.SHIP ? Placement.of(layout, actions, NumberProbe::isRead) : null,
        Placement.slidesPrivateFields(layout),
        needed.stream().filter(field -> field.mask() != Mask.REDACT).toList(),
        steady);
  }

  /**
   * Masks a record.
   *
   * @return null, or why the record may still hold a private value. That quotes none of its bytes
   */
  public @Nullable Reason mask(Role role, byte[] data, int start, int length) {
    Steady steady = tables[0].steady;
    return steady != null && !routed && role == Role.DATA && length >= steady.end
        ? replace(steady.spots, steady.spots.length, data, start)
        : walk(role, data, start, length);
  }

  private @Nullable Reason walk(Role role, byte[] data, int start, int length) {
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
      walk.keepSpots();
    } else {
      kind = role == Role.HEADER ? header : trailer;
    }
    if (kind == null) {
      // Nothing reads this record, and it may be data in a file that lacks its header or trailer.
      Arrays.fill(data, start, start + length, space);
      return null;
    }
    if (kind.steady != null && length >= kind.steady.end) {
      return replace(kind.steady.spots, kind.steady.spots.length, data, start);
    }
    kind.steps.place(walk, start);
    if (walk.invalidNumbers > 0 && kind.recheck != null) {
      walk.restart();
      kind.recheck.place(walk, start);
    }
    int end = fixedLength < 0 ? walk.layoutEnd : start + fixedLength;
    if (!walk.stopped && !ignoresSurplus && !walk.isBlankFrom(end)) {
      return Reason.of(
          "the record has data past the end of its layout. Is this the right copybook?");
    }
    if (role != Role.DATA) {
      if (walk.stopped || walk.invalidNumbers > 0) {
        return Reason.of(
            "it is not a valid %s. Is the file complete?",
            Message.plain(role.name().toLowerCase(Locale.ROOT)));
      }
      if (dataSpan.start() < dataSpan.end()) {
        walk.note(Walk.BLANK, start + dataSpan.start(), start + dataSpan.end());
      }
    }
    if (walk.problem != null) {
      return walk.isBlankFrom(start) ? null : walk.problem;
    }
    if (NumberProbe.isMisplaced(walk)) {
      return Reason.of(
          "so many of its numbers are invalid that its fields seem to be out of place.");
    }
    if (blanks) {
      // A header or trailer is decoded whole, and LOW-VALUES are valid in every storage.
      blank(kind, end, role == Role.DATA ? space : 0);
    }
    return replace(walk.spots, walk.spotsEnd, data, 0);
  }

  private void blank(Kind kind, int layoutEnd, byte filler) {
    if (!walk.stopped && (kind.blanksRest || ignoresSurplus)) {
      // Nothing reads these bytes, and they may be left from another record.
      walk.note(Walk.BLANK, kind.blanksRest ? walk.layoutEnd : layoutEnd, walk.end);
    }
    for (int field = 0; field < kind.needed.size(); field++) {
      walk.find(kind.needed.get(field));
    }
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
        Arrays.fill(walk.data, spots[spot + 1], spots[spot + 2], filler);
      }
    }
    for (int spot = 0, restored = 0; restored < saved; spot += 3) {
      int length = spots[spot] == Walk.BLANK ? 0 : spots[spot + 2] - spots[spot + 1];
      System.arraycopy(original, restored, walk.data, spots[spot + 1], length);
      restored += length;
    }
  }

  private @Nullable Reason replace(int[] spots, int spotsEnd, byte[] data, int base) {
    for (int spot = 0; spot < spotsEnd; spot += 3) {
      int action = spots[spot];
      if (action >= 0
          && !maskers[action].mask(
              data, base + spots[spot + 1], spots[spot + 2] - spots[spot + 1])) {
        return FieldMasker.refusal(masked.get(action).name());
      }
    }
    return null;
  }
}
