package io.zferry.pipelines.export;

import io.zferry.files.FileStores;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSet;
import io.zferry.run.manifest.RawDataset;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts that the workers of an export wrote into a folder, in the order of their rows. */
record EncodedParts(String folder, List<Part> parts) {
  /** One piece of the rows, and how many rows the source said that all pieces have. */
  record Task(int index, RowPiece piece, @Nullable Long expectedRows) implements Serializable {}

  /** One piece, as it was written. */
  record Part(int index, @Nullable Long expectedRows, RowCounts counts, RawDataset.Part file)
      implements Serializable {}

  EncodedParts {
    parts = parts.stream().sorted(Comparator.comparingInt(Part::index)).toList();
  }

  static List<Task> tasks(RowOrigin origin) throws IOException {
    try (RowSet rows = origin.rows()) {
      return IntStream.range(0, rows.pieces().size())
          .mapToObj(i -> new Task(i, rows.pieces().get(i), rows.count()))
          .toList();
    }
  }

  /** Each attempt has a name of its own, so a repeated task never touches a part that is listed. */
  static List<Part> encode(String folder, ExportTarget target, Task task) throws IOException {
    String name = String.format(Locale.ROOT, "part-%05d-%s", task.index, UUID.randomUUID());
    RowCounts counts;
    CheckedBytes records = new CheckedBytes(FileStores.create(folder + "/" + name));
    try (records;
        OutputStream rejects =
            new BufferedOutputStream(FileStores.create(rejectsOf(folder, name)))) {
      counts = PieceEncoder.encode(task.piece, target.plan(), target.limit(), records, rejects);
    }
    RawDataset.Part file =
        new RawDataset.Part(name, false, records.count(), counts.records(), records.crc32c());
    return List.of(new Part(task.index, task.expectedRows, counts, file));
  }

  private static String rejectsOf(String folder, String part) {
    return folder + "/" + part + ".rejects";
  }

  RowCounts counts() {
    return parts.stream().map(Part::counts).reduce(RowCounts.NONE, RowCounts::plus);
  }

  @Nullable Long expectedRows() {
    return parts.get(0).expectedRows();
  }

  void copyRecords(OutputStream out) throws IOException {
    for (Part part : parts) {
      CheckedBytes copied = new CheckedBytes(out);
      try (InputStream in = FileStores.open(folder + "/" + part.file.name(), 0)) {
        in.transferTo(copied);
      }
      if (copied.count() != part.file.bytes() || !copied.crc32c().equals(part.file.crc32c())) {
        throw new IOException(part.file.name() + " is not as it was written");
      }
    }
  }

  void copyRejects(OutputStream out) throws IOException {
    for (Part part : parts) {
      if (part.counts.rejected() > 0) {
        try (InputStream in = FileStores.open(rejectsOf(folder, part.file.name()), 0)) {
          in.transferTo(out);
        }
      }
    }
  }
}
