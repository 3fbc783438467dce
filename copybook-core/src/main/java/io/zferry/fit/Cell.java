package io.zferry.fit;

/**
 * Where one value lies in a sample.
 *
 * @param index the record's position in the sample
 */
public record Cell(SampledRecord record, int index, int at) {
  public byte[] bytes() {
    return record.bytes();
  }
}
