package io.zferry.files;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A local or gs:// file that is written in a scratch folder, so that it appears whole or not at
 * all. It takes the permissions of the file that it replaces, and a link to that file stays a link.
 */
public final class PartialFile implements Closeable {
  private final String target;
  private final String partial;
  private final @Nullable ScratchFolder scratch;

  public PartialFile(String path) throws IOException {
    target = resolved(path);
    String folder = ScratchFolder.newPath(FileStores.folderOf(target));
    partial = folder + "/partial";
    scratch = FileStores.isLocal(path) ? ScratchFolder.open(folder) : null;
  }

  /** The file or folder that a path stands for, once links are followed. */
  public static String resolved(String path) throws IOException {
    if (!FileStores.isLocal(path)) {
      return path;
    }
    Path file = Path.of(path);
    return Files.isRegularFile(file) || Files.isDirectory(file)
        ? file.toRealPath().toString()
        : FileStores.identity(path);
  }

  /** Refuses an output that is no ordinary file, or that is there and may not be replaced. */
  public static void check(String path, boolean replace) throws IOException {
    boolean local = FileStores.isLocal(path);
    if (path.isEmpty()
        || path.endsWith("/")
        || local && Files.exists(Path.of(path)) && !Files.isRegularFile(Path.of(path))) {
      throw ZferryException.setup("The output must be an ordinary file, and %s is not.", path);
    }
    if (!replace && (local ? Files.exists(Path.of(path)) : !FileStores.match(path).isEmpty())) {
      throw ZferryException.setup("%s exists. Give %s to replace it.", path, option("replace"));
    }
  }

  /** Refuses an output that is one of the run's inputs, or a folder that holds one. */
  public static void requireNotInput(String output, List<String> inputs) throws IOException {
    String real = resolved(output);
    for (String input : inputs) {
      String other = resolved(input);
      if (other.equals(real) || other.startsWith(real + "/")) {
        throw ZferryException.setup(
            "The output %s would replace %s, which this run reads. Name another output.",
            output, input);
      }
    }
  }

  /** Whether a file is what a write leaves while it runs, or when it is killed. */
  public static boolean isPartial(String path) {
    return List.of(path.split("/")).stream().anyMatch(ScratchFolder::isScratch);
  }

  public OutputStream create() throws IOException {
    return FileStores.create(partial);
  }

  /** Gives the file its name, once its stream is closed. */
  public void publish() throws IOException {
    publish(partial, target);
  }

  /** Makes a finished scratch file the output. */
  public static void publish(String scratchFile, String output) throws IOException {
    String real = resolved(output);
    if (FileStores.isLocal(real)
        && Files.exists(Path.of(real))
        && Files.getFileAttributeView(Path.of(real), PosixFileAttributeView.class) != null) {
      LocalFileStore.permit(
          scratchFile, PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(real))));
    }
    CommitGate.pass();
    FileStores.move(List.of(scratchFile), List.of(real));
  }

  /** Deletes what was not published. Closing an upload makes its object, also after a failure. */
  @Override
  public void close() {
    if (scratch != null) {
      scratch.close();
    } else {
      ScratchFolder.discard(FileStores.folderOf(partial).replaceFirst("/$", ""));
    }
  }
}
