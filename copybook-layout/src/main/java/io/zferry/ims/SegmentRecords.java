package io.zferry.ims;

import static java.util.Objects.requireNonNull;

import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.frontend.RecordChoice;
import io.zferry.ims.Dbd.Segment;
import io.zferry.layout.Item;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Finds the record that describes each segment: by the user's word, by its name, or by its length.
 */
final class SegmentRecords {
  private SegmentRecords() {}

  /** One for each segment, in their order. */
  static List<Item> match(Dbd dbd, List<Item> records, ReadOptions options) {
    Map<String, Item> found = new HashMap<>();
    for (Assignment given : options.all(ReadOption.SEGMENT)) {
      OptionRef option = ReadOption.SEGMENT.with(given.name() + "=" + given.value());
      String segment = given.name().toUpperCase(Locale.ROOT);
      if (dbd.segments().stream().noneMatch(each -> each.name().equals(segment))) {
        throw ZferryException.setup("%s: the DBD has no such segment.", option);
      }
      found.put(
          segment,
          named(records, given.value().strip())
              .orElseThrow(
                  () ->
                      ZferryException.setup(
                          "%s: there is no such record. The copybooks have %s.",
                          option, list(records))));
    }
    dbd.segments()
        .forEach(
            segment ->
                named(records, segment.name())
                    .ifPresent(record -> found.putIfAbsent(segment.name(), record)));
    List<Segment> left =
        dbd.segments().stream().filter(segment -> !found.containsKey(segment.name())).toList();
    List<Item> unused = records.stream().filter(record -> !found.containsValue(record)).toList();
    for (Segment segment : left) {
      List<Item> alike = unused.stream().filter(record -> record.end() == segment.bytes()).toList();
      if (alike.size() != 1
          || left.stream().filter(other -> other.bytes() == segment.bytes()).count() > 1) {
        throw ZferryException.setup(
            "It is not clear which record describes the segment %s, of %d bytes. Give a copybook for each segment, and name this one's with %s. The copybooks have %s.",
            segment.name(),
            segment.bytes(),
            ReadOption.SEGMENT.with(segment.name() + "=RECORD"),
            list(records));
      }
      found.put(segment.name(), alike.get(0));
    }
    return dbd.segments().stream()
        .map(segment -> fitting(segment, requireNonNull(found.get(segment.name()))))
        .toList();
  }

  private static Optional<Item> named(List<Item> records, String name) {
    return records.stream()
        .filter(record -> RecordChoice.isSame(record.firstName().cobol(), name))
        .findFirst();
  }

  private static Item fitting(Segment segment, Item record) {
    if (record.end() > segment.bytes()) {
      throw ZferryException.setup(
          "%s has %d bytes, so it cannot describe the segment %s, of %d.",
          record.firstName().cobol(), record.end(), segment.name(), segment.bytes());
    }
    return record;
  }

  private static String list(List<Item> records) {
    return records.stream()
        .limit(40)
        .map(record -> record.firstName().cobol() + " (" + record.end() + " bytes)")
        .collect(Collectors.joining(", "));
  }
}
