package io.zferry.bqsh.data;

import io.zferry.zos.host.Records;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;

/** Records of one length, from streams that are opened in turn. Each must hold whole records. */
final class FixedRecords implements Records {
  private static final int BUFFER = 1 << 16;

  /** Opens one stream. */
  interface Opening {
    InputStream open() throws IOException;
  }

  private final Iterator<Opening> streams;
  private final int lrecl;
  private InputStream in = InputStream.nullInputStream();

  FixedRecords(List<Opening> streams, int lrecl) {
    this.streams = streams.iterator();
    this.lrecl = lrecl;
  }

  @Override
  public int read(byte[] record) throws IOException {
    int length;
    while ((length = in.readNBytes(record, 0, lrecl)) == 0) {
      if (!streams.hasNext()) {
        return -1;
      }
      in.close();
      in = new BufferedInputStream(streams.next().open(), BUFFER);
    }
    if (length < lrecl) {
      throw new EOFException("the data ends after " + length + " of its " + lrecl + " bytes.");
    }
    return length;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
