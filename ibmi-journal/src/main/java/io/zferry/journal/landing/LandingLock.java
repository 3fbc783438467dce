package io.zferry.journal.landing;

import io.zferry.cloud.GoogleAccess;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;

/**
 * Keeps a second collector out of a landing, where it would write other entries under the same
 * names. Applying needs no lock: it reads only files that never change, and a merge that another
 * has overtaken is refused.
 */
public interface LandingLock extends Closeable {
  /** Refuses to go on if another collector may have taken over. */
  void confirm();

  /** The system frees a local lock when its process ends, however it ends. */
  static LandingLock take(Landing landing, GoogleAccess google, Consumer<String> notes)
      throws IOException {
    String path = landing.path("collector.lock");
    if (!FileStores.isLocal(path)) {
      return BucketLease.take(path, google, BucketLease.BEAT, notes)
          .orElseThrow(() -> busy(landing));
    }
    Files.createDirectories(Path.of(landing.folder()));
    FileChannel file =
        FileChannel.open(Path.of(path), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!isFree(file)) {
      file.close();
      throw busy(landing);
    }
    return new LandingLock() {
      @Override
      public void confirm() {}

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }

  private static boolean isFree(FileChannel file) throws IOException {
    try {
      return file.tryLock() != null;
    } catch (OverlappingFileLockException heldByAnotherThread) {
      return false;
    }
  }

  private static ZferryException busy(Landing landing) {
    return new ZferryException(
        ZferryException.Kind.SERVICE,
        "Another run is collecting into " + landing.folder() + ". This one changed nothing.");
  }
}
