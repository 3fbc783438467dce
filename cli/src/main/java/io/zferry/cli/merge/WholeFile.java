package io.zferry.cli.merge;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.files.PartialFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** A local or gs:// file that appears whole or not at all. A name that ends in .gz is gzipped. */
public final class WholeFile {
  private static final int BUFFER = 1 << 16;

  /** What goes into the file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private WholeFile() {}

  public static void write(String path, boolean replace, Content content) throws IOException {
    PartialFile.check(path, replace);
    String folder = FileStores.folderOf(path);
    if (FileStores.isLocal(path) && !Files.isDirectory(Path.of(folder))) {
      throw ZferryException.setup("cannot create " + path + ": there is no folder " + folder);
    }
    try (PartialFile file = new PartialFile(path)) {
      try (OutputStream stored = new BufferedOutputStream(file.create(), BUFFER);
          OutputStream out = path.endsWith(".gz") ? new GZIPOutputStream(stored, BUFFER) : stored) {
        content.writeTo(out);
      }
      file.publish();
    }
  }
}
