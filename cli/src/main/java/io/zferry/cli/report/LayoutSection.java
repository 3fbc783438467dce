package io.zferry.cli.report;

import io.zferry.print.Wording;
import io.zferry.run.stats.Reading;
import io.zferry.run.stats.Reading.Entry;
import io.zferry.run.stats.Reading.RecordLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One kind of record: its byte maps and its fields.
 *
 * @param slides whether a table's count moves what follows it
 */
record LayoutSection(
    String name, String summary, boolean slides, List<ByteMap> maps, List<FieldRow> fields) {
  private static final int MOST_OPEN = 400;

  /** An item, with a step of {@code indent} for each group around it. */
  record FieldRow(
      List<Integer> indent,
      String name,
      int offset,
      int length,
      String declaration,
      String column) {}

  /** The sections of a run's layouts, given the count of rejects for each field's path. */
  static List<LayoutSection> all(@Nullable Reading reading, Map<String, Long> rejects) {
    return reading == null
        ? List.of()
        : reading.records().stream().map(record -> of(record, rejects)).toList();
  }

  private static LayoutSection of(RecordLayout record, Map<String, Long> rejects) {
    List<FieldRow> fields = new ArrayList<>();
    add(record.fields(), 0, fields);
    boolean slides =
        fields.stream().anyMatch(field -> field.declaration.contains(" DEPENDING ON "));
    String summary =
        (slides ? "up to " : "")
            + Wording.count(record.length(), "byte")
            + ", "
            + Wording.count(fields.size(), "item");
    return new LayoutSection(record.name(), summary, slides, ByteMap.all(record, rejects), fields);
  }

  boolean open() {
    return fields.size() <= MOST_OPEN;
  }

  private static void add(List<Entry> entries, int depth, List<FieldRow> fields) {
    for (Entry entry : entries) {
      fields.add(
          new FieldRow(
              Collections.nCopies(depth, 1),
              entry.name(),
              entry.offset(),
              entry.length(),
              entry.declaration(),
              Objects.toString(entry.column(), "")));
      add(entry.members(), depth + 1, fields);
    }
  }
}
