package io.zferry.bqsh.convert;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import io.zferry.files.IncompleteMarker;
import io.zferry.read.Sources;
import io.zferry.zos.host.Spool;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The folder that the next step reads as {@code uri/*}. Files are made beside it, and only a whole
 * set of them is copied in. Cloud Storage cannot swap two sets at once, so until the old files are
 * gone the folder holds a guard: a file among the others that fails any load of them.
 */
public final class OutputFolder {
  private static final int CALLS_AT_ONCE = 8;

  private final Bucket bucket;
  private final Spool spool;
  private final String uri;
  private boolean changed;
  private final String run = UUID.randomUUID().toString().substring(0, 8);

  public OutputFolder(StepContext step, String given) {
    if (!given.matches("gs://[^/]+/.*[^/].*") || given.contains("*")) {
      throw new UsageException(
          given
              + " is refused: name a folder inside a bucket, as gs://bucket/name with no wildcard. Is a variable unset?");
    }
    uri = given.replaceFirst("/+$", "");
    bucket = step.bucket();
    spool = step.spool();
  }

  public String uri() {
    return uri;
  }

  public List<Bucket.Version> objects() {
    return bucket.versions(uri + "/");
  }

  /** Where this run's files wait. */
  String scratch() {
    return uri + ".zferry/" + run + "/";
  }

  /** Where this run's rejects are kept. Those of earlier runs stay. */
  String rejectsFile() {
    return uri + ".rejects/" + run + Sources.REJECTS_SUFFIX;
  }

  /** Whether this run has begun to change the folder, and has not finished or withdrawn. */
  boolean isChanged() {
    return changed;
  }

  void requireEmpty() {
    List<String> files =
        objects().stream().map(Bucket.Version::uri).filter(name -> !name.endsWith("/")).toList();
    if (!files.isEmpty()) {
      boolean unfinished = files.stream().anyMatch(IncompleteMarker::isMarker);
      throw new UsageException(
          uri
              + (unfinished
                  ? " holds the files of a step that did not end."
                  : " already holds data.")
              + " Give --replace to replace it.");
    }
  }

  /**
   * Puts a set of files in the place of the earlier sets of the same stem, and returns their names.
   *
   * @param files at least one
   * @param alone whether they take the place of all other files too
   */
  List<String> publish(List<Bucket.Version> files, String stem, boolean alone) {
    String start = uri + "/" + stem + "-" + run + "-";
    Pattern earlier =
        Pattern.compile(
            alone ? ".*" : Pattern.quote(uri + "/" + stem) + "-\\p{XDigit}{8}-\\w+\\.\\w+");
    String guardUri = IncompleteMarker.name(start, files.get(0).uri().replaceFirst(".*\\.", ""));
    Bucket.Version guard =
        bucket.upload(guardUri, ByteBuffer.wrap(IncompleteMarker.contents())).version();
    changed = true;
    List<Bucket.Version> old;
    try {
      old = matching(earlier);
      forAll(files, file -> bucket.copy(file, start + file.uri().replaceFirst(".*[-/]", "")));
    } catch (RuntimeException failed) {
      // A copy that got no clear refusal may still arrive, so then the guard stays.
      if (failed instanceof ZferryException refused
          && refused.kind() == ZferryException.Kind.SETUP) {
        withdraw(start, guard);
      }
      throw failed;
    }
    delete(old.stream().filter(object -> !object.equals(guard)).toList());
    List<Bucket.Version> present = matching(earlier);
    if (present.size() != files.size() + 1
        || !present.stream().allMatch(object -> object.uri().startsWith(start))) {
      // The other step may have taken the guard for an old file.
      bucket.upload(guardUri, ByteBuffer.wrap(IncompleteMarker.contents()));
      throw ZferryException.setup(
          "Another step wrote to " + uri + " at the same time. Run one of them again.");
    }
    bucket.delete(guard);
    return present.stream()
        .map(Bucket.Version::uri)
        .filter(name -> !name.equals(guardUri))
        .toList();
  }

  private void withdraw(String start, Bucket.Version guard) {
    tidy(
        start,
        () -> {
          delete(bucket.versions(start).stream().filter(object -> !object.equals(guard)).toList());
          bucket.delete(guard);
          changed = false;
        });
  }

  /** Deletes what is no longer needed. Failing to is worth no more than a warning. */
  void discard(String prefix) {
    tidy(prefix, () -> delete(bucket.versions(prefix)));
  }

  private void tidy(String prefix, Runnable deletion) {
    try {
      deletion.run();
    } catch (ZferryException failed) {
      spool.print("Warning: " + prefix + "* is left behind. " + failed.getMessage());
    }
  }

  public void delete(List<Bucket.Version> objects) {
    forAll(objects, bucket::delete);
  }

  private List<Bucket.Version> matching(Pattern names) {
    return objects().stream().filter(object -> names.matcher(object.uri()).matches()).toList();
  }

  private static void forAll(List<Bucket.Version> objects, Consumer<Bucket.Version> call) {
    ExecutorService pool = Executors.newFixedThreadPool(CALLS_AT_ONCE);
    try {
      CompletableFuture.allOf(
              objects.stream()
                  .map(object -> CompletableFuture.runAsync(() -> call.accept(object), pool))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException failed) {
      Throwables.throwIfUnchecked(requireNonNull(failed.getCause()));
      throw failed;
    } finally {
      pool.shutdown();
    }
  }
}
