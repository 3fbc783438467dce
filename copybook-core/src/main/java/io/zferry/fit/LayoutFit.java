package io.zferry.fit;

import io.zferry.codec.Codecs;
import io.zferry.codec.NumberCodec;
import io.zferry.decode.Router;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.layout.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Measures records against a layout. The measure is the number of bits that it would take to state
 * a record if the layout were right, so the layout that needs the fewest explains the most. A valid
 * packed number is cheap, and the same bytes as text are dear. It is for one thread.
 */
public final class LayoutFit {
  /** What it costs if a record is not as long as its layout. */
  private static final double LENGTH_BITS = 6;

  /** Hears where each field and group of a record lies. */
  public interface Visitor {
    void visit(Item item, int at);
  }

  private record Choice(Overlays set, int overlay) {}

  /** The way through one record, or through one overlay that is on trial. */
  private static final class Walk {
    private final SampledRecord record;
    private final @Nullable Visitor visitor;
    private final List<Choice> choices = new ArrayList<>();
    private int reached;
    private double bits;
    private int numbers;
    private int badNumbers;
    private boolean bad;

    Walk(SampledRecord record, int start, @Nullable Visitor visitor) {
      this.record = record;
      this.visitor = visitor;
      reached = start;
    }
  }

  private final Layout layout;
  private final CodePage page;
  private final TextCost text;
  private final IdentityHashMap<Field, FieldCost> costs = new IdentityHashMap<>();
  private final IdentityHashMap<Overlays, Router> routers = new IdentityHashMap<>();
  private final IdentityHashMap<Field, NumberCodec> counters = new IdentityHashMap<>();
  private final BitSet counterOffsets = new BitSet();

  /** Where each counter was last seen, by its offset. */
  private final Map<Integer, Integer> counterPlaces = new HashMap<>();

  public LayoutFit(Layout layout, CodePage page) {
    this.layout = layout;
    this.page = page;
    text = TextCost.of(page);
    for (Item item : layout.walk().toList()) {
      if (item instanceof Table table && table.counter() != null && !table.fillsRecord()) {
        counterOffsets.set(table.counter().offset());
      }
    }
  }

  /**
   * Measures some records.
   *
   * @param ownLengths whether each record should end where its own counts and type say
   */
  public Fit of(List<SampledRecord> records, boolean ownLengths) {
    IdentityHashMap<Overlays, int[]> chosen = new IdentityHashMap<>();
    double bits = 0;
    double textBits = 0;
    int badRecords = 0;
    int numbers = 0;
    int badNumbers = 0;
    int longest = layout.length();
    for (SampledRecord record : records) {
      Walk walk = new Walk(record, 0, null);
      walk(layout.items(), 0, walk);
      int end = ownLengths ? walk.reached : longest;
      boolean surplus = !text.isBlank(record.bytes(), end, record.length());
      boolean agrees = walk.reached == record.length() || longest == record.length();
      passUnused(walk, record.length());
      bits += walk.bits + (agrees ? 0 : LENGTH_BITS);
      textBits += text.bits(record.bytes(), 0, record.length());
      badRecords += walk.bad || surplus ? 1 : 0;
      numbers += walk.numbers;
      badNumbers += walk.badNumbers;
      for (Choice choice : walk.choices) {
        chosen.computeIfAbsent(choice.set, set -> new int[set.items().size()])[choice.overlay]++;
      }
    }
    bits += chosen.values().stream().mapToDouble(LayoutFit::choiceBits).sorted().sum();
    return new Fit(bits, textBits, records.size(), badRecords, numbers, badNumbers);
  }

  /**
   * To be free to choose an overlay has its price, or the layout with the most would always win.
   */
  private static double choiceBits(int[] counts) {
    double all = IntStream.of(counts).sum();
    return IntStream.of(counts)
        .mapToDouble(count -> count == 0 ? 2 : count * TextCost.log2(all / count))
        .sum();
  }

  /** Measures one overlay of a set, where the set first occurs in a record. */
  OverlayCost of(Overlays set, Item overlay, SampledRecord record) {
    counterPlaces.clear();
    Walk walk = tried(set, overlay, 0, record);
    return new OverlayCost(walk.bits, walk.bad);
  }

  record OverlayCost(double bits, boolean bad) {}

  /**
   * Visits a record's fields and groups. Of overlays with no rule, it visits those that fit about
   * as well as the best.
   */
  public void visit(SampledRecord record, Visitor visitor) {
    walk(layout.items(), 0, new Walk(record, 0, visitor));
  }

  /** Walks items that lie {@code shift} from their offsets, and returns the shift after them. */
  private int walk(List<Item> items, int shift, Walk walk) {
    int moved = shift;
    for (Item item : items) {
      if (item.length() == 0 || item.offset() < 0) {
        continue;
      }
      int at = item.offset() + moved;
      if (walk.visitor != null && at + item.length() <= walk.record.length()) {
        walk.visitor.visit(item, at);
      }
      if (item instanceof Field field) {
        moved += field(field, at, walk) - field.length();
      } else if (item instanceof Table table) {
        moved = table(table, moved, walk);
      } else if (item instanceof Overlays set) {
        overlays(set, moved, walk);
      } else {
        moved = walk(item.items(), moved, walk);
      }
    }
    return moved;
  }

  private int field(Field field, int at, Walk walk) {
    passUnused(walk, at);
    FieldCost cost = costs.computeIfAbsent(field, unseen -> new FieldCost(unseen, page));
    walk.bits += cost.bits(walk.record, at);
    walk.bad |= cost.wasInvalid();
    if (cost.isChecked()) {
      walk.numbers++;
      walk.badNumbers += cost.wasInvalid() ? 1 : 0;
    }
    if (counterOffsets.get(field.offset())) {
      counterPlaces.put(field.offset(), at);
    }
    int length = cost.length(walk.record, at);
    walk.reached = Math.max(walk.reached, at + length);
    return length;
  }

  private void passUnused(Walk walk, int to) {
    walk.bits +=
        text.unusedBits(walk.record.bytes(), walk.reached, Math.min(to, walk.record.length()));
  }

  private int table(Table table, int shift, Walk walk) {
    int moved = shift;
    int count = count(table, shift, walk);
    for (int occurrence = 0; occurrence < count; occurrence++) {
      boolean missing = table.offset() + moved >= walk.record.length();
      moved = walk(table.items(), moved, walk) + table.stride();
      if (missing) {
        moved += (count - occurrence - 1) * table.stride();
        break;
      }
    }
    return moved - table.length();
  }

  private int count(Table table, int shift, Walk walk) {
    Field counter = table.counter();
    SampledRecord record = walk.record;
    if (counter == null) {
      return table.max();
    } else if (table.fillsRecord()) {
      return table.countIn(record.length() - table.offset() - shift);
    }
    int at = counterPlaces.getOrDefault(counter.offset(), counter.offset());
    NumberCodec codec = counters.computeIfAbsent(counter, Codecs::number);
    if (at + counter.length() <= record.length()
        && codec.read(record.bytes(), at).hasValue()
        && codec.number().high() == 0
        && Long.compareUnsigned(codec.number().low(), table.max()) <= 0) {
      return (int) codec.number().low();
    }
    walk.bad = true;
    walk.bits += FieldCost.INVALID_BITS;
    return 0;
  }

  private void overlays(Overlays set, int shift, Walk walk) {
    passUnused(walk, set.offset() + shift);
    int ruled = ruled(set, shift, walk.record);
    List<Item> overlays = ruled < 0 ? set.items() : List.of(set.items().get(ruled));
    List<Walk> trials = new ArrayList<>();
    int best = 0;
    for (Item overlay : overlays) {
      trials.add(tried(set, overlay, shift, walk.record));
      best = trials.get(trials.size() - 1).bits < trials.get(best).bits ? trials.size() - 1 : best;
    }
    Walk taken = trials.get(best);
    for (int index = 0; walk.visitor != null && index < overlays.size(); index++) {
      Walk trial = trials.get(index);
      if (index == best || !trial.bad && trial.bits <= 1.2 * taken.bits + 16) {
        walk(List.of(overlays.get(index)), shift, new Walk(walk.record, 0, walk.visitor));
      }
    }
    walk.bits += taken.bits;
    walk.numbers += taken.numbers;
    walk.badNumbers += taken.badNumbers;
    walk.bad |= taken.bad;
    walk.choices.addAll(taken.choices);
    walk.choices.add(new Choice(set, ruled < 0 ? best : ruled));
    walk.reached = Math.max(taken.reached, Math.min(set.end() + shift, walk.record.length()));
  }

  /** The overlay that the set's rules choose, or a negative number. */
  private int ruled(Overlays set, int shift, SampledRecord record) {
    return set.rules().isEmpty() || shift != 0
        ? Router.NO_TABLE
        : routers
            .computeIfAbsent(set, unseen -> new Router(unseen.rules(), page))
            .route(record.bytes(), 0, record.length());
  }

  private Walk tried(Overlays set, Item overlay, int shift, SampledRecord record) {
    Walk trial = new Walk(record, set.offset() + shift, null);
    walk(List.of(overlay), shift, trial);
    passUnused(trial, set.end() + shift);
    // A variable record that ends before or after its overlay is seldom of that type.
    boolean endsInSet = record.length() < set.end() + shift;
    trial.bits += endsInSet && trial.reached != record.length() ? LENGTH_BITS : 0;
    return trial;
  }
}
