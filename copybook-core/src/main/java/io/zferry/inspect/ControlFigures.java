package io.zferry.inspect;

import io.zferry.error.Message;
import io.zferry.fit.Cell;
import io.zferry.fit.FieldValues;
import io.zferry.fit.ItemNames;
import io.zferry.fit.SampledRecord;
import io.zferry.layout.Field;
import io.zferry.layout.Item;
import io.zferry.layout.Mask;
import io.zferry.layout.Table;
import io.zferry.options.ReadOption;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the numbers in a header or trailer that count or sum the data. */
final class ControlFigures {
  private static final Pattern COUNT = ItemNames.words("COUNT|CNT|CTR|RECS|RECORDS|ROWS");
  private static final Pattern TOTAL = ItemNames.words("TOTAL|TOT|SUM|HASH|AMT|AMOUNT");

  /** A smaller number may equal the count by chance. */
  private static final int TELLING_COUNT = 20;

  private final FieldValues data;
  private final ItemNames names;
  private final boolean whole;
  private final OptionalLong dataRecords;
  private final int controls;
  private final List<Message> notes;
  private final IdentityHashMap<Field, BigDecimal> sums = new IdentityHashMap<>();

  /**
   * Makes the finder.
   *
   * @param data the values of the data records, which are all of them if {@code whole}
   * @param dataRecords how many the dataset has, where that is known
   */
  ControlFigures(
      FieldValues data,
      boolean whole,
      OptionalLong dataRecords,
      int controls,
      List<Message> notes) {
    this.data = data;
    this.whole = whole;
    this.dataRecords = dataRecords;
    this.controls = controls;
    this.notes = notes;
    names = new ItemNames(data.layout());
  }

  List<Suggestion> of(Item overlay, SampledRecord record) {
    List<Suggestion> found = new ArrayList<>();
    FieldValues own = new FieldValues(data.layout(), List.of(record), data.page());
    for (Field field : FieldValues.fields(fixedItems(overlay)).toList()) {
      if (field.type().isExactNumber()
          && field.mask() == Mask.NONE
          && field.end() <= record.length()) {
        own.number(field, new Cell(record, 0, field.offset()))
            .flatMap(figure -> count(field, figure).or(() -> total(field, figure, overlay)))
            .ifPresent(found::add);
      }
    }
    return found;
  }

  private static Stream<Item> fixedItems(Item item) {
    return item instanceof Table
        ? Stream.empty()
        : Stream.concat(Stream.of(item), item.items().stream().flatMap(ControlFigures::fixedItems));
  }

  private Optional<Suggestion> count(Field field, BigDecimal figure) {
    String name = names.of(field);
    boolean named = ItemNames.says(field, COUNT);
    if (field.type().scale() != 0) {
      return Optional.empty();
    } else if (dataRecords.isPresent()) {
      long records = dataRecords.getAsLong();
      boolean all = figure.compareTo(BigDecimal.valueOf(records + controls)) == 0;
      if (all || figure.compareTo(BigDecimal.valueOf(records)) == 0) {
        return Optional.of(
            Suggestion.of(
                ReadOption.CONTROL_COUNT,
                all ? name + ":all" : name,
                named || records >= TELLING_COUNT,
                all
                    ? "It equals the number of all records"
                    : "It equals the number of data records"));
      } else if (named && figure.signum() > 0) {
        notes.add(
            Message.of(
                "%s is not the number of records. If it should be, the file is not complete.",
                name));
      }
    }
    return Optional.of(
            Suggestion.of(
                ReadOption.CONTROL_COUNT,
                name,
                false,
                dataRecords.isPresent()
                    ? "Its name says so, but it is not the number of records"
                    : "Its name says so. The sample does not show the number of records"))
        .filter(doubtful -> named);
  }

  private Optional<Suggestion> total(Field field, BigDecimal figure, Item overlay) {
    List<Field> summed =
        data.fields().stream()
            .filter(
                other ->
                    other.type().isExactNumber()
                        && other.mask() == Mask.NONE
                        && !data.of(other).isEmpty())
            .filter(other -> overlay.walk().noneMatch(inner -> inner == other))
            .toList();
    if (whole) {
      return summed.stream()
          .filter(other -> figure.signum() != 0 && sum(other).compareTo(figure) == 0)
          .findFirst()
          .map(
              other ->
                  total(
                      field,
                      other,
                      ItemNames.says(field, TOTAL) || figure.precision() > 4,
                      "It equals the sum of that field"));
    }
    List<String> words = ItemNames.split(field.name().cobol());
    return summed.stream()
        .filter(
            other -> ItemNames.says(field, TOTAL) && other.type().scale() == field.type().scale())
        .max(
            Comparator.comparingLong(
                other ->
                    ItemNames.split(other.name().cobol()).stream().filter(words::contains).count()))
        .map(
            other ->
                total(
                    field,
                    other,
                    false,
                    "The names and scales suggest it. A sample cannot check a sum, but a load does"));
  }

  private Suggestion total(Field field, Field summed, boolean sure, String evidence) {
    return new Suggestion(
        ReadOption.CONTROL_TOTAL, names.of(field) + "=" + names.of(summed), sure, evidence);
  }

  private BigDecimal sum(Field field) {
    return sums.computeIfAbsent(
        field,
        unseen ->
            data.of(field).stream()
                .flatMap(cell -> data.number(field, cell).stream())
                .reduce(BigDecimal.ZERO, BigDecimal::add));
  }
}
