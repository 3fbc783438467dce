package io.zferry.benchmarks.uploader;

import io.zferry.benchmarks.readback.OrcTotals;
import io.zferry.benchmarks.workload.Dataset;
import io.zferry.testkit.storage.StorageService;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;

/** Holds what reached the bucket to the dataset: raw bytes by checksum, and ORC by its totals. */
record Arrival(StorageService storage, Dataset dataset) {
  /** Returns the bytes that are stored. */
  long check(Program program, Path scratch) throws IOException {
    List<String> objects = storage.list(Program.OUT);
    return switch (program) {
      case BARE, SCP -> checkBytes(objects);
      // A part's name ends with its range.
      case UPLOADER ->
          checkBytes(
              objects.stream()
                  .filter(uri -> uri.contains("/parts/"))
                  .sorted(
                      Comparator.comparingLong(uri -> Long.parseLong(uri.replaceFirst(".*-", ""))))
                  .toList());
      case REDACT, LAST4, TOKEN ->
          checkSize(objects.stream().filter(uri -> uri.contains("/parts/")).toList());
      case DECODE, DECODE_PLAIN ->
          checkTotals(objects.stream().filter(uri -> uri.contains("/orc/")).toList(), scratch);
    };
  }

  /** Masked records keep their length. */
  private long checkSize(List<String> objects) throws IOException {
    long total = objects.stream().mapToLong(storage::size).sum();
    if (total != Files.size(dataset.data())) {
      throw new IOException(total + " bytes arrived");
    }
    return total;
  }

  private long checkBytes(List<String> objects) throws IOException {
    Iterator<Path> files = dataset.files().iterator();
    long total = 0;
    InputStream in = InputStream.nullInputStream();
    byte[] block = new byte[1 << 20];
    for (String uri : objects) {
      CRC32C checksum = new CRC32C();
      for (long left = storage.size(uri); left > 0; ) {
        int taken = in.readNBytes(block, 0, (int) Math.min(left, block.length));
        checksum.update(block, 0, taken);
        left -= taken;
        if (taken == 0) {
          in.close();
          in = Files.newInputStream(files.next());
        }
      }
      if ((int) checksum.getValue() != storage.crc32c(uri)) {
        throw new IOException(uri + " does not hold the dataset's bytes");
      }
      total += storage.size(uri);
    }
    try (InputStream rest = in) {
      if (rest.read() >= 0 || files.hasNext()) {
        throw new IOException("only " + total + " bytes arrived");
      }
    }
    return total;
  }

  private long checkTotals(List<String> objects, Path scratch) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String uri : objects) {
      files.add(Files.write(scratch.resolve(files.size() + ".orc"), storage.read(uri)));
    }
    Optional<String> difference = OrcTotals.of(files).differenceFrom(dataset.contents().sound());
    if (difference.isPresent()) {
      throw new IOException("the ORC files are wrong: " + difference.get());
    }
    for (Path file : files) {
      Files.delete(file);
    }
    return objects.stream().mapToLong(storage::size).sum();
  }
}
