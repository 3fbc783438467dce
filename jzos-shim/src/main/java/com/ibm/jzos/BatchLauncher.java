package com.ibm.jzos;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;

/** What IBM's batch launcher does before it calls a program. JZOS itself has no such class. */
public final class BatchLauncher {
  private static final int LONGEST_RECORD = 32760;

  private BatchLauncher() {}

  /** DD STDIN as {@code System.in} gives it: one line for each record, in the default charset. */
  public static InputStream standardInput() throws ZFileException {
    StringBuilder text = new StringBuilder();
    byte[] record = new byte[LONGEST_RECORD];
    RecordReader cards = RecordReader.open(Allocation.ofDd("STDIN"));
    try {
      for (int length = cards.read(record); length >= 0; length = cards.read(record)) {
        text.append(new String(record, 0, length, ZUtil.cardPage()).stripTrailing()).append('\n');
      }
    } finally {
      cards.close();
    }
    return new ByteArrayInputStream(text.toString().getBytes(Charset.defaultCharset()));
  }
}
