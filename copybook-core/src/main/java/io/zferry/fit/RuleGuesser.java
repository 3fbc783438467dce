package io.zferry.fit;

import static java.util.Objects.requireNonNull;

import io.zferry.decode.FieldValue;
import io.zferry.layout.CodePage;
import io.zferry.layout.ConditionName;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Suggests --when rules: it finds the field whose values best tell which overlay a record fits. A
 * rule quotes a value, so a field that is private or looks personal is never chosen.
 */
public final class RuleGuesser {
  private static final int MOST_VALUES = 100;
  private static final int MOST_CANDIDATES = 40;
  private static final int LONGEST_FIELD = 10;
  private static final int LONGEST_CODE = 4;
  private static final int PERSONAL_RECORDS = 500;
  private static final double VALUE_BITS = 12;
  private static final double NAMED_BITS = 10;
  private static final Pattern TYPE_NAME = Pattern.compile("(?i)TYP|KIND|SEG|REC.*(ID|CODE|CD)");

  private final Layout layout;
  private final Overlays set;
  private final List<SampledRecord> records;
  private final CodePage page;
  private final OverlayFits fits;
  private final ItemNames names;

  /**
   * One rule.
   *
   * @param text the value of the option
   * @param records the positions in the sample of the records that have the value
   */
  public record Guess(String text, Field field, BitSet records, OverlayFits.Verdict verdict) {}

  public RuleGuesser(Layout layout, Overlays set, List<SampledRecord> records, CodePage page) {
    this.layout = layout;
    this.set = set;
    this.records = records;
    this.page = page;
    fits = new OverlayFits(layout, set, records, page);
    names = new ItemNames(layout);
  }

  public OverlayFits fits() {
    return fits;
  }

  /** The rules, or none where no field tells the types apart. */
  public List<Guess> rules() {
    Field best = null;
    Map<String, BitSet> bestValues = Map.of();
    double leastBits = Double.POSITIVE_INFINITY;
    for (Field field : candidates()) {
      Map<String, BitSet> byValue = byValue(field);
      // Each further value must earn its rule, and a telling name settles a close call.
      double bits =
          byValue.values().stream().mapToDouble(fits::leastBits).sum()
              + VALUE_BITS * byValue.size()
              + (!isShared(field) ? 1 : isNamedType(field) ? -1 : 0)
                  * (VALUE_BITS + 0.5 * records.size())
              - byValue.entrySet().stream()
                  .filter(
                      own -> fits.overlays().stream().anyMatch(o -> labels(field, own.getKey(), o)))
                  .mapToDouble(own -> VALUE_BITS + own.getValue().cardinality())
                  .sum();
      if (!byValue.isEmpty() && bits < leastBits) {
        best = field;
        bestValues = byValue;
        leastBits = bits;
      }
    }
    return best == null ? List.of() : assign(best, bestValues);
  }

  /**
   * Whether every type has the field. One type's own status may happen to tell it from the rest.
   */
  private boolean isShared(Field field) {
    return set.walk().noneMatch(item -> item == field)
        || fits.overlays().stream().allMatch(overlay -> twinIn(overlay, field).isPresent());
  }

  private static boolean isNamedType(Field field) {
    return TYPE_NAME.matcher(field.name().cobol()).find();
  }

  private List<Field> candidates() {
    FieldValues values =
        new FieldValues(layout, SampledRecord.spread(records, PERSONAL_RECORDS), page);
    BitSet hidden = new BitSet();
    Stream.concat(
            layout.items().stream().flatMap(Item::privateFields),
            values.fields().stream().filter(field -> PersonalData.of(field, values).isPresent()))
        .filter(field -> field.offset() >= 0)
        .forEach(field -> hidden.set(field.offset(), field.end()));
    // A table's later occurrences are not at their field's offset.
    layout
        .walk()
        .filter(
            item ->
                item instanceof Table
                    && item.offset() >= 0
                    && item.walk().noneMatch(inner -> inner == set))
        .forEach(table -> hidden.set(table.offset(), table.end()));
    Set<List<Integer>> places = new HashSet<>();
    return values.fields().stream()
        .filter(field -> field.length() <= LONGEST_FIELD)
        .filter(field -> hidden.get(field.offset(), field.end()).isEmpty())
        .filter(field -> field.type().isExactNumber() || field.storage() instanceof Storage.Text)
        .sorted(
            Comparator.comparing((Field field) -> !isNamedType(field))
                .thenComparingInt(Field::offset))
        .filter(field -> places.add(List.of(field.offset(), field.length())))
        .limit(MOST_CANDIDATES)
        .toList();
  }

  /** The records that have each value, or nothing if the values are no codes. */
  private Map<String, BitSet> byValue(Field field) {
    Map<ByteBuffer, BitSet> byBytes = new HashMap<>();
    for (int index = 0; index < records.size(); index++) {
      SampledRecord record = records.get(index);
      if (field.end() <= record.length()) {
        byBytes
            .computeIfAbsent(
                ByteBuffer.wrap(record.bytes(), field.offset(), field.length()),
                unseen -> new BitSet())
            .set(index);
      } else if (record.length() > set.offset()) {
        return Map.of();
      }
      if (byBytes.size() > MOST_VALUES) {
        return Map.of();
      }
    }
    Map<String, BitSet> byValue = new TreeMap<>();
    for (BitSet own : byBytes.values()) {
      String value =
          FieldValue.spell(field, records.get(own.nextSetBit(0)).bytes(), field.offset());
      byValue.computeIfAbsent(value, unseen -> new BitSet()).or(own);
    }
    // A longer value in a field of no telling name could be anything, a person's number too.
    boolean codes =
        isNamedType(field)
            || !field.name().conditions().isEmpty()
            || field.length() <= 2
            || byValue.keySet().stream().allMatch(value -> value.length() <= LONGEST_CODE);
    return codes ? byValue : Map.of();
  }

  /** The clearest values choose first. Where overlays are alike, the others take those left. */
  private List<Guess> assign(Field field, Map<String, BitSet> byValue) {
    Map<String, OverlayFits.Verdict> verdicts = new TreeMap<>();
    byValue.forEach(
        (value, own) ->
            verdicts.put(value, fits.choose(own, overlay -> hint(field, value, own, overlay))));
    Set<Item> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    Map<String, Guess> guesses = new TreeMap<>();
    for (Map.Entry<String, OverlayFits.Verdict> entry :
        verdicts.entrySet().stream()
            .sorted(Comparator.comparingDouble(each -> -each.getValue().lead()))
            .toList()) {
      String value = entry.getKey();
      BitSet own = requireNonNull(byValue.get(value));
      OverlayFits.Verdict verdict = entry.getValue();
      if (!verdict.sure() && taken.contains(verdict.overlay())) {
        OverlayFits.Verdict other =
            fits.choose(
                own,
                overlay -> hint(field, value, own, overlay) + (taken.contains(overlay) ? 0 : 2));
        verdict =
            new OverlayFits.Verdict(other.overlay(), 0, other.records(), other.fitting(), false);
      }
      taken.add(verdict.overlay());
      Field tested = twinIn(verdict.overlay(), field).orElse(field);
      String text = names.of(tested) + "=" + value + ":" + names.of(verdict.overlay());
      guesses.put(value, new Guess(text, tested, own, verdict));
    }
    return List.copyOf(guesses.values());
  }

  /** Each 01 level has a name of its own for the record type. */
  private static Optional<Field> twinIn(Item overlay, Field field) {
    return FieldValues.fields(overlay.walk())
        .filter(own -> own.offset() == field.offset() && own.length() == field.length())
        .filter(own -> own.storage().equals(field.storage()))
        .findFirst();
  }

  private double hint(Field field, String value, BitSet own, Item overlay) {
    boolean alone = own.cardinality() == 1;
    if (labels(field, value, overlay)
        || alone && own.get(0) && ItemNames.says(overlay, ItemNames.HEADER)
        || alone && own.get(records.size() - 1) && ItemNames.says(overlay, ItemNames.TRAILER)) {
      return NAMED_BITS;
    }
    String code = value.toUpperCase(Locale.ROOT);
    return ownWords(overlay)
            .anyMatch(
                word -> word.startsWith(code) || word.replaceFirst("^\\D*0*", "").equals(code))
        ? 1
        : 0;
  }

  /** Whether an 88 level gives this value to the overlay, by its place or by its name. */
  private boolean labels(Field field, String value, Item overlay) {
    Optional<Field> twin = twinIn(overlay, field);
    List<ConditionName> own = twin.map(inner -> inner.name().conditions()).orElse(List.of());
    return own.size() == 1 && has(own.get(0), value)
        || field.name().conditions().stream()
            .filter(condition -> has(condition, value))
            .flatMap(condition -> ItemNames.split(condition.name()).stream())
            .anyMatch(word -> ownWords(overlay).anyMatch(other -> areAlike(word, other)));
  }

  private static boolean areAlike(String one, String other) {
    return one.equals(other)
        || Math.min(one.length(), other.length()) >= 4
            && (one.startsWith(other) || other.startsWith(one));
  }

  private static boolean has(ConditionName condition, String value) {
    return condition.ranges().stream()
        .map(range -> range.from().text().strip())
        .anyMatch(text -> text.equals(value) || text.replaceFirst("^0+(?=\\d)", "").equals(value));
  }

  /** The words of an overlay's name that no other overlay's has. */
  private Stream<String> ownWords(Item overlay) {
    return ItemNames.split(overlay.firstName().cobol()).stream()
        .filter(
            word ->
                fits.overlays().stream()
                    .noneMatch(
                        other ->
                            other != overlay
                                && ItemNames.split(other.firstName().cobol()).contains(word)));
  }
}
