package io.zferry.bqsh.storage;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.zos.host.HostDataset;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;

/** Writes each record as a line of text. A character that would be lost is refused. */
record Lines(CodePage from, Charset to, boolean trimmed) {
  void copy(HostDataset dataset, long most, OutputStream out) throws IOException {
    CharsetDecoder decoder = from.charset().newDecoder();
    CharsetEncoder encoder = to.newEncoder();
    ByteBuffer record = ByteBuffer.wrap(dataset.record());
    CharBuffer text = CharBuffer.allocate(0);
    ByteBuffer line = ByteBuffer.allocate(0);
    int length;
    for (long count = 0; count < most && (length = dataset.next()) >= 0; count++) {
      int room = (int) Math.ceil(length * decoder.maxCharsPerByte()) + 1;
      if (room > text.capacity()) {
        text = CharBuffer.allocate(room);
        line = ByteBuffer.allocate((int) Math.ceil(room * encoder.maxBytesPerChar()));
      }
      if (decoder.reset().decode(record.clear().limit(length), text.clear(), true).isError()
          || encoder.reset().encode(ended(text), line.clear(), true).isError()) {
        throw ZferryException.data(
            dataset.place()
                + " cannot be converted from "
                + from.name()
                + " into "
                + to.name()
                + ".");
      }
      out.write(line.array(), 0, line.position());
    }
  }

  /**
   * Copies a text file without the blanks at the end of each line. Other bytes stay as they are.
   */
  static void trim(InputStream text, OutputStream out) throws IOException {
    InputStream in = new BufferedInputStream(text);
    ByteArrayOutputStream blanks = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0; next = in.read()) {
      if (next == ' ' || next == '\t') {
        blanks.write(next);
        continue;
      }
      if (next != '\n' && next != '\r' && blanks.size() > 0) {
        blanks.writeTo(out);
      }
      blanks.reset();
      out.write(next);
    }
  }

  private CharBuffer ended(CharBuffer text) {
    int end = text.position();
    while (trimmed && end > 0 && Character.isWhitespace(text.get(end - 1))) {
      end--;
    }
    return text.position(end).put('\n').flip();
  }
}
