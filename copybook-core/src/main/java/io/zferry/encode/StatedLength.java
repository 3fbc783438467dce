package io.zferry.encode;

import io.zferry.batch.Words;
import io.zferry.codec.Codecs;
import io.zferry.codec.NumberCodec;
import io.zferry.error.Reason;
import io.zferry.layout.Field;
import io.zferry.layout.Limits;
import io.zferry.overrides.LengthField;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts or pads each record to the length that it states itself, for one thread. */
final class StatedLength {
  private final LengthField length;
  private final NumberCodec codec;
  private final byte space;
  private byte[] record = new byte[0];
  private int end;

  StatedLength(LengthField length, byte space) {
    this.length = length;
    this.space = space;
    codec = Codecs.number(length.field());
  }

  /** Takes a record. One that states zero or nothing gets its whole length. Returns its fault. */
  @Nullable Reason fit(byte[] data, int start, int bytes) {
    Field field = length.field();
    int at = start + field.offset();
    boolean unset =
        !codec.read(data, at).hasValue()
            || codec.number().low() == 0
                && (length.addend() < field.end()
                    || !isBlank(data, start + length.addend(), start + bytes))
            || isBlank(data, at, at + field.length());
    long stated = unset ? Math.max(bytes, least()) : codec.number().low() + length.addend();
    if (stated < least() || stated > Limits.RECORD_LENGTH) {
      return Reason.of(
          "its %s is no length of a record. Correct it, or make it 0 to have it computed.",
          field.name().cobol());
    }
    end = (int) stated;
    if (!isBlank(data, start + end, start + bytes)) {
      return Reason.of(
          "its record has data past the length that %s states. Correct that, or make it 0 to have it computed.",
          field.name().cobol());
    }
    record = end + Words.SLACK > record.length ? new byte[2 * end + Words.SLACK] : record;
    System.arraycopy(data, start, record, 0, Math.min(bytes, end));
    Arrays.fill(record, Math.min(bytes, end), end, space);
    return unset
            && !length.isRdw()
            && codec.write((long) end - length.addend(), record, field.offset()) != null
        ? Reason.of("the length of its record does not fit %s.", field.name().cobol())
        : null;
  }

  private int least() {
    return Math.max(start(), length.field().end());
  }

  private boolean isBlank(byte[] data, int from, int to) {
    for (int at = from; at < to; at++) {
      if (data[at] != space) {
        return false;
      }
    }
    return true;
  }

  byte[] data() {
    return record;
  }

  /** Where the record starts. The framing writes an RDW, so that is left out. */
  int start() {
    return length.isRdw() ? LengthField.RDW : 0;
  }

  int length() {
    return end - start();
  }
}
