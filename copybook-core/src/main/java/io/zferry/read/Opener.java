package io.zferry.read;

import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import java.io.IOException;
import java.io.InputStream;

/** Opens files, wherever they are. */
public interface Opener {
  Opener FILES = FileStores::open;

  /** The stored bytes of a file from {@code position} on. It fails if the file has changed. */
  InputStream open(FileEntry file, long position) throws IOException;
}
