package io.zferry.encode;

import io.zferry.options.Framing;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Puts a framing around records. Closing it ends the last block, and leaves the stream open. */
public final class RecordOutput implements RecordSink, Closeable {
  /** Half a 3390 track, which is what z/OS chooses for variable records. */
  private static final int BLOCK = 27_998;

  private static final int WORD = WritePlan.DESCRIPTOR;
  private static final int CONTINUES = 0x100;
  private static final int CONTINUED = 0x200;

  private final WritePlan plan;
  private final OutputStream out;
  private final byte lineEnd;
  private final @Nullable Charset translated;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 17);

  /** Where the open block's BDW lies in the buffer, or -1. */
  private int block = -1;

  public RecordOutput(WritePlan plan, OutputStream out) {
    this.plan = plan;
    this.out = out;
    lineEnd = (byte) (plan.page().isEbcdic() && !plan.utf8Lines() ? 0x15 : '\n');
    translated = plan.utf8Lines() ? plan.page().charset() : null;
  }

  static boolean holdsLineEnd(byte[] data, int start, int length, boolean ebcdic) {
    for (int at = start; at < start + length; at++) {
      if (ebcdic ? data[at] == 0x15 || data[at] == 0x25 : data[at] == '\n') {
        return true;
      }
    }
    return length > 0 && data[start + length - 1] == '\r';
  }

  @Override
  public void records(byte[] data, int start, int length, int count) throws IOException {
    if (plan.framing() == Framing.FIXED) {
      put(data, start, length * count);
    } else {
      RecordSink.super.records(data, start, length, count);
    }
  }

  @Override
  public void record(byte[] data, int start, int length) throws IOException {
    if (plan.framing() == Framing.RDW || plan.framing() == Framing.BDW) {
      segments(data, start, length);
      return;
    }
    if (plan.framing() == Framing.ZOWE || plan.framing() == Framing.XCOM) {
      reserve(WORD)
          .putInt(plan.framing() == Framing.ZOWE ? length : Integer.reverseBytes(length) >>> 16);
    }
    if (plan.framing() == Framing.RDW_EXCLUSIVE) {
      reserve(WORD).putInt(length << 16);
    }
    if (translated == null) {
      put(data, start, length);
    } else {
      ByteBuffer line =
          StandardCharsets.UTF_8.encode(translated.decode(ByteBuffer.wrap(data, start, length)));
      put(line.array(), 0, line.limit());
    }
    if (plan.framing() == Framing.LINES) {
      reserve(1).put(lineEnd);
    }
  }

  private void segments(byte[] data, int start, int length) throws IOException {
    int done = 0;
    do {
      int rest = length - done;
      int room =
          plan.framing() == Framing.BDW
              ? blockRoom(plan.spanned() ? Math.min(1, rest) : rest)
              : WritePlan.LONGEST_UNSPANNED - WORD;
      int bytes = plan.spanned() ? Math.min(rest, room) : rest;
      int flags = (bytes < rest ? CONTINUES : 0) | (done > 0 ? CONTINUED : 0);
      reserve(WORD + bytes).putInt((WORD + bytes) << 16 | flags).put(data, start + done, bytes);
      done += bytes;
    } while (done < length);
  }

  /** The room for a segment's bytes, in a new block if the open one has less than is needed. */
  private int blockRoom(int needed) throws IOException {
    if (block < 0 || buffer.position() - block + WORD + needed > BLOCK) {
      endBlock();
      block = reserve(WORD + WritePlan.LONGEST_UNSPANNED).position();
      buffer.putInt(0);
    }
    return BLOCK - (buffer.position() - block) - WORD;
  }

  private void endBlock() {
    if (block >= 0) {
      buffer.putInt(block, (buffer.position() - block) << 16);
      block = -1;
    }
  }

  private void put(byte[] data, int start, int length) throws IOException {
    if (length > buffer.capacity() / 2) {
      drain();
      out.write(data, start, length);
    } else {
      reserve(length).put(data, start, length);
    }
  }

  private ByteBuffer reserve(int bytes) throws IOException {
    if (buffer.remaining() < bytes) {
      drain();
    }
    return buffer;
  }

  private void drain() throws IOException {
    out.write(buffer.array(), 0, buffer.position());
    buffer.clear();
  }

  @Override
  public void close() throws IOException {
    endBlock();
    drain();
  }
}
