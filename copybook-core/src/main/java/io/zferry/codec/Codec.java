package io.zferry.codec;

import io.zferry.batch.Column;
import io.zferry.batch.Words;
import io.zferry.error.Message;
import java.util.BitSet;

/**
 * Turns one field's bytes into a column, and back. A codec is for one thread. It may read up to
 * {@link Words#SLACK} bytes past a field.
 */
public interface Codec {
  /**
   * Decodes the field at {@code starts[row] + offset} for each of {@code count} rows. A row whose
   * bytes are no value is made NULL and set in {@code bad}. The column is reused by the next call.
   */
  Column decode(byte[] data, int[] starts, int offset, int count, BitSet bad);

  /** Says what is wrong with a bad value, in words that follow its bytes: "is not a date". */
  String explain(byte[] data, int at);

  /** A sentence that names the option by which a bad value can be read, if there is one. */
  default Message advise(byte[] data, int at) {
    return Message.EMPTY;
  }

  /**
   * Writes each row's value at {@code starts[row] + offset}, and changes no other byte. A row whose
   * start is negative is left out. NULL is written as bytes that decode as NULL.
   */
  void encode(Column values, byte[] data, int[] starts, int offset, EncodeError.Handler errors);
}
