package io.zferry.read;

import io.zferry.files.FileStores;
import java.io.IOException;
import java.io.InputStream;

/** Opens files, wherever they are. */
public interface Opener {
  Opener FILES = FileStores::open;

  /** The stored bytes of a file from {@code position} on. */
  InputStream open(String path, long position) throws IOException;
}
