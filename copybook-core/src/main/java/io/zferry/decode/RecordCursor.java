package io.zferry.decode;

import io.zferry.error.Reason;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One record on its way through the variable parts of its layout. Positions are in {@link #data}.
 */
final class RecordCursor {
  final CodePage page;
  final byte space;
  byte[] data = new byte[0];
  int recordStart;
  int recordEnd;

  /** Where the record should end, by its own counts and overlays. */
  int layoutEnd;

  /** The end of the record and of the spaces put after it. */
  int paddedEnd;

  RecordCursor(CodePage page) {
    this.page = page;
    space = page.space()[0];
  }

  void begin(byte[] bytes, int start, int length) {
    data = bytes;
    recordStart = start;
    recordEnd = start + length;
    layoutEnd = start;
    paddedEnd = recordEnd;
  }

  /** Notes that the layout goes on to {@code end}. */
  void reach(int end) {
    layoutEnd = Math.max(layoutEnd, end);
    padTo(end);
  }

  void padTo(int end) {
    if (end > paddedEnd) {
      Arrays.fill(data, paddedEnd, end, space);
      paddedEnd = end;
    }
  }

  DecodeError missing(Field field, int position) {
    int length = recordEnd - recordStart;
    if (IntStream.range(recordStart, recordEnd).allMatch(at -> data[at] == space)) {
      return DecodeError.of(
          field,
          position,
          () -> Reason.of("the record is empty or blank. If it is a stray empty line, remove it."));
    }
    return DecodeError.of(
        field,
        position,
        () -> Reason.of("the record has only %s bytes, and ends before this field does.", length));
  }
}
