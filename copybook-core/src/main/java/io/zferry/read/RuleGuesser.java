package io.zferry.read;

import io.zferry.codec.Codecs;
import io.zferry.codec.NumberCodec;
import io.zferry.codec.NumberStatus;
import io.zferry.codec.PageTable;
import io.zferry.decode.Excerpt;
import io.zferry.decode.FieldValue;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Mask;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Suggests --when rules: the field whose values best tell which overlay a record fits. */
final class RuleGuesser {
  static final int SAMPLE_BYTES = 1 << 20;

  private static final int MOST_VALUES = 40;
  private static final int MOST_RECORDS = 3000;
  private static final int MOST_CANDIDATES = 30;
  private static final int INVALID = -1000;
  private static final Pattern TYPE_NAME = Pattern.compile("(?i)TYP|KIND|SEG|REC.*(ID|CODE|CD)");

  private final List<Item> overlays;
  private final Overlays set;
  private final List<byte[]> records;
  private final PageTable characters;

  /** How well each record fits each overlay. */
  private final long[][] fits;

  RuleGuesser(Overlays set, List<byte[]> sample, CodePage page) {
    this.set = set;
    records = sample.subList(0, Math.min(sample.size(), MOST_RECORDS));
    characters = PageTable.of(page);
    List<Item> all = RecordTypeCheck.decoded(set);
    List<Item> groups = all.stream().filter(overlay -> !(overlay instanceof Field)).toList();
    // One long text field beside several groups is only the room that they share.
    overlays = groups.size() >= 2 ? groups : all;
    fits = new long[records.size()][overlays.size()];
    for (int overlay = 0; overlay < overlays.size(); overlay++) {
      score(overlay);
    }
  }

  private void score(int overlay) {
    Item item = overlays.get(overlay);
    for (Field field : RecordTypeCheck.fields(item).toList()) {
      NumberCodec codec = field.type().isExactNumber() ? Codecs.number(field) : null;
      for (int record = 0; record < records.size(); record++) {
        fits[record][overlay] += fit(field, codec, records.get(record));
      }
    }
    for (int record = 0; record < records.size(); record++) {
      fits[record][overlay] -= count(records.get(record), item.end(), set.end(), this::isData);
    }
  }

  private long fit(Field field, @Nullable NumberCodec codec, byte[] record) {
    int data = count(record, field.offset(), field.end(), this::isData);
    int unprintable =
        count(
            record,
            field.offset(),
            field.end(),
            value -> !Excerpt.prints(characters.single((byte) value)));
    if (field.name().column() == null) {
      return -data;
    }
    if (codec == null) {
      return data == 0 ? (unprintable > 0 ? -2 : 0) : unprintable > 0 ? -field.length() : 1;
    }
    if (LayoutTraits.takesAnyBytes(field.storage())) {
      return unprintable == 0 ? -2L * field.length() : 1;
    }
    NumberStatus reading = codec.read(record, field.offset());
    return reading == NumberStatus.VALUE
        ? 2L * field.length()
        : reading == NumberStatus.EMPTY || reading == NumberStatus.LEADING_SPACES ? -2 : INVALID;
  }

  private boolean isData(int value) {
    return value != 0 && characters.single((byte) value) != ' ';
  }

  private static int count(byte[] record, int from, int to, IntPredicate test) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += test.test(record[i]) ? 1 : 0;
    }
    return count;
  }

  /** The rules, or none where no field tells the types apart. */
  List<String> rules(Layout layout) {
    List<Field> candidates =
        layout.items().stream()
            .flatMap(RecordTypeCheck::fields)
            .filter(
                field ->
                    field.name().column() != null
                        && field.mask() == Mask.NONE
                        && field.offset() >= 0
                        && field.length() > 0
                        && field.length() <= 10)
            .filter(
                field -> field.type().isExactNumber() || field.storage() instanceof Storage.Text)
            .sorted(Comparator.comparingInt(Field::offset))
            .limit(MOST_CANDIDATES)
            .toList();
    List<String> best = List.of();
    double bestScore = Double.NEGATIVE_INFINITY;
    for (Field field : candidates) {
      Map<String, long[]> byValue = fitsByValue(field);
      if (byValue.isEmpty() || byValue.size() > MOST_VALUES) {
        continue;
      }
      // Each further value must earn its rule, and a telling name settles a close call.
      double score =
          byValue.values().stream().mapToLong(sums -> sums[bestOf(sums)]).sum()
              - 0.5 * byValue.size()
              + (TYPE_NAME.matcher(field.name().cobol()).find() ? 0.5 * records.size() + 1 : 0);
      if (score > bestScore) {
        bestScore = score;
        best =
            byValue.entrySet().stream()
                .map(entry -> rule(field, entry.getKey(), overlays.get(bestOf(entry.getValue()))))
                .toList();
      }
    }
    return best;
  }

  private Map<String, long[]> fitsByValue(Field field) {
    Map<String, long[]> byValue = new TreeMap<>();
    for (int record = 0; record < records.size() && byValue.size() <= MOST_VALUES; record++) {
      String value = FieldValue.spell(field, records.get(record), field.offset());
      long[] sums = byValue.computeIfAbsent(value, unseen -> new long[overlays.size()]);
      for (int overlay = 0; overlay < sums.length; overlay++) {
        sums[overlay] += fits[record][overlay];
      }
    }
    return byValue;
  }

  private static int bestOf(long[] sums) {
    int best = 0;
    for (int i = 1; i < sums.length; i++) {
      best = sums[i] > sums[best] ? i : best;
    }
    return best;
  }

  /** The rule, quoted so that a value from the data stays text when pasted into a shell. */
  private static String rule(Field field, String value, Item overlay) {
    String rule = field.name().cobol() + "=" + value + ":" + overlay.firstName().cobol();
    return rule.matches("[\\w=:.+-]+") ? rule : "'" + rule.replace("'", "'\\''") + "'";
  }
}
