package io.zferry.decode;

import io.zferry.batch.Column;
import io.zferry.error.Reason;
import io.zferry.layout.Field;
import java.nio.ByteBuffer;
import java.util.List;

/** An unpadded VARCHAR: what follows it starts where its text ends. */
record VarcharNode(Field field, int width, Scope scope, Anchor after) implements Node.Step {
  @Override
  public int place(RecordCursor walk, int slot, int base) {
    int position = base + field.offset();
    int room = field.length() - Short.BYTES;
    byte[] data = walk.data;
    int stated = ByteBuffer.wrap(data).getChar(position) * width;
    boolean counted = position + Short.BYTES <= walk.recordEnd;
    if (counted && stated > room) {
      scope.fault(
          slot,
          DecodeError.of(
              field,
              position,
              () ->
                  Reason.of(
                      "%s states a length of %s bytes, but has room for %s.",
                      Excerpt.hex(data, position, Short.BYTES), stated, room)));
    } else if (position + Short.BYTES + stated > walk.recordEnd) {
      scope.fault(slot, walk.missing(field, position));
    }
    int next = base - room + Math.min(stated, room);
    after.place(walk, slot, next);
    return next;
  }

  @Override
  public void decode(byte[] data, List<Column> columns) {}
}
