package io.zferry.database.sync;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Column;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.database.reject.RejectsWriter;
import io.zferry.database.source.BadRow;
import io.zferry.database.source.BatchMasker;
import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.ResultBatches;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceReader;
import io.zferry.database.sync.StagedFile.Pass;
import io.zferry.encode.RowReject;
import io.zferry.error.Message;
import io.zferry.run.table.Changes;
import io.zferry.schema.ColumnType;
import io.zferry.text.CellText;
import io.zferry.warehouse.FlatFileWriter;
import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one query to scratch files, and sets aside those that cannot be read. */
final class PassWriter {
  private final SyncJob job;
  private final Pass pass;
  private final String stem;
  private final List<ColumnPart> all;
  private final List<ColumnPart> read;

  /** Each part's place in a batch, or -1 where it is not read. */
  private final int[] places;

  private @Nullable FlatFileWriter removals;
  private long rowsRead;
  private boolean skippedAny;

  PassWriter(SyncJob job, Pass pass) {
    this.job = job;
    this.pass = pass;
    stem = job.run().scratch() + "/" + UUID.randomUUID();
    all = job.relation().parts();
    read = pass == Pass.KEYS ? keyAndVersion() : all;
    places = all.stream().mapToInt(read::indexOf).toArray();
  }

  private List<ColumnPart> keyAndVersion() {
    SourceColumn version = requireNonNull(requireNonNull(job.delta()).version()).column();
    return all.stream()
        .filter(
            part -> job.relation().key().contains(part.source()) || part.source().equals(version))
        .toList();
  }

  boolean skippedAny() {
    return skippedAny;
  }

  StagedFile read(SourceReader source, String condition) throws SQLException, IOException {
    BatchMasker masker = new BatchMasker(job.masks(), read);
    try (ResultBatches batches = source.read(job.relation(), read, condition);
        FlatFileWriter writer = open(stem);
        RejectsWriter rejects = new RejectsWriter(stem + ".jsonl");
        Closeable unused = () -> IOUtils.close(removals)) {
      for (StructColumn batch = batches.next(); batch != null; batch = batches.next()) {
        List<BadRow> bad = masker.mask(batch, batches.bad());
        StructColumn good = bad.isEmpty() ? batch : sift(batch, bad, rejects);
        writer.write(staged(good, pass == Pass.KEYS ? Changes.KEEP : Changes.UPSERT));
        rowsRead += batch.size();
      }
      return new StagedFile(
          writer.file(),
          pass,
          condition,
          rejects.rejected(),
          removals == null ? null : removals.file());
    }
  }

  private FlatFileWriter open(String name) throws IOException {
    return new FlatFileWriter(name, job.warehouse().format(), job.stagedSchema());
  }

  /** Returns the good rows. A rejected row's key is deleted, or its old row would look current. */
  private StructColumn sift(StructColumn batch, List<BadRow> bad, RejectsWriter rejects)
      throws IOException {
    skippedAny = true;
    BitSet rejected = new BitSet();
    BitSet keyless = new BitSet();
    for (BadRow each : bad) {
      if (!rejected.get(each.row()) && pass != Pass.KEYS) {
        reject(batch, each, rejects);
      }
      rejected.set(each.row());
      if (job.relation().key().contains(each.value().column())) {
        keyless.set(each.row());
      }
    }
    int[] removed = rejected.stream().filter(row -> !keyless.get(row)).toArray();
    if (job.readsChanges() && pass != Pass.KEYS && removed.length > 0) {
      removals = removals != null ? removals : open(stem + "-removals");
      removals.write(staged(batch.select(removed, removed.length), Changes.DELETE));
    }
    int[] good = IntStream.range(0, batch.size()).filter(row -> !rejected.get(row)).toArray();
    return batch.select(good, good.length);
  }

  private void reject(StructColumn batch, BadRow bad, RejectsWriter rejects) throws IOException {
    SourceColumn column = bad.value().column();
    String source = job.relation().name();
    RowReject reject =
        new RowReject(
            rowsRead + bad.row() + 1,
            column.name(),
            column.typeName(),
            bad.value().reason(),
            CellText.of(ColumnType.struct(ColumnPart.schema(all).columns()), batch, bad.row()));
    rejects.add(reject.line(source), Message.of("%s: %s", source, reject.reason().message()));
    rejects.rejected().requireWithinCount(job.maxRejects());
  }

  private StructColumn staged(StructColumn batch, long action) {
    if (!job.readsChanges()) {
      return batch;
    }
    int rows = batch.size();
    int[] none = new int[rows];
    Arrays.fill(none, -1);
    Map<ColumnType.Kind, Column> nulls = new EnumMap<>(ColumnType.Kind.class);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      ColumnPart part = all.get(i);
      columns.add(
          places[i] >= 0
              ? batch.fields().get(places[i])
              : nulls.computeIfAbsent(
                  part.spec().type().kind(), kind -> part.newColumn().select(none, rows)));
    }
    columns.add(constant(action, rows));
    columns.add(
        constant(
            switch (pass) {
              case KEYS -> 0;
              case ROWS -> 1;
              case LATE_ROWS -> 2;
            },
            rows));
    return new StructColumn(columns, rows);
  }

  private static Column constant(long value, int rows) {
    LongColumn column = new LongColumn();
    column.reset(rows);
    Arrays.fill(column.values(), value);
    return column;
  }
}
