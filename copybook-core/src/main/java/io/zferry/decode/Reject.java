package io.zferry.decode;

import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.masking.Masked;
import java.io.Serializable;

/**
 * A record that gives no row.
 *
 * @param record its number from 1, in its range until the ranges are put together, then in its file
 * @param offset where it starts in its file
 * @param field the path of the item at fault, or empty where it is the whole record
 * @param fieldOffset where the bad bytes start in the record; negative for a parent's carried key
 * @param hex the whole record's bytes, or nothing where they are withheld
 * @param masked what has been done to those bytes
 */
public record Reject(
    long record,
    long offset,
    String field,
    String picture,
    int fieldOffset,
    int fieldLength,
    Reason reason,
    String hex,
    Masked masked)
    implements Serializable {
  public Reject(
      long record,
      long offset,
      String field,
      String picture,
      int fieldOffset,
      int fieldLength,
      Reason reason,
      String hex) {
    this(record, offset, field, picture, fieldOffset, fieldLength, reason, hex, Masked.NOTHING);
  }

  public Reject masked(Reason shown, String bytes, Masked how) {
    return new Reject(record, offset, field, picture, fieldOffset, fieldLength, shown, bytes, how);
  }

  /** A fault of a whole record, or of the bytes where one should be. */
  public static Reject whole(long record, long offset, Reason reason) {
    return new Reject(record, offset, "", "", 0, 0, reason, "");
  }

  public Reject after(long earlierRecords) {
    return new Reject(
        record + earlierRecords,
        offset,
        field,
        picture,
        fieldOffset,
        fieldLength,
        reason,
        hex,
        masked);
  }

  /** The message, without the file's name. */
  public Message describe() {
    String place = fieldOffset < 0 ? " in its parent" : " at offset " + fieldOffset;
    String item = field.isEmpty() ? "" : field + ", " + picture + place + ": ";
    return Message.of("record %d (byte %d): %s%s", record, offset, item, reason.message());
  }
}
