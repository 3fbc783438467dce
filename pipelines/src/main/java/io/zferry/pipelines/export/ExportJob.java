package io.zferry.pipelines.export;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.zferry.encode.ControlRecord;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.pipelines.ingest.IngestResult;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSet;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.manifest.ExportOutcome;
import io.zferry.run.manifest.RawDataset;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One export on Beam. The workers write parts into a folder. The uploader fetches them from there,
 * or else they are joined into the target.
 *
 * @param outcome where the uploader looks for the end of the job, or null to join the parts
 */
public record ExportJob(Origin origin, ExportTarget target, String folder, @Nullable String outcome)
    implements Serializable {
  /** Runs the query, on a worker. Its pieces must be serializable. */
  public interface Origin extends Serializable {
    RowSet rows() throws IOException;
  }

  /** One piece, as it was written or as it failed. */
  record Written(
      int index,
      @Nullable Long expectedRows,
      RowCounts counts,
      RawDataset.@Nullable Part part,
      @Nullable ZferryException failure)
      implements Serializable {
    static Written failed(int index, Exception thrown) {
      ZferryException cause = IngestResult.Failed.causeOf(thrown);
      return new Written(
          index, null, RowCounts.NONE, null, new ZferryException(cause.kind(), cause.getMessage()));
    }
  }

  /**
   * Each attempt has a name of its own, so a repeated bundle never touches a part that is listed.
   */
  Written write(int index, RowPiece piece, @Nullable Long expectedRows) throws IOException {
    String name = String.format(Locale.ROOT, "part-%05d-%s", index, UUID.randomUUID());
    RowCounts counts;
    CheckedBytes records = new CheckedBytes(FileStores.create(folder + "/" + name));
    try (records;
        OutputStream rejects = new BufferedOutputStream(FileStores.create(rejectsOf(name)))) {
      counts = PieceEncoder.encode(piece, target.plan(), target.limit(), records, rejects);
    }
    return new Written(
        index,
        expectedRows,
        counts,
        new RawDataset.Part(name, false, records.count(), counts.records(), records.crc32c()),
        null);
  }

  private String rejectsOf(String part) {
    return folder + "/" + part + ".rejects";
  }

  /** Ends the export, given every piece in order. A repeat after success changes nothing. */
  void commit(List<Written> pieces) throws IOException {
    String note = requireNonNullElse(outcome, folder + "/outcome.json");
    if (StoredFiles.read(ExportOutcome.class, note).map(ExportOutcome::written).isPresent()) {
      return;
    }
    try {
      if (outcome == null) {
        join(pieces);
      } else {
        StoredFiles.write(outcome, list(pieces));
      }
    } catch (ZferryException failure) {
      ZferryException told = new ZferryException(failure.kind(), failure.forLog(note));
      try {
        StoredFiles.write(note, ExportOutcome.failed(failure));
      } catch (IOException unwritten) {
        // A twin of this step may be writing the same, and the runner repeats it anyway.
        told.addSuppressed(unwritten);
      }
      throw told;
    }
  }

  private ExportOutcome list(List<Written> pieces) throws IOException {
    RowCounts counts = total(pieces);
    String rejectsFile = folder + "/rejects.jsonl";
    if (counts.rejected() > 0) {
      try (OutputStream rejects = FileStores.create(rejectsFile)) {
        copyRejects(pieces, rejects);
      }
    }
    counts.judge(target.limit(), pieces.get(0).expectedRows(), rejectsFile);
    List<RawDataset.Part> parts = new ArrayList<>();
    parts.add(control("header", ControlRecord.header(target.plan(), counts.totals())));
    pieces.forEach(piece -> parts.add(requireNonNull(piece.part())));
    parts.add(control("trailer", ControlRecord.trailer(target.plan(), counts.totals())));
    parts.removeIf(part -> part.records() == 0);
    int controls =
        target.plan().dataset().header().records() + target.plan().dataset().trailer().records();
    return ExportOutcome.of(
        new ExportOutcome.Written(
            counts.rows(),
            counts.rejected(),
            counts.rejected() > 0 ? rejectsFile : null,
            parts,
            controls == 0 ? null : controls));
  }

  private RawDataset.Part control(String name, byte[] record) throws IOException {
    if (record.length == 0) {
      return new RawDataset.Part(name, false, 0, 0, "00000000");
    }
    CheckedBytes file = new CheckedBytes(FileStores.create(folder + "/" + name));
    try (file) {
      file.write(record);
    }
    return new RawDataset.Part(name, false, file.count(), 1, file.crc32c());
  }

  private void join(List<Written> pieces) throws IOException {
    String joined = folder + "/joined";
    if (FileStores.read(joined, 0).isPresent()) {
      return;
    }
    RowCounts counts = total(pieces);
    target.write(
        (records, rejects) -> {
          for (Written piece : pieces) {
            copy(requireNonNull(piece.part()), records);
          }
          copyRejects(pieces, rejects);
          return counts;
        },
        pieces.get(0).expectedRows(),
        counts.totals());
    FileStores.write(joined, "");
    FileStores.delete(
        FileStores.list(folder).stream().filter(path -> !path.equals(joined)).toList());
  }

  private static RowCounts total(List<Written> pieces) {
    RowCounts counts = RowCounts.NONE;
    for (Written piece : pieces) {
      if (piece.failure() != null) {
        throw piece.failure();
      }
      counts = counts.plus(piece.counts());
    }
    return counts;
  }

  private void copy(RawDataset.Part part, OutputStream out) throws IOException {
    CheckedBytes copied = new CheckedBytes(out);
    try (InputStream in = FileStores.open(folder + "/" + part.name(), 0)) {
      in.transferTo(copied);
    }
    if (copied.count() != part.bytes() || !copied.crc32c().equals(part.crc32c())) {
      throw new IOException(part.name() + " is not as it was written");
    }
  }

  private void copyRejects(List<Written> pieces, OutputStream out) throws IOException {
    for (Written piece : pieces) {
      if (piece.counts().rejected() > 0) {
        try (InputStream in = FileStores.open(rejectsOf(requireNonNull(piece.part()).name()), 0)) {
          in.transferTo(out);
        }
      }
    }
  }
}
