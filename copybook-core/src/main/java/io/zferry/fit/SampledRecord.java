package io.zferry.fit;

import io.zferry.batch.Words;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One record of a sample.
 *
 * @param bytes the record, and room after it for a codec to read on
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SampledRecord(byte[] bytes, int length) {
  public static SampledRecord of(byte[] data, int start, int length) {
    byte[] bytes = new byte[length + Words.SLACK];
    System.arraycopy(data, start, bytes, 0, length);
    return new SampledRecord(bytes, length);
  }

  /** At most so many of some things, evenly spread. The first and the last are among them. */
  public static <T> List<T> spread(List<T> all, int most) {
    return all.size() <= most
        ? all
        : IntStream.range(0, most)
            .mapToObj(index -> all.get((int) ((long) index * (all.size() - 1) / (most - 1))))
            .toList();
  }
}
