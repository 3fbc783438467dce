package io.zferry.files;

import io.zferry.error.ZferryException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.UUID;

/**
 * A local or gs:// file that is written under a hidden name, so that it appears whole or not at
 * all. It takes the permissions of the file that it replaces, and a link to that file stays a link.
 */
public final class PartialFile implements Closeable {
  private static final String ENDING = ".zferry-partial";

  private final boolean local;
  private final boolean replacesLocal;
  private final String target;
  private final String partial;

  public PartialFile(String path) throws IOException {
    local = FileStores.isLocal(path);
    replacesLocal = local && Files.exists(Path.of(path));
    target = replacesLocal ? Path.of(path).toRealPath().toString() : path;
    partial = FileStores.folderOf(target) + "." + UUID.randomUUID() + ENDING;
  }

  /** Refuses an output that is no ordinary file, or that is there and may not be replaced. */
  public static void check(String path, boolean replace) throws IOException {
    boolean local = FileStores.isLocal(path);
    if (path.isEmpty()
        || path.endsWith("/")
        || local && Files.exists(Path.of(path)) && !Files.isRegularFile(Path.of(path))) {
      throw ZferryException.setup("the output must be an ordinary file, and " + path + " is not.");
    }
    if (!replace && (local ? Files.exists(Path.of(path)) : !FileStores.match(path).isEmpty())) {
      throw ZferryException.setup(path + " exists. Give --replace to write over it.");
    }
  }

  /** Whether a file is what a write leaves while it runs, or when it is killed. */
  public static boolean isPartial(String path) {
    return path.endsWith(ENDING);
  }

  public OutputStream create() throws IOException {
    if (local) {
      Path.of(partial).toFile().deleteOnExit();
    }
    OutputStream out = FileStores.create(partial);
    if (replacesLocal
        && Files.getFileAttributeView(Path.of(target), PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(
          Path.of(partial), Files.getPosixFilePermissions(Path.of(target)));
    }
    return out;
  }

  /** Gives the file its name, once its stream is closed. */
  public void publish() throws IOException {
    if (local) {
      Files.move(Path.of(partial), Path.of(target), StandardCopyOption.ATOMIC_MOVE);
    } else {
      FileStores.move(List.of(partial), List.of(target));
    }
  }

  /** Deletes what was not published. Closing an upload makes its object, also after a failure. */
  @Override
  public void close() throws IOException {
    FileStores.delete(List.of(partial));
  }
}
