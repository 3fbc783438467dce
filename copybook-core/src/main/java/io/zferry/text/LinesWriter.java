package io.zferry.text;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import java.io.IOException;
import java.io.OutputStream;

/** A text file with a line for each row. */
public abstract class LinesWriter implements BatchWriter {
  private static final int BUFFER = 1 << 17;

  protected final ByteSink text = new ByteSink();
  private final OutputStream out;

  protected LinesWriter(OutputStream out) {
    this.out = out;
  }

  /** Adds a row, with its line end, to the text. */
  protected abstract void writeLine(StructColumn batch, int row);

  @Override
  public final void write(StructColumn batch) throws IOException {
    for (int row = 0; row < batch.size(); row++) {
      writeLine(batch, row);
      if (text.size() >= BUFFER) {
        drain();
      }
    }
  }

  private void drain() throws IOException {
    int size = text.size();
    text.resize(0);
    out.write(text.bytes(), 0, size);
  }

  @Override
  public final void close() throws IOException {
    try (out) {
      if (text.size() > 0) {
        drain();
      }
    }
  }
}
