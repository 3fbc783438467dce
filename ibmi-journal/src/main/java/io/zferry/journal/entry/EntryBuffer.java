package io.zferry.journal.entry;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/**
 * What QjoRetrieveJournalEntries returns.
 *
 * @param more whether entries were left for want of room
 */
public record EntryBuffer(List<JournalEntry> entries, boolean more) {
  private static final int HEADER = 64;
  private static final int LONGEST = 16 << 20;
  private static final int TO_FIRST = 4;
  private static final int COUNT = 8;
  private static final int CONTINUATION = 12;
  private static final int ALIGNMENT = 16;
  private static final byte EBCDIC_ZERO = (byte) 0xF0;
  private static final byte EBCDIC_ONE = (byte) 0xF1;

  /** Reads a buffer whose names are in the given page. {@code name} serves the message. */
  public static EntryBuffer of(String name, byte[] data, CodePage page) {
    ByteBuffer bytes = ByteBuffer.wrap(data);
    if (data.length <= CONTINUATION || bytes.getInt(0) > data.length || bytes.getInt(COUNT) < 0) {
      throw damaged(name);
    }
    Charset charset = page.charset();
    List<JournalEntry> entries = new ArrayList<>();
    int end = bytes.getInt(0);
    int at = bytes.getInt(TO_FIRST);
    for (int left = bytes.getInt(COUNT); left > 0; left--) {
      if (at <= CONTINUATION || (long) at + JournalEntry.HEADER > end) {
        throw damaged(name);
      }
      int length = left == 1 ? end - at : bytes.getInt(at);
      if (length < JournalEntry.HEADER || length > end - at) {
        throw damaged(name);
      }
      entries.add(new JournalEntry(bytes.slice(at, length), charset));
      at += length;
    }
    return new EntryBuffer(entries, data[CONTINUATION] == EBCDIC_ONE);
  }

  /** Reads a stream that holds one buffer, which starts with its own length, to its end. */
  public static byte[] read(String name, InputStream in) throws IOException {
    DataInputStream data = new DataInputStream(in);
    int length = data.readInt();
    if (length < HEADER || length > LONGEST) {
      throw damaged(name);
    }
    byte[] bytes = ByteBuffer.allocate(length).putInt(length).array();
    data.readFully(bytes, Integer.BYTES, length - Integer.BYTES);
    if (data.read() >= 0) {
      throw damaged(name);
    }
    return bytes;
  }

  private static ZferryException damaged(String name) {
    return ZferryException.data(
        "%s is damaged: it is not a complete buffer in the format RJNE0200.", name);
  }

  /** A buffer of just these entries. Only the displacement from each to the next may change. */
  public static byte[] join(List<JournalEntry> entries) {
    int size = HEADER + entries.stream().mapToInt(EntryBuffer::room).sum();
    ByteBuffer bytes = ByteBuffer.allocate(size);
    bytes.putInt(size).putInt(HEADER).putInt(entries.size()).put(EBCDIC_ZERO);
    int at = HEADER;
    for (JournalEntry entry : entries) {
      int next = at + room(entry);
      bytes.position(at).put(entry.bytes()).putInt(at, next == size ? 0 : next - at);
      at = next;
    }
    return bytes.array();
  }

  private static int room(JournalEntry entry) {
    return (entry.length() + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  }
}
