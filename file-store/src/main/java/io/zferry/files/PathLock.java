package io.zferry.files;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A local lock file that exists only while it is held, or after its holder was killed. The system
 * frees the lock however the process ends.
 */
public final class PathLock implements Closeable {
  private static final int POLL_MILLIS = 20;

  // POSIX frees a process's lock when any of its threads closes the file, so only one may open it.
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel file;

  private PathLock(Path path, FileChannel file) {
    this.path = path;
    this.file = file;
  }

  /** Waits for the lock. Its folder must exist. */
  public static PathLock take(String name) throws IOException {
    while (true) {
      Optional<PathLock> lock = tryTake(name);
      if (lock.isPresent()) {
        return lock.get();
      }
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("The run was stopped while it waited for " + name);
      }
    }
  }

  /** The lock, unless another thread or process has it. */
  public static Optional<PathLock> tryTake(String name) throws IOException {
    Path path = Path.of(FileStores.folderOf(name)).toRealPath().resolve(FileStores.nameOf(name));
    if (!OPEN.add(path)) {
      return Optional.empty();
    }
    boolean held = false;
    FileChannel file = null;
    try {
      file = FileChannel.open(path, CREATE, WRITE);
      // A file that holds a byte was deleted by its last holder after this thread opened it.
      held = file.tryLock() != null && file.size() == 0;
      return held ? Optional.of(new PathLock(path, file)) : Optional.empty();
    } finally {
      if (!held) {
        try {
          if (file != null) {
            file.close();
          }
        } finally {
          OPEN.remove(path);
        }
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (file.isOpen()) {
      try (file) {
        Files.deleteIfExists(path);
        file.write(ByteBuffer.allocate(1));
      } finally {
        OPEN.remove(path);
      }
    }
  }
}
