package io.zferry.journal.apply;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.reject.RejectsWriter;
import io.zferry.decode.Reject;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.journal.entry.JournalEntry;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.journal.landing.TableLayout;
import io.zferry.read.RejectsFile;
import io.zferry.run.table.Changes;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;

/**
 * Decodes one table's snapshot, or some of its entries, into files for its rows and its change
 * tables.
 */
final class TableDecoder implements Closeable {
  /** Puts a row that holds a key after every deletion of that key. */
  private static final long AFTER_DELETES = 1L << 62;

  private final JournalJob run;
  private final int table;
  private final int firstBuffer;
  private final TableJob job;
  private final RowRecord current;
  private final List<String> key;
  private final ScratchRowFile rows;
  private final Map<String, Log> logs = new LinkedHashMap<>();
  private final IdentityHashMap<TableLayout, Log> logsByLayout = new IdentityHashMap<>();

  private final RejectsWriter rejects;

  /** An entry goes to the rows and to a change table, but is one reject. */
  private final Set<Long> rejectedEntries = new HashSet<>();

  private record Log(RowRecord record, ScratchRowFile file) {}

  /** {@code firstBuffer} names the files, so that they sort in the journal's order. */
  TableDecoder(JournalJob run, int table, int firstBuffer) throws IOException {
    this.run = run;
    this.table = table;
    this.firstBuffer = firstBuffer;
    job = run.tables().get(table);
    current = new RowRecord(job.snapshot().layout(), run.landed().page(), run.options().bitData());
    key =
        job.byRecordNumber() || current.key().isEmpty()
            ? List.of(RowRecord.RECORD_NUMBER)
            : current.key();
    List<String> controls = job.replaces() ? List.of() : List.of(Changes.ACTION, Changes.ORDER);
    rejects = new RejectsWriter(stem() + ".jsonl");
    rows = open(current, name -> key.contains(name) || controls.contains(name), this::rejectRow);
  }

  private String stem() {
    return String.format(Locale.ROOT, "%s/%010d-%s", run.scratch(), firstBuffer, UUID.randomUUID());
  }

  private ScratchRowFile open(
      RowRecord record, Predicate<String> added, IOConsumer<Reject> rejected) throws IOException {
    return new ScratchRowFile(
        stem(), run.format(), record.layout(added), record.bytes().length, rejected);
  }

  /** A rejected row's key is deleted, or its old row would look current. */
  private void rejectRow(Reject reject) throws IOException {
    byte[] record = HexFormat.of().parseHex(reject.hex());
    // A key that does not decode was never in the table.
    if (current.isDelete(record)) {
      return;
    }
    reject(current, reject);
    if (!job.replaces()) {
      current.toDelete(record, key);
      rows.add(record, reject.record(), reject.offset());
    }
  }

  private void reject(RowRecord layout, Reject reject) throws IOException {
    long order = layout.orderOf(HexFormat.of().parseHex(reject.hex()));
    if (reject.record() == 0 || rejectedEntries.add(order)) {
      Message reason =
          Message.of("%s, %s: %s", reject.field(), reject.picture(), reject.reason().message());
      rejects.add(
          RejectsFile.line(job.table().name(), reject),
          describe(reject.record(), reject.offset(), reason));
      rejects.rejected().requireWithinCount(run.options().limits().rejects());
    }
  }

  /** The files, which are whole once this is closed. */
  List<TaskResult> finish() throws IOException {
    List<TaskResult> files = new ArrayList<>();
    files.add(new TaskResult.Staged(table, job.target(), key, rows.finish()));
    for (Map.Entry<String, Log> log : logs.entrySet()) {
      files.add(
          new TaskResult.Staged(
              table, log.getKey(), List.of(RowRecord.ORDER), log.getValue().file.finish()));
    }
    files.add(new TaskResult.Rejects(table, rejects.rejected()));
    return files;
  }

  void snapshot(RowNumbers superseded) throws IOException {
    try (InputStream in = run.landing().open(job.snapshot().file())) {
      for (long row = 0; row < job.snapshot().rows(); row++) {
        long recordNumber = current.read(in);
        if (!superseded.contains(recordNumber)) {
          rows.add(current.bytes(), 0, recordNumber);
        }
      }
      // Only reading its end has the checksum checked.
      if (in.read() >= 0) {
        throw new ZipException("too long");
      }
    } catch (FileNotFoundException | NoSuchFileException | ZipException | EOFException lost) {
      throw run.landing().lost(job.snapshot().file(), lost);
    }
  }

  void entry(JournalEntry entry, DecodeTask.Marks marks, int index) throws IOException {
    long order = LandingCheckpoint.order(marks.buffer(), index);
    if (marks.logged().get(index)) {
      Log log = log(entry, order);
      read(log.record, entry, order, marks.committed().get(index));
      log.record.act(Changes.UPSERT, order);
      log.file.add(log.record.bytes(), entry.sequence(), entry.recordNumber());
    }
    if (marks.deletes().get(index)) {
      if (!read(current, entry, order, true) && !key.contains(RowRecord.RECORD_NUMBER)) {
        throw refusal(
            entry,
            Message.plain("it does not hold the row that it deleted. Journal with IMAGES(*BOTH)."));
      }
      current.act(Changes.DELETE, order);
      current.toDelete(current.bytes(), key);
      rows.add(current.bytes(), entry.sequence(), entry.recordNumber());
    }
    if (marks.upserts().get(index)) {
      read(current, entry, order, true);
      current.act(Changes.UPSERT, AFTER_DELETES + order);
      rows.add(current.bytes(), entry.sequence(), entry.recordNumber());
    }
  }

  private Log log(JournalEntry entry, long order) throws IOException {
    TableLayout layout = job.table().layoutAt(order);
    if (layout == null) {
      throw refusal(
          entry,
          Message.plain(
              "the table was altered before it and again after it, so its columns are unknown."));
    }
    Log log = logsByLayout.get(layout);
    if (log == null) {
      log = logs.get(job.changeTable(layout));
      if (log == null) {
        RowRecord record = new RowRecord(layout, run.landed().page(), run.options().bitData());
        log = new Log(record, open(record, name -> true, reject -> reject(record, reject)));
        logs.put(job.changeTable(layout), log);
      }
      logsByLayout.put(layout, log);
    }
    return log;
  }

  private boolean read(RowRecord record, JournalEntry entry, long order, boolean committed) {
    try {
      return record.read(entry, order, committed);
    } catch (ZferryException unreadable) {
      throw refusal(entry, unreadable.text()).causedBy(unreadable);
    }
  }

  private ZferryException refusal(JournalEntry entry, Message reason) {
    return ZferryException.data(
        "%s\nNothing was published. Correct the cause, and then discard the table's changes so far with %s.",
        describe(entry.sequence(), entry.recordNumber(), reason),
        option("resnapshot", job.table().name()));
  }

  private Message describe(long sequence, long recordNumber, Message reason) {
    return Message.of(
        "%s, record %d in %s: %s",
        job.table().name(),
        recordNumber,
        sequence == 0 ? "the snapshot" : "journal entry " + Long.toUnsignedString(sequence),
        reason);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(
        Stream.concat(Stream.of(rows, rejects), logs.values().stream().map(Log::file))
            .toArray(Closeable[]::new));
  }
}
