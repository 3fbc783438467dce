package io.zferry.journal.apply;

import static java.util.Objects.requireNonNull;

import io.zferry.journal.entry.JournalEntry;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Does a task. */
public final class TaskDecoder implements Closeable {
  /** The entries of further tables wait their turn, since each open file has its own buffers. */
  private static final int MOST_OPEN = 8;

  private record Marked(JournalEntry entry, DecodeTask.Marks marks, int index) {}

  private final JournalJob run;
  private final Map<String, Integer> indexes;
  private final int firstBuffer;
  private final Map<String, TableDecoder> open = new HashMap<>();
  private final Map<String, List<Marked>> waiting = new HashMap<>();
  private final List<TaskResult> findings = new ArrayList<>();

  private TaskDecoder(JournalJob run, int firstBuffer) {
    this.run = run;
    this.firstBuffer = firstBuffer;
    indexes = run.indexesByFile();
  }

  public static List<TaskResult> of(JournalJob run, DecodeTask task) throws IOException {
    if (task instanceof DecodeTask.Start start) {
      return start(run, start);
    }
    List<DecodeTask.Marks> buffers = ((DecodeTask.Stretch) task).buffers();
    try (TaskDecoder decoding = new TaskDecoder(run, buffers.get(0).buffer())) {
      for (DecodeTask.Marks marks : buffers) {
        decoding.buffer(marks);
      }
      return decoding.finish();
    }
  }

  private static List<TaskResult> start(JournalJob run, DecodeTask.Start start) throws IOException {
    try (TableDecoder decoder = new TableDecoder(run, start.verdict().table(), 0)) {
      if (run.tables().get(start.verdict().table()).replaces() && !start.verdict().cleared()) {
        decoder.snapshot(start.superseded());
      }
      return Stream.<TaskResult>concat(Stream.of(start.verdict()), decoder.finish().stream())
          .toList();
    }
  }

  private void buffer(DecodeTask.Marks marks) throws IOException {
    List<JournalEntry> entries = run.landing().entries(marks.buffer(), run.landed().page());
    for (int index : marks.all().stream().toArray()) {
      JournalEntry entry = entries.get(index);
      String file = entry.file();
      if (open.size() < MOST_OPEN && !open.containsKey(file)) {
        open.put(file, decoder(file));
      }
      TableDecoder decoder = open.get(file);
      if (decoder != null) {
        decoder.entry(entry, marks, index);
      } else {
        waiting
            .computeIfAbsent(file, unused -> new ArrayList<>())
            .add(new Marked(entry, marks, index));
      }
    }
  }

  private TableDecoder decoder(String file) throws IOException {
    return new TableDecoder(run, requireNonNull(indexes.get(file)), firstBuffer);
  }

  private List<TaskResult> finish() throws IOException {
    for (TableDecoder decoder : open.values()) {
      findings.addAll(decoder.finish());
    }
    for (Map.Entry<String, List<Marked>> file : waiting.entrySet()) {
      try (TableDecoder decoder = decoder(file.getKey())) {
        for (Marked marked : file.getValue()) {
          decoder.entry(marked.entry, marked.marks, marked.index);
        }
        findings.addAll(decoder.finish());
      }
    }
    return findings;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(open.values().toArray(Closeable[]::new));
  }
}
