package io.zferry.cloud.storage;

import static java.util.Objects.requireNonNull;

import com.google.api.services.storage.model.StorageObject;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.zferry.cloud.Backoff;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.Retries;
import io.zferry.cloud.ServiceFailure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStore;
import io.zferry.files.FileStores;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Cloud Storage as a file store. A gzip-encoded object is read decompressed, and its size is
 * unknown. A failure is an IOException whose cause is the {@link ZferryException}.
 */
public final class BucketFileStore implements FileStore {
  private static final int THREADS = 16;

  private final Supplier<Bucket> bucket;

  /** The access is asked for at the first use, so that a local run needs no credentials. */
  public BucketFileStore(Supplier<GoogleAccess> access) {
    bucket = Suppliers.memoize(() -> new Bucket(access.get()));
  }

  public BucketFileStore(Bucket bucket) {
    this.bucket = () -> bucket;
  }

  /** Makes all gs:// paths of this process use this access. */
  public static void register(Supplier<GoogleAccess> access) {
    FileStores.register("gs", new BucketFileStore(access));
  }

  @Override
  public InputStream open(String path, long position) throws IOException {
    return open(
        checked(() -> bucket.get().find(path)).orElseThrow(() -> new NoSuchFileException(path)),
        position);
  }

  /** Every request names the generation, so nothing is left to check on closing. */
  @Override
  public InputStream open(FileEntry listed, long position) throws IOException {
    return listed.version().isEmpty()
        ? open(listed.path(), position)
        : open(unchanged(listed), position);
  }

  @Override
  public void requireUnchanged(FileEntry listed) throws IOException {
    if (!listed.version().isEmpty()) {
      unchanged(listed);
    }
  }

  private Bucket.Stored unchanged(FileEntry listed) throws IOException {
    return checked(() -> bucket.get().find(listed.path()))
        .filter(now -> listed.version().equals(Long.toString(now.version().generation())))
        .orElseThrow(listed::changed);
  }

  private InputStream open(Bucket.Stored object, long position) throws IOException {
    InputStream stored =
        new FilterInputStream(bucket.get().open(object, object.gzip() ? 0 : position)) {
          @Override
          public int read() throws IOException {
            return checked(in::read);
          }

          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            return checked(() -> in.read(bytes, offset, length));
          }
        };
    if (!object.gzip()) {
      return stored;
    }
    try {
      InputStream decompressed = new GZIPInputStream(stored, FastGzip.BLOCK);
      decompressed.skipNBytes(position);
      return decompressed;
    } catch (ZipException notGzip) {
      stored.close();
      throw ZferryException.setup(
          "%s has Content-Encoding: gzip, but is not valid gzip. Upload it again.",
          object.version().uri());
    }
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return new FilterOutputStream(checked(() -> bucket.get().create(path))) {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        checked(
            () -> {
              out.write(bytes, offset, length);
              return path;
            });
      }

      @Override
      public void close() throws IOException {
        checked(
            () -> {
              out.close();
              return path;
            });
      }
    };
  }

  @Override
  public List<FileEntry> match(String pattern) throws IOException {
    ObjectGlob glob = new ObjectGlob(pattern);
    if (glob.prefix().equals(pattern)) {
      return checked(() -> bucket.get().find(pattern)).stream()
          .map(object -> entry(object.version(), object.size(), object.gzip()))
          .toList();
    }
    List<FileEntry> candidates = files(glob.prefix());
    // As on a local disk, a file's own name comes before its meaning as a pattern.
    Predicate<String> wanted =
        candidates.stream().map(FileEntry::path).anyMatch(pattern::equals)
            ? pattern::equals
            : glob.matcher();
    return candidates.stream().filter(file -> wanted.test(file.path())).toList();
  }

  @Override
  public List<String> list(String folder) throws IOException {
    return files(folder + "/").stream().map(FileEntry::path).toList();
  }

  /** Leaves out the empty objects that the console makes to stand for folders. */
  private List<FileEntry> files(String prefix) throws IOException {
    return checked(() -> bucket.get().listing(prefix)).stream()
        .filter(object -> !object.getName().endsWith("/"))
        .map(BucketFileStore::entry)
        .toList();
  }

  private static FileEntry entry(StorageObject object) {
    return entry(
        Bucket.version(object), Bucket.size(object), "gzip".equals(object.getContentEncoding()));
  }

  private static FileEntry entry(Bucket.Version version, long size, boolean gzipEncoded) {
    return new FileEntry(
        version.uri(),
        gzipEncoded ? FileEntry.UNKNOWN_SIZE : size,
        Long.toString(version.generation()));
  }

  @Override
  public void move(List<String> from, List<String> to) throws IOException {
    inParallel(
        from.size(),
        i -> {
          if (!from.get(i).equals(to.get(i))) {
            bucket.get().move(from.get(i), to.get(i));
          }
        });
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    inParallel(paths.size(), i -> bucket.get().delete(paths.get(i), null));
  }

  /** No request is still in progress when this returns or throws. */
  private static void inParallel(int count, IntConsumer work) throws IOException {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<Integer> done :
          IntStream.range(0, count).mapToObj(i -> pool.submit(() -> work.accept(i), i)).toList()) {
        done.get();
      }
    } catch (ExecutionException failed) {
      Throwable cause = requireNonNull(failed.getCause());
      Throwables.throwIfInstanceOf(cause, Error.class);
      throw new IOException(cause.getMessage(), ServiceFailure.of("Changing files", cause));
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new IOException(Backoff.interrupted());
    } finally {
      pool.shutdownNow();
      Uninterruptibles.awaitTerminationUninterruptibly(pool);
    }
  }

  private static <T> T checked(Retries.Call<T> work) throws IOException {
    try {
      return work.make();
    } catch (ZferryException failed) {
      throw new IOException(failed.getMessage(), failed);
    }
  }

  @Override
  public List<FileEntry> listWithSizes(String folder) throws IOException {
    return files(folder + "/");
  }

  @Override
  public boolean exists(String path) throws IOException {
    return checked(() -> bucket.get().find(path)).isPresent();
  }
}
