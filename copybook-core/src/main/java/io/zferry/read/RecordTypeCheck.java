package io.zferry.read;

import io.zferry.error.Message;
import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.fit.RuleGuesser;
import io.zferry.fit.SampledRecord;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.options.ReadOption;
import io.zferry.schema.ColumnType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds overlays that are record types. Reading one type as another gives plausible nonsense. */
public final class RecordTypeCheck {
  static final int SAMPLE_BYTES = 1 << 20;
  static final int MOST_RECORDS = 3000;

  private RecordTypeCheck() {}

  /**
   * The first set with no rule that has two 01 groups, two groups of numbers, or a binary over
   * other storage.
   */
  public static Optional<Overlays> unruled(DatasetLayout layout) {
    return layout.tables().stream()
        .flatMap(Layout::walk)
        .filter(item -> item instanceof Overlays set && set.rules().isEmpty())
        .map(Overlays.class::cast)
        .filter(RecordTypeCheck::needsRules)
        .findFirst();
  }

  /** Whether a run stops at this set if it has no rules. */
  public static boolean needsRules(Overlays set) {
    return recordGroups(set) >= 2 || groupsOfNumbers(set) >= 2 || hasBinaryOverOther(set);
  }

  static List<Item> decoded(Overlays set) {
    return set.items().stream().filter(overlay -> !overlay.columns().isEmpty()).toList();
  }

  static Stream<Field> fields(Item item) {
    return item.walk().filter(Field.class::isInstance).map(Field.class::cast);
  }

  private static long recordGroups(Overlays set) {
    return set.wholeRecords()
        ? decoded(set).stream().filter(overlay -> !(overlay instanceof Field)).count()
        : 0;
  }

  private static long groupsOfNumbers(Overlays set) {
    return decoded(set).stream()
        .filter(overlay -> !(overlay instanceof Field))
        .filter(
            overlay ->
                fields(overlay)
                    .anyMatch(
                        field ->
                            field.name().column() != null
                                && (field.type().isExactNumber()
                                    || field.type().kind() == ColumnType.Kind.DOUBLE)))
        .count();
  }

  private static boolean hasBinaryOverOther(Overlays set) {
    List<Item> overlays = decoded(set);
    Map<String, Integer> sharers = new HashMap<>();
    for (Item overlay : overlays) {
      binaries(overlay)
          .map(RecordTypeCheck::shape)
          .distinct()
          .forEach(shape -> sharers.merge(shape, 1, Integer::sum));
    }
    int[] ends = overlays.stream().mapToInt(Item::end).sorted().toArray();
    for (Item overlay : overlays) {
      for (Field field : binaries(overlay).toList()) {
        long reaching = Arrays.stream(ends).filter(end -> end > field.offset()).count();
        if (reaching > sharers.getOrDefault(shape(field), 0)) {
          return true;
        }
      }
    }
    return false;
  }

  private static Stream<Field> binaries(Item overlay) {
    return fields(overlay)
        .filter(
            field -> field.name().column() != null && LayoutTraits.takesAnyBytes(field.storage()));
  }

  private static String shape(Field field) {
    return field.offset() + " " + field.length() + " " + field.storage().getClass().getSimpleName();
  }

  static ZferryException refusal(ReadPlan plan, Overlays set, List<SampledRecord> records) {
    String overlays =
        decoded(set).stream()
            .map(overlay -> overlay.firstName().cobol())
            .limit(12)
            .collect(Collectors.joining(", "));
    Layout layout = plan.layout().tables().get(0);
    List<String> rules =
        new RuleGuesser(layout, set, records, plan.options().encoding())
            .rules().stream().map(RuleGuesser.Guess::text).toList();
    return ZferryException.setup(
        "%s share their bytes and look like record types. Reading one type as another gives wrong numbers, so specify the type of each record%sAdd %s to get one table for each type, or use %s to decode every overlay in every record.%s",
        overlays,
        rules.isEmpty()
            ? Message.of(", with %s for each type.\n", ReadOption.WHEN.with("FIELD=VALUE:OVERLAY"))
            : Message.of(
                ". The first %d records suggest these rules; check them:\n  %s\n",
                records.size(),
                Message.join(
                    " \\\n  ",
                    rules.stream()
                        .map(
                            rule ->
                                Message.of("%s", ReadOption.WHEN.with(OptionRef.forShell(rule))))
                        .toList())),
        ReadOption.SPLIT_TABLES,
        ReadOption.ALL_OVERLAYS,
        set.wholeRecords()
            ? Message.of(
                " If the file has only one of them, choose it with %s.",
                ReadOption.RECORD.with("NAME"))
            : Message.EMPTY);
  }
}
