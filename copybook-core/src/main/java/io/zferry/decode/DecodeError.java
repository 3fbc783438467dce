package io.zferry.decode;

import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.Field;
import java.util.HexFormat;
import java.util.function.Supplier;

/**
 * Why a record, an occurrence or an overlay does not decode. Most faults in overlays are never
 * shown, so the words are made on demand, while the batch's bytes are still there.
 *
 * @param item the item's path, or empty where the fault is the whole record's
 * @param position where its bytes are in the batch
 */
record DecodeError(String item, String picture, int position, int length, Supplier<Reason> reason) {
  static DecodeError of(Field field, int position, Supplier<Reason> reason) {
    return new DecodeError(field.name().path(), field.picture(), position, field.length(), reason);
  }

  DecodeError followedBy(Message advice) {
    return new DecodeError(item, picture, position, length, () -> reason.get().followedBy(advice));
  }

  Reject reject(byte[] data, int recordStart, int recordLength, long number, long offset) {
    String hex =
        HexFormat.of().withUpperCase().formatHex(data, recordStart, recordStart + recordLength);
    return new Reject(
        number, offset, item, picture, position - recordStart, length, reason.get(), hex);
  }
}
