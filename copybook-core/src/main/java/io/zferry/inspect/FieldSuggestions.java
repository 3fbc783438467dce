package io.zferry.inspect;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.fit.FieldValues;
import io.zferry.fit.ItemNames;
import io.zferry.fit.PersonalData;
import io.zferry.fit.SampledRecord;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Mask;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.read.ReadPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Works out what a copybook leaves unsaid: record types, control records and what fields mean. */
final class FieldSuggestions {
  private final Candidate candidate;
  private final ReadOptions options;
  private final List<Suggestion> suggestions = new ArrayList<>();

  /**
   * Looks at the sample.
   *
   * @param records how many records the whole dataset has, where that is known
   */
  FieldSuggestions(
      Candidate candidate,
      ReadOptions options,
      DatasetSample sample,
      Cut cut,
      OptionalLong records,
      List<Message> notes) {
    this.candidate = candidate;
    this.options = options;
    TypeSearch types = new TypeSearch(candidate.layout(), sample, cut, options.encoding());
    notes.addAll(types.notes());
    suggestions.addAll(accepted(types.suggestions()));
    List<SampledRecord> all = sample.records();
    int from = Math.min(all.size(), stated(ReadOption.HEADER, types.first()));
    int to =
        Math.max(
            from, all.size() - (sample.hasLast() ? stated(ReadOption.TRAILER, types.last()) : 0));
    List<SampledRecord> data = all.subList(from, to);
    FieldValues values =
        new FieldValues(
            candidate.with(Suggestion.added(options, suggestions)).layout(),
            data,
            options.encoding());
    int controls = all.size() - data.size();
    ControlFigures figures =
        new ControlFigures(
            values,
            sample.whole(),
            records.stream().map(count -> count - controls).findAny(),
            controls,
            notes);
    types.first().ifPresent(odd -> control(ReadOption.HEADER, odd, all.get(0), figures));
    types
        .last()
        .ifPresent(odd -> control(ReadOption.TRAILER, odd, all.get(all.size() - 1), figures));
    NullIndicators indicators = new NullIndicators(values);
    Dates dates = new Dates(values, indicators);
    suggestions.addAll(
        accepted(
            Stream.concat(indicators.suggestions().stream(), dates.suggestions().stream())
                .toList()));
    Keys.of(values, data.size(), dates).ifPresent(suggestions::add);
    ItemNames names = new ItemNames(values.layout());
    for (Field field : values.fields()) {
      PersonalData.of(field, values)
          .filter(finding -> field.mask() == Mask.NONE)
          .ifPresent(
              finding ->
                  suggestions.add(
                      Suggestion.of(
                          ReadOption.MASK,
                          names.of(field)
                              + (finding.kind() == PersonalData.CARD_NUMBER ? "=last4" : "=redact"),
                          false,
                          "It looks like %s: %s",
                          finding.kind().title(),
                          finding.evidence())));
    }
  }

  List<Suggestion> suggestions() {
    return suggestions;
  }

  /** How many records at one end of the file are no data, by the user's word or by the sample. */
  private int stated(ReadOption<String> option, Optional<TypeSearch.Odd> odd) {
    return options
        .get(option)
        .map(value -> value.matches("\\d{1,9}") ? Integer.parseInt(value) : 1)
        .orElse(odd.isPresent() ? 1 : 0);
  }

  private void control(
      ReadOption<String> option, TypeSearch.Odd odd, SampledRecord record, ControlFigures figures) {
    if (options.get(option).isPresent()) {
      return;
    }
    Item overlay = odd.overlay();
    if (overlay == null) {
      suggestions.add(new Suggestion(option, "1", odd.sure(), odd.evidence()));
      return;
    }
    List<Suggestion> own = figures.of(overlay, record);
    // A record that counts or sums the others is no data, whatever it is called.
    boolean sure = odd.sure() || own.stream().anyMatch(Suggestion::sure);
    String name = new ItemNames(candidate.layout()).of(overlay);
    suggestions.addAll(
        accepted(
            Stream.concat(
                    Stream.of(new Suggestion(option, name, sure, odd.evidence())), own.stream())
                .toList()));
  }

  /** The suggestions, with any that a load would refuse made doubtful. */
  private List<Suggestion> accepted(List<Suggestion> offered) {
    ReadOptions before = Suggestion.added(options, suggestions);
    if (isAccepted(Suggestion.added(before, offered))) {
      return offered;
    }
    List<Suggestion> kept = new ArrayList<>();
    for (Suggestion each : offered) {
      kept.add(each);
      if (each.sure() && !isAccepted(Suggestion.added(before, kept))) {
        kept.set(
            kept.size() - 1,
            new Suggestion(
                each.option(),
                each.value(),
                false,
                each.evidence() + ", but a load refuses it with the other options"));
      }
    }
    return kept;
  }

  private boolean isAccepted(ReadOptions tried) {
    try {
      ReadPlan.unkeyed(candidate.copybook(), tried);
      return true;
    } catch (ZferryException refused) {
      return false;
    }
  }
}
