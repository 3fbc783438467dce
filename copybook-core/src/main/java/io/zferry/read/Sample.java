package io.zferry.read;

import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.framing.Window;
import io.zferry.options.Framing;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The first bytes of a dataset.
 *
 * @param whole whether they are all of it
 * @param size the dataset's size, or {@link Part#UNKNOWN_SIZE}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Sample(byte[] bytes, boolean whole, long size) {
  private static final int LEAST_BYTES = 1 << 17;

  /** Most framings fail on the first bytes, and so need no copy of the rest. */
  private static final int STEP = 1 << 13;

  /** Reads at least 128 KB, and room for four records of this length. */
  public static Sample of(Dataset dataset, int recordLength, Opener opener) throws IOException {
    int wanted = Math.max(LEAST_BYTES, 4 * recordLength);
    try (InputStream in = dataset.open(0, opener)) {
      byte[] bytes = in.readNBytes(wanted);
      boolean whole = bytes.length < wanted || bytes.length == dataset.bytes();
      return new Sample(bytes, whole, whole ? bytes.length : dataset.bytes());
    }
  }

  Framer framer(ReadPlan plan, Framing framing) {
    return plan.framer(framing, new Window(new ByteArrayInputStream(bytes), 0, STEP, 0, 0));
  }

  /** The first data records in it. */
  public List<byte[]> records(ReadPlan plan, Framing framing, int most) throws IOException {
    List<byte[]> records = new ArrayList<>();
    Framer framer = framer(plan, framing);
    try {
      for (int skipped = 0; records.size() < most && framer.next(); ) {
        if (skipped++ >= plan.layout(framing).header().records()) {
          records.add(
              Arrays.copyOfRange(framer.data(), framer.start(), framer.start() + framer.length()));
        }
      }
    } catch (FramingException endOfSample) {
      return records;
    }
    return records;
  }

  /** Whether the dataset may be a whole number of records of this length. */
  public boolean mayHold(int recordLength) {
    return size == Part.UNKNOWN_SIZE || size % recordLength == 0;
  }
}
