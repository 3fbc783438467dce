package io.zferry.database.reject;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.Message;
import io.zferry.files.FileStores;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes one task's rejects to a scratch file, which is made only if there are any. */
public final class RejectsWriter implements Closeable {
  private final String path;
  private @Nullable Writer lines;
  private Rejected rejected = Rejected.NONE;

  public RejectsWriter(String path) {
    this.path = path;
  }

  public void add(String line, Message description) throws IOException {
    if (lines == null) {
      lines = new BufferedWriter(new OutputStreamWriter(FileStores.create(path), UTF_8));
    }
    lines.write(line);
    lines.write('\n');
    rejected =
        new Rejected(
            rejected.count() + 1,
            List.of(path),
            rejected.count() == 0 ? description : rejected.first());
  }

  /** Its file is whole once this writer is closed. */
  public Rejected rejected() {
    return rejected;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(lines);
  }
}
