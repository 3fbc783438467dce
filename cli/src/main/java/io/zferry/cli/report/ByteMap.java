package io.zferry.cli.report;

import io.zferry.print.Wording;
import io.zferry.run.stats.Reading.Entry;
import io.zferry.run.stats.Reading.RecordLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fields drawn on rows of bytes. A record's map has the first overlay of each REDEFINES, and each
 * other overlay has a map of its own. A table has the fields of its first occurrence.
 *
 * @param caption what an overlay redefines, or empty for the record's own map
 */
record ByteMap(String caption, List<Row> rows) {
  static final int WIDTH = 32;

  /**
   * The bytes from {@code offset}, or where that is null, whole rows of one item that are left out.
   */
  record Row(@Nullable Long offset, List<Cell> cells) {}

  /**
   * The part of an item that lies on one row.
   *
   * @param kind a class of the style sheet
   * @param rejected whether some record was rejected for this item
   */
  record Cell(long span, String kind, String label, String detail, String tip, boolean rejected) {}

  private record Span(
      long start, long end, String kind, String label, String detail, long rejects) {
    Cell cell(long bytes, String note) {
      String place = Wording.count(end - start, "byte") + " at offset " + start;
      String tip =
          (label + " " + detail).strip()
              + ": "
              + place
              + (rejects == 0 ? "" : ", " + Wording.count(rejects, "reject"));
      return new Cell(bytes, kind, label, note, kind.equals("NONE") ? "" : tip, rejects > 0);
    }
  }

  static List<ByteMap> all(RecordLayout record, Map<String, Long> rejects) {
    Deque<Entry> overlays = new ArrayDeque<>();
    List<ByteMap> maps = new ArrayList<>();
    List<Span> spans = new ArrayList<>();
    collect(record.fields(), rejects, spans, overlays);
    maps.add(new ByteMap("", rows(spans, 0, record.length())));
    for (Entry overlay = overlays.poll(); overlay != null; overlay = overlays.poll()) {
      spans.clear();
      collect(overlay, rejects, spans, overlays);
      long end = (long) overlay.offset() + overlay.length();
      maps.add(
          new ByteMap(
              overlay.name() + " redefines " + overlay.redefines(),
              rows(spans, overlay.offset(), end)));
    }
    return maps;
  }

  private static void collect(
      List<Entry> entries, Map<String, Long> rejects, List<Span> spans, Deque<Entry> overlays) {
    for (Entry entry : entries) {
      if (entry.redefines() == null) {
        collect(entry, rejects, spans, overlays);
      } else {
        overlays.add(entry);
      }
    }
  }

  private static void collect(
      Entry entry, Map<String, Long> rejects, List<Span> spans, Deque<Entry> overlays) {
    long start = entry.offset();
    long end = start + entry.length();
    long count = rejects.getOrDefault(entry.path(), 0L);
    if (entry.picture() != null) {
      String kind = entry.column() == null ? "FILLER" : String.valueOf(entry.storage());
      spans.add(new Span(start, end, kind, entry.name(), entry.picture(), count));
    }
    collect(entry.members(), rejects, spans, overlays);
    if (entry.stride() != null) {
      spans.add(
          new Span(
              start + entry.stride(),
              end,
              "REPEAT",
              "more of " + entry.name(),
              "OCCURS " + entry.occurs(),
              0));
    }
  }

  private static List<Row> rows(List<Span> spans, long start, long end) {
    List<Row> rows = new ArrayList<>();
    long at = start / WIDTH * WIDTH;
    at = draw(new Span(at, start, "NONE", "", "", 0), at, rows);
    // A key that is carried from a parent lies before the record, and so is never drawn.
    for (Span span : spans.stream().sorted(Comparator.comparingLong(Span::start)).toList()) {
      if (span.start >= at && span.end > span.start) {
        at = draw(new Span(at, span.start, "FILLER", "", "unused", 0), at, rows);
        at = draw(span, at, rows);
      }
    }
    draw(new Span(at, end, "FILLER", "", "unused", 0), at, rows);
    return rows;
  }

  /** Draws a span that starts where the rows end, and returns where they then end. */
  private static long draw(Span span, long start, List<Row> rows) {
    long at = start;
    while (at < span.end) {
      long skipped = (span.end - at - 1) / WIDTH * WIDTH;
      if (at > start && skipped > WIDTH) {
        rows.add(new Row(null, List.of(span.cell(WIDTH, Wording.number(skipped) + " more bytes"))));
        at += skipped;
      }
      if (at % WIDTH == 0 || rows.isEmpty()) {
        rows.add(new Row(at, new ArrayList<>()));
      }
      long bytes = Math.min(span.end - at, WIDTH - Math.floorMod(at, WIDTH));
      rows.get(rows.size() - 1)
          .cells
          .add(span.cell(bytes, at == start ? span.detail : "continued"));
      at += bytes;
    }
    return at;
  }
}
