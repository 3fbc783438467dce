package io.zferry.inspect;

import io.zferry.fit.Cell;
import io.zferry.fit.FieldValues;
import io.zferry.fit.ItemNames;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the fields that are likely to identify a record. */
final class Keys {
  private static final Pattern KEY_NAME = ItemNames.words("KEY|ID|NO|NUM|NBR|NUMBER|REF|SEQ");
  private static final int MOST_FIELDS = 3;
  private static final int LEADING_FIELDS = 6;
  private static final int LONGEST = 40;
  private static final int LEAST_RECORDS = 5;

  private final FieldValues values;
  private final int records;

  private Keys(FieldValues values, int records) {
    this.values = values;
    this.records = records;
  }

  /** The likeliest key. It is never sure, since only a merge takes one. */
  static Optional<Suggestion> of(FieldValues values, int records, Dates dates) {
    Keys keys = new Keys(values, records);
    List<Field> fields =
        values.fields().stream()
            .filter(
                field ->
                    records >= LEAST_RECORDS && field.length() <= LONGEST && keys.isInEach(field))
            .filter(
                field ->
                    field.storage() instanceof Storage.Text
                        || field.type().isExactNumber() && field.type().scale() == 0)
            .toList();
    // A file's key mostly leads its records, and they are mostly in its order.
    List<List<Field>> choices = new ArrayList<>();
    fields.stream()
        .filter(field -> !dates.has(field))
        .forEach(field -> choices.add(List.of(field)));
    for (int first = 0; first < Math.min(LEADING_FIELDS, fields.size()); first++) {
      for (int end = first + 2; end <= Math.min(first + MOST_FIELDS, fields.size()); end++) {
        choices.add(fields.subList(first, end));
      }
    }
    ItemNames names = new ItemNames(values.layout());
    return choices.stream()
        .filter(keys::isUnique)
        .filter(
            key ->
                key.size() == 1
                    || !keys.isUnique(key.subList(1, key.size()))
                        && !keys.isUnique(key.subList(0, key.size() - 1)))
        .map(
            key -> Map.entry(key, keys.merit(key) - 0.2 * Math.min(10, fields.indexOf(key.get(0)))))
        .filter(rated -> rated.getValue() > -0.5)
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .map(
            key ->
                Suggestion.of(
                    ReadOption.KEY,
                    key.stream().map(names::of).collect(Collectors.joining(",")),
                    false,
                    "For a merge. No two of %s have the same%s",
                    Suggestion.count(records, "record"),
                    keys.isAscending(key) ? ", and they are in its order" : ""));
  }

  private boolean isInEach(Field field) {
    List<Cell> cells = values.of(field);
    return cells.size() == records
        && IntStream.range(0, records).allMatch(index -> cells.get(index).index() == index)
        && (field.storage() instanceof Storage.Binary
            || cells.stream().noneMatch(cell -> values.isBlank(field, cell)));
  }

  private double merit(List<Field> key) {
    return (isAscending(key) ? 2 : 0)
        + (key.stream().anyMatch(field -> ItemNames.says(field, KEY_NAME)) ? 1 : 0)
        - 0.3 * (key.size() - 1);
  }

  private ByteBuffer bytes(List<Field> key, int record) {
    ByteBuffer bytes = ByteBuffer.allocate(key.stream().mapToInt(Field::length).sum());
    for (Field field : key) {
      Cell cell = values.of(field).get(record);
      bytes.put(cell.bytes(), cell.at(), field.length());
    }
    return bytes.flip();
  }

  private boolean isUnique(List<Field> key) {
    Set<ByteBuffer> seen = new HashSet<>();
    return IntStream.range(0, records).allMatch(record -> seen.add(bytes(key, record)));
  }

  private boolean isAscending(List<Field> key) {
    return IntStream.range(1, records)
        .allMatch(
            record ->
                Arrays.compareUnsigned(bytes(key, record - 1).array(), bytes(key, record).array())
                    < 0);
  }
}
