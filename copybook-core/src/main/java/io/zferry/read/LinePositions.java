package io.zferry.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.Message;
import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.layout.Storage;
import io.zferry.layout.Table;
import io.zferry.overrides.Utf8Lines;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Checks each line of UTF-8 that is only assumed to count characters. If counting bytes would give
 * other values, the line itself must show that characters are right.
 */
final class LinePositions {
  private final int fullLength;
  private final int[] textStarts;
  private final int[] starts;

  /** The offsets at which one value may end and another begin. */
  private final BitSet cuts = new BitSet();

  /** How many bytes of UTF-8 each character of the host's code page takes. */
  private final int[] widths = new int[256];

  private byte[] widened = new byte[0];

  LinePositions(ReadPlan plan) {
    fullLength = plan.lrecl();
    List<Field> fields = LayoutTraits.fields(plan.layout());
    starts = fields.stream().mapToInt(Field::offset).toArray();
    // A number may have leading spaces, so a digit after a space is no evidence for characters.
    textStarts =
        fields.stream()
            .filter(field -> field.storage() instanceof Storage.Text)
            .mapToInt(Field::offset)
            .toArray();
    for (Field field : fields) {
      cuts.set(field.offset());
      cuts.set(field.end());
    }
    plan.layout()
        .layouts()
        .flatMap(Layout::walk)
        .filter(Table.class::isInstance)
        .forEach(table -> cuts.set(table.offset(), Math.max(table.end(), fullLength)));
    Charset page = plan.options().encoding().charset();
    Arrays.setAll(
        widths, code -> new String(new byte[] {(byte) code}, page).getBytes(UTF_8).length);
  }

  /** Fails if the line, which is already in the host's code page, may as well count bytes. */
  void check(Framer line) throws FramingException {
    if (line.isAscii()) {
      return;
    }
    int bytes = widen(line);
    if (line.length() <= fullLength && bytes > fullLength) {
      return;
    }
    int firstWide = 0;
    while (widened[firstWide] >= 0) {
      firstWide++;
    }
    int nextCut = cuts.nextSetBit(firstWide + 1);
    if (nextCut >= 0
        && nextCut < bytes
        && wordStarts(textStarts, line.data(), line.start(), line.length())
            <= wordStarts(starts, widened, 0, bytes)) {
      throw new FramingException(
          line.offset(),
          Message.of(
              "this line has characters of several bytes, and does not show how its positions are counted. %s",
              Utf8Lines.choice()));
    }
  }

  /** Repeats each character once for each of its bytes in the file, and returns the length. */
  private int widen(Framer line) {
    if (widened.length < 3 * line.length()) {
      widened = new byte[6 * line.length()];
    }
    int length = 0;
    for (int i = 0; i < line.length(); i++) {
      byte character = line.data()[line.start() + i];
      for (int copies = widths[character & 0xFF]; copies > 0; copies--) {
        widened[length++] = character;
      }
    }
    return length;
  }

  /** How many of the offsets are just where a word starts. */
  static int wordStarts(int[] offsets, byte[] data, int start, int length) {
    int count = 0;
    for (int at : offsets) {
      if (at > 0 && at < length && data[start + at - 1] == ' ' && data[start + at] != ' ') {
        count++;
      }
    }
    return count;
  }
}
