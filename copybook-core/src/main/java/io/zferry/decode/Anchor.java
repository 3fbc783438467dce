package io.zferry.decode;

import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stretch of a layout in which nothing slides. A field in it lies at its offset plus the anchor's
 * base. A scope starts with an anchor, and gets another after each variable table.
 */
final class Anchor {
  private final Scope scope;
  private final int from;
  private final List<Field> fields = new ArrayList<>();
  private final List<Field> ownSpaces = new ArrayList<>();
  private int end;
  private int requiredEnd = Integer.MIN_VALUE / 2;

  /** The base in each slot of the scope. */
  int[] bases = new int[0];

  /** The base in the slot that is being placed. */
  int base;

  Anchor(Scope scope, int from) {
    this.scope = scope;
    this.from = from;
    end = from;
  }

  int from() {
    return from;
  }

  void extendTo(int offset) {
    end = Math.max(end, offset);
  }

  /** Adds a field that has a column. */
  void add(Field field, CodePage page) {
    fields.add(field);
    if (mustBePresent(field)) {
      requiredEnd = Math.max(requiredEnd, field.end());
    }
    if (field.storage() instanceof Storage.Text text
        && !Arrays.equals(text.page().space(), page.space())) {
      ownSpaces.add(field);
    }
  }

  /** Whether a short record must have a field. Only text can be padded. */
  private static boolean mustBePresent(Field field) {
    Storage storage =
        field.storage() instanceof Storage.Temporal temporal ? temporal.digits() : field.storage();
    return field.length() > 0
        && !(storage instanceof Storage.Text || storage instanceof Storage.Graphic);
  }

  void place(RecordCursor walk, int slot, int newBase) {
    bases[slot] = newBase;
    base = newBase;
    walk.reach(newBase + end);
    if (newBase + end > walk.recordEnd) {
      placeShort(walk, slot);
    }
  }

  private void placeShort(RecordCursor walk, int slot) {
    if (base + requiredEnd > walk.recordEnd) {
      for (Field field : fields) {
        int position = base + field.offset();
        if (position + required(field, walk, position) > walk.recordEnd && mustBePresent(field)) {
          scope.fault(slot, walk.missing(field, position));
          return;
        }
      }
    }
    for (Field field : ownSpaces) {
      byte[] space = ((Storage.Text) field.storage()).page().space();
      int start = base + field.offset();
      for (int i = Math.max(start, walk.recordEnd); i < start + field.length(); i++) {
        walk.data[i] = space[(i - start) % space.length];
      }
    }
  }

  /** A VARCHAR needs its count and the text that it states, but not the room after that. */
  private static int required(Field field, RecordCursor walk, int position) {
    if (field.storage() instanceof Storage.Varying varying
        && position + Short.BYTES <= walk.recordEnd) {

      int stated = ByteBuffer.wrap(walk.data).getChar(position) * varying.width();
      return Math.min(field.length(), Short.BYTES + stated);
    }
    return field.length();
  }
}
