package io.zferry.read;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.overrides.Utf8Lines;
import java.io.IOException;
import java.util.List;

/** Checks the guess of whether the positions in lines of UTF-8 count characters or bytes. */
final class PositionCheck {
  private static final int MOST_LINES = 10_000;

  private PositionCheck() {}

  /** Whether the lines were only detected, so that nothing says what their positions count. */
  static boolean isUnsettled(ReadPlan plan, Framing framing) {
    return framing == Framing.LINES
        && plan.options().get(ReadOption.FRAMING).isEmpty()
        && plan.options().encoding().equals(CodePage.UTF8)
        && LayoutTraits.fields(plan.layout()).size() > 1
        && Utf8Lines.isAllText(plan.layout(), CodePage.UTF8);
  }

  /** Fails at a line in which that matters. */
  static void requireAscii(Framer line) throws FramingException {
    if (!line.isAscii()) {
      throw new FramingException(
          line.offset(),
          Message.of("this line has characters of several bytes. %s", Utf8Lines.choice()));
    }
  }

  /** Refuses to count characters by default where the first lines fit better by bytes. */
  static void refuseCountedBytes(ReadPlan plan, Sample sample, String name) throws IOException {
    if (!plan.guessesPositions()) {
      return;
    }
    List<byte[]> characters =
        sample.records(
            plan.with(ReadOption.HOST_ENCODING, plan.options().encoding().name()),
            Framing.LINES,
            MOST_LINES);
    List<byte[]> bytes =
        sample.records(plan.with(ReadOption.UTF8_LINES, "false"), Framing.LINES, characters.size());
    int[] starts = LayoutTraits.fields(plan.layout()).stream().mapToInt(Field::offset).toArray();
    int lines = bytes.size() - (sample.whole() ? 0 : 1);
    boolean differ = false;
    boolean padded = lines > 1;
    long votes = 0;
    for (int line = 0; line < lines; line++) {
      padded &= bytes.get(line).length == plan.lrecl();
      if (bytes.get(line).length != characters.get(line).length) {
        differ = true;
        votes += wordStarts(starts, bytes.get(line)) - wordStarts(starts, characters.get(line));
      }
    }
    if (votes > 0 || differ && padded && votes == 0) {
      throw ZferryException.setup(
          "The lines of %s fit the copybook better if it counts bytes. %s",
          name, Utf8Lines.choice());
    }
  }

  private static int wordStarts(int[] offsets, byte[] line) {
    return LinePositions.wordStarts(offsets, line, 0, line.length);
  }
}
