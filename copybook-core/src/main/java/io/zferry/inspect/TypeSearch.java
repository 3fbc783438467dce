package io.zferry.inspect;

import io.zferry.error.Message;
import io.zferry.fit.ItemNames;
import io.zferry.fit.LayoutFit;
import io.zferry.fit.OverlayFits;
import io.zferry.fit.RuleGuesser;
import io.zferry.fit.SampledRecord;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Group;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Overlays;
import io.zferry.options.ReadOption;
import io.zferry.read.RecordTypeCheck;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the rules that choose each record's overlays, and the header and trailer among them. */
final class TypeSearch {
  private static final int MOST_SETS = 100;
  private static final Pattern HEADER_TEXT = Pattern.compile("(?i)HDR|HEADER");
  private static final Pattern TRAILER_TEXT = Pattern.compile("(?i)TRL|TLR|TRAILER");

  /**
   * The first or the last record, where it is like no other.
   *
   * @param overlay what describes it, or null if the copybook does not
   * @param sure whether its overlay or its text show that it is no data
   */
  record Odd(@Nullable Item overlay, boolean sure, String evidence) {}

  private final Layout layout;
  private final DatasetSample sample;
  private final CodePage page;
  private final ItemNames names;
  private final List<Suggestion> suggestions = new ArrayList<>();
  private final List<Message> notes = new ArrayList<>();
  private @Nullable Odd first;
  private @Nullable Odd last;
  private int sets;

  TypeSearch(Layout layout, DatasetSample sample, Cut cut, CodePage page) {
    this.layout = layout;
    this.sample = sample;
    this.page = page;
    names = new ItemNames(layout);
    List<SampledRecord> records = sample.records();
    search(layout.items(), records, true);
    if (records.size() >= 4) {
      first = first != null ? first : undescribed(0, HEADER_TEXT, cut);
      last =
          last != null || !sample.hasLast()
              ? last
              : undescribed(records.size() - 1, TRAILER_TEXT, cut);
    }
  }

  List<Suggestion> suggestions() {
    return suggestions;
  }

  List<Message> notes() {
    return notes;
  }

  Optional<Odd> first() {
    return Optional.ofNullable(first);
  }

  Optional<Odd> last() {
    return Optional.ofNullable(last);
  }

  private void search(List<Item> items, List<SampledRecord> records, boolean outermost) {
    for (Item item : items) {
      if (item instanceof Overlays set) {
        if (set.rules().isEmpty() && !records.isEmpty() && ++sets <= MOST_SETS) {
          settle(set, records, outermost);
        }
      } else {
        search(item.items(), records, outermost && item instanceof Group);
      }
    }
  }

  private void settle(Overlays set, List<SampledRecord> records, boolean outermost) {
    boolean needed = RecordTypeCheck.needsRules(set);
    boolean groups =
        set.items().stream().filter(overlay -> !(overlay instanceof Field)).count() >= 2;
    if (!needed && !groups && set.items().get(0).walk().noneMatch(TypeSearch::isNumber)) {
      // One text with other views of it.
      search(set.items(), records, false);
      return;
    }
    RuleGuesser guesser = new RuleGuesser(layout, set, records, page);
    OverlayFits fits = guesser.fits();
    if (fits.overlays().isEmpty()) {
      return;
    }
    List<RuleGuesser.Guess> rules = guesser.rules();
    boolean differ =
        rules.stream().map(rule -> rule.verdict().overlay().firstName()).distinct().count() > 1;
    boolean sound =
        rules.stream().allMatch(rule -> rule.verdict().fitting() >= 0.5 * rule.verdict().records());
    if (differ && (needed || sound && (groups || fits.rejectsWithoutRules()))) {
      take(rules, records, outermost);
    } else if (needed) {
      takeOne(set, fits, rules, records, outermost);
    } else {
      search(set.items(), records, false);
    }
    if (outermost && last == null && sample.hasLast()) {
      fits.overlays().stream()
          .filter(
              overlay ->
                  !(overlay instanceof Field)
                      && ItemNames.says(overlay, ItemNames.TRAILER)
                      && first != null)
          .forEach(
              overlay ->
                  notes.add(
                      Message.of(
                          "The copybook has %s, but the file does not end with one. Is it complete?",
                          names.of(overlay))));
    }
  }

  private static boolean isNumber(Item item) {
    return item instanceof Field field && field.type().isExactNumber();
  }

  private void take(List<RuleGuesser.Guess> rules, List<SampledRecord> records, boolean outermost) {
    IdentityHashMap<Item, BitSet> users = new IdentityHashMap<>();
    for (RuleGuesser.Guess rule : rules) {
      OverlayFits.Verdict verdict = rule.verdict();
      suggestions.add(
          new Suggestion(ReadOption.WHEN, rule.text(), verdict.sure(), evidence(verdict)));
      users.computeIfAbsent(verdict.overlay(), overlay -> new BitSet()).or(rule.records());
    }
    for (RuleGuesser.Guess rule : rules) {
      Item overlay = rule.verdict().overlay();
      BitSet own = users.remove(overlay);
      if (own == null) {
        continue;
      }
      if (outermost && own.cardinality() == 1 && records.size() > 2) {
        noteOdd(own.nextSetBit(0), rule.verdict());
      }
      search(List.of(overlay), own.stream().mapToObj(records::get).toList(), false);
    }
  }

  private static String evidence(OverlayFits.Verdict verdict) {
    String fitting =
        verdict.fitting() == verdict.records()
            ? Suggestion.count(verdict.records(), "record")
            : verdict.fitting() + " of " + Suggestion.count(verdict.records(), "record");
    return fitting
        + (verdict.records() == 1 ? " fits" : " fit")
        + " this overlay best"
        + (verdict.sure() || verdict.fitting() < verdict.records() ? "" : ", but not clearly");
  }

  private void noteOdd(int index, OverlayFits.Verdict verdict) {
    Item overlay = verdict.overlay();
    if (index == 0 && first == null) {
      first =
          new Odd(
              overlay,
              verdict.sure() && ItemNames.says(overlay, ItemNames.HEADER),
              "Only the first record has this overlay");
    } else if (index == sample.records().size() - 1 && sample.hasLast() && last == null) {
      last =
          new Odd(
              overlay,
              verdict.sure() && ItemNames.says(overlay, ItemNames.TRAILER),
              "Only the last record has this overlay");
    }
  }

  /**
   * No field tells types apart, so the data may be of one, with or without a header and trailer.
   */
  private void takeOne(
      Overlays set,
      OverlayFits fits,
      List<RuleGuesser.Guess> rules,
      List<SampledRecord> records,
      boolean outermost) {
    BitSet middle = new BitSet();
    int edge = outermost && records.size() > 2 ? 1 : 0;
    middle.set(edge, records.size() - edge);
    OverlayFits.Verdict usual = fits.choose(middle, overlay -> 0);
    int controls = 0;
    for (int index : edge == 0 ? new int[0] : new int[] {0, records.size() - 1}) {
      BitSet own = new BitSet();
      own.set(index);
      Pattern named = index == 0 ? ItemNames.HEADER : ItemNames.TRAILER;
      OverlayFits.Verdict verdict =
          fits.choose(own, overlay -> ItemNames.says(overlay, named) ? 10 : 0);
      if (verdict.sure() && verdict.overlay() != usual.overlay()) {
        noteOdd(index, verdict);
        controls++;
      }
    }
    String name = names.of(usual.overlay());
    // A record of a type that the sample has missed would be read as this one.
    if (controls == 0 && set.wholeRecords() && (sample.whole() || rules.size() != 1)) {
      suggestions.add(
          new Suggestion(ReadOption.RECORD, name, usual.sure() && sample.whole(), evidence(usual)));
    } else if (fits.overlays().size() - controls > 1 && !rules.isEmpty()) {
      // A rule for each value that was seen makes a record of any other type a reject.
      rules.forEach(
          rule ->
              suggestions.add(
                  new Suggestion(
                      ReadOption.WHEN,
                      rule.text(),
                      rule.verdict().sure(),
                      evidence(rule.verdict()))));
    } else if (fits.overlays().size() - controls > 1) {
      suggestions.add(
          Suggestion.of(
              ReadOption.ALL_OVERLAYS,
              "true",
              false,
              "No field tells %s from the overlays beside it",
              name));
    }
    search(List.of(usual.overlay()), records.subList(edge, records.size() - edge), false);
  }

  /** A first or last record that the copybook does not describe. */
  private @Nullable Odd undescribed(int index, Pattern opening, Cut cut) {
    List<SampledRecord> records = sample.records();
    LayoutFit fit = new LayoutFit(layout, page);
    List<SampledRecord> others = SampledRecord.spread(records.subList(1, records.size() - 1), 200);
    boolean invalid =
        fit.of(List.of(records.get(index)), cut.hasOwnLengths()).badRecords() > 0
            && fit.of(others, cut.hasOwnLengths()).badRecords() == 0;
    boolean says =
        opens(records.get(index), opening)
            && others.stream().noneMatch(other -> opens(other, opening));
    String which = index == 0 ? "first" : "last";
    String kind = index == 0 ? "header" : "trailer";
    if (invalid) {
      return new Odd(
          null,
          says,
          "Only the "
              + which
              + " record does not fit the copybook"
              + (says
                  ? ", and it starts as a " + kind + " does"
                  : ". It may also be a damaged record"));
    }
    return says
        ? new Odd(null, false, "Only the " + which + " record starts as a " + kind + " does")
        : null;
  }

  private boolean opens(SampledRecord record, Pattern opening) {
    return opening
        .matcher(new String(record.bytes(), 0, Math.min(record.length(), 8), page.charset()))
        .lookingAt();
  }
}
