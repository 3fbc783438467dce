package io.zferry.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Replaces a local folder as a whole. The new folder is made beside the old one, and the two are
 * exchanged by renaming. Java cannot do that in one call, so a run that is killed between the two
 * renames leaves no folder, and the next run puts the old one back.
 */
public final class FolderSwap {
  private static final String MODE = "unix:mode";
  private static final String GROUP = "unix:gid";

  private final Path folder;
  private final Path old;

  /** A link to the folder stays a link. */
  public FolderSwap(String path) throws IOException {
    Path named = Path.of(path).toAbsolutePath();
    // Between the two renames, a link points at nothing.
    while (Files.isSymbolicLink(named) && Files.notExists(named)) {
      named = named.resolveSibling(Files.readSymbolicLink(named));
    }
    folder = Path.of(PartialFile.resolved(named.toString()));
    old = folder.resolveSibling("." + folder.getFileName() + ".zferry-old");
  }

  /**
   * Whether the folder can be renamed. A mount point cannot, and a shell whose working folder it is
   * would be left in the old one. Links and hidden folders, such as .git, would have to be moved.
   */
  public boolean isPossible() throws IOException {
    Path parent = folder.getParent();
    if (parent == null || !Files.exists(folder)) {
      return parent != null;
    }
    if (!Files.isWritable(parent)
        || Path.of("").toRealPath().startsWith(folder)
        || !Files.getFileStore(folder).equals(Files.getFileStore(parent))) {
      return false;
    }
    try (Stream<Path> paths = Files.walk(folder).skip(1)) {
      return paths.noneMatch(
          path -> Files.isSymbolicLink(path) || isHidden(path) && Files.isDirectory(path));
    }
  }

  private static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }

  /** Finishes or undoes the swap of a run that was killed. */
  public void recover() throws IOException {
    if (Files.exists(old)) {
      Closeable lock = lock();
      try (lock) {
        settle();
      }
    }
  }

  private Closeable lock() throws IOException {
    return FileStores.of(old.toString()).lock(folder + ".swap");
  }

  private void settle() throws IOException {
    if (Files.exists(folder)) {
      FileStores.deleteFolder(old.toString());
    } else if (Files.exists(old)) {
      Files.move(old, folder, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /**
   * Makes the folder hold these files, and its hidden files, and no others. The sources stay.
   *
   * @param files the source of each file, by its name in the folder
   */
  public void replace(Map<String, String> files, FolderCheck check) throws IOException {
    try (ScratchFolder scratch = ScratchFolder.beside(folder.toString())) {
      Path fresh = Files.createDirectory(Path.of(scratch.path(), "new"));
      for (Map.Entry<String, String> file : files.entrySet()) {
        link(Path.of(file.getValue()), fresh.resolve(file.getKey()));
      }
      Closeable lock = lock();
      try (lock) {
        settle();
        check.run();
        swap(fresh, Path.of(scratch.path(), "old"));
      }
    }
  }

  private void swap(Path fresh, Path discarded) throws IOException {
    if (!Files.exists(folder)) {
      CommitGate.pass();
      Files.move(fresh, folder, StandardCopyOption.ATOMIC_MOVE);
      return;
    }
    inherit(fresh);
    CommitGate.pass();
    Files.move(folder, old, StandardCopyOption.ATOMIC_MOVE);
    try {
      Files.move(fresh, folder, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failed) {
      settle();
      throw failed;
    }
    // If this fails, the next run deletes the old folder.
    boolean unused = old.toFile().renameTo(discarded.toFile());
  }

  /** Gives the new folder the old one's hidden files, permissions and group. */
  private void inherit(Path fresh) throws IOException {
    List<Path> entries;
    try (Stream<Path> paths = Files.walk(folder).skip(1)) {
      entries = paths.toList();
    }
    for (Path hidden : entries.stream().filter(FolderSwap::isHidden).toList()) {
      link(hidden, fresh.resolve(folder.relativize(hidden)));
    }
    if (folder.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      for (String attribute : List.of(GROUP, MODE)) {
        try {
          Files.setAttribute(fresh, attribute, Files.getAttribute(folder, attribute));
        } catch (FileSystemException refused) {
          System.getLogger(FolderSwap.class.getName())
              .log(
                  System.Logger.Level.WARNING,
                  folder + " could not keep its " + attribute,
                  refused);
        }
      }
    }
  }

  /** Gives a file a second name or, on another disk, a copy. */
  static void link(Path source, Path name) throws IOException {
    Files.createDirectories(name.getParent());
    try {
      Files.createLink(name, source);
    } catch (FileSystemException | UnsupportedOperationException noLink) {
      Files.copy(source, name, StandardCopyOption.COPY_ATTRIBUTES);
    }
  }
}
