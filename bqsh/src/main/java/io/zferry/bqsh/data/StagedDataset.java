package io.zferry.bqsh.data;

import com.ibm.jzos.ZFile;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.HostDataset;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A dataset's copy under GCSDSNURI or GCSGDGURI: fixed records, in one object a generation. */
public record StagedDataset(String dsn, int lrecl, List<Bucket.Stored> objects) {
  /** The custom metadata key. Virtual tape libraries include the header's prefix in it. */
  public static final String LRECL_KEY = "x-goog-meta-lrecl";

  private static final byte[] GZIP_START = {0x1F, (byte) 0x8B, 8};
  private static final String GENERATION = "\\.G\\d{4}V\\d\\d";

  /** Looks for the dataset that is named, or else for that of DD INFILE, without opening it. */
  public static Optional<StagedDataset> find(StepContext step, Optional<String> named)
      throws IOException {
    if (named.isPresent()) {
      return find(step, named.get(), true);
    }
    Dd dd = Dd.require("INFILE", "the dataset to read");
    return find(step, dd.dataset(), !ZFile.readJFCB(dd.name()).getJfcbelnm().isBlank());
  }

  /** With {@code oneGeneration} false, a generation's name stands for its whole group. */
  private static Optional<StagedDataset> find(StepContext step, String dsn, boolean oneGeneration) {
    List<Bucket.Stored> plain =
        step
            .variables()
            .get("GCSDSNURI")
            .flatMap(prefix -> step.bucket().find(uri(prefix, dsn)))
            .stream()
            .toList();
    List<Bucket.Stored> generations =
        step.variables()
            .get("GCSGDGURI")
            .map(prefix -> generations(step, uri(prefix, dsn), oneGeneration))
            .orElse(List.of());
    if (!plain.isEmpty() && !generations.isEmpty() && !generations.containsAll(plain)) {
      throw ZferryException.setup(
          dsn + " exists under both GCSDSNURI and GCSGDGURI. Delete one of the copies.");
    }
    List<Bucket.Stored> objects = generations.isEmpty() ? plain : generations;
    objects.forEach(
        object ->
            step.spool().print("Reading " + object.version().uri() + " in place of " + dsn + "."));
    return objects.isEmpty()
        ? Optional.empty()
        : Optional.of(new StagedDataset(dsn, lrecl(objects), objects));
  }

  /** The URI of a dataset or member under a prefix. */
  public static String uri(String prefix, String dsn) {
    return prefix.replaceFirst("/+$", "") + "/" + dsn.replace('(', '/').replace(")", "");
  }

  public static boolean isGeneration(String dsn) {
    return dsn.matches(".*" + GENERATION);
  }

  private static List<Bucket.Stored> generations(StepContext step, String uri, boolean one) {
    if (one || !isGeneration(uri)) {
      return step.bucket().find(uri).stream().toList();
    }
    String base = uri.substring(0, uri.lastIndexOf('.'));
    return step.bucket().list(base + ".G").stream()
        .filter(object -> object.version().uri().substring(base.length()).matches(GENERATION))
        .toList();
  }

  private static int lrecl(List<Bucket.Stored> objects) {
    String first = objects.get(0).metadata().getOrDefault(LRECL_KEY, "");
    for (Bucket.Stored object : objects) {
      if (!first.matches("[1-9]\\d{0,4}") || !first.equals(object.metadata().get(LRECL_KEY))) {
        throw ZferryException.setup(
            object.version().uri()
                + " needs the custom metadata "
                + LRECL_KEY
                + ", with one record length for all generations.");
      }
    }
    return Integer.parseInt(first);
  }

  /** Opens the copy, to read it on the host. */
  public HostDataset open(StepContext step) {
    List<FixedRecords.Opening> streams =
        objects.stream().<FixedRecords.Opening>map(object -> () -> open(step, object)).toList();
    return new HostDataset(new Dd("INFILE", dsn), "FB", lrecl, new FixedRecords(streams, lrecl));
  }

  private static InputStream open(StepContext step, Bucket.Stored object) throws IOException {
    return isCompressed(step, object) ? step.bucket().openGzip(object) : step.bucket().open(object);
  }

  /** Whether the objects are uncompressed, so that they can be split at any record. */
  public boolean isPlain(StepContext step) throws IOException {
    for (Bucket.Stored object : objects) {
      if (isCompressed(step, object)) {
        return false;
      }
    }
    return true;
  }

  // Not every writer states its content encoding.
  private static boolean isCompressed(StepContext step, Bucket.Stored object) throws IOException {
    try (InputStream in = step.bucket().open(object)) {
      return object.gzip() || Arrays.equals(in.readNBytes(GZIP_START.length), GZIP_START);
    }
  }
}
