package io.zferry.read;

import io.zferry.error.Message;
import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Finds the spaces or X'00' that fill out a record or a block, and would pass for records. */
public final class Padding {
  private static final int MOST_RECORDS = 512;

  /** In a file of fewer records, or in shorter ones, blanks are as likely to be values. */
  private static final int LEAST_RECORDS = 5;

  private static final int LEAST_LENGTH = 8;

  private final byte space;
  private final boolean spacesCount;

  private Padding(byte space, boolean spacesCount) {
    this.space = space;
    this.spacesCount = spacesCount;
  }

  /** The check for a source's records, or null where their length is more than a guess. */
  static @Nullable Padding of(ReadPlan plan, Source source) {
    if (source.framing() != Framing.FIXED
        || plan.options().get(ReadOption.LRECL).isPresent()
        || plan.lrecl() < LEAST_LENGTH
        || source.dataset().bytes() / plan.lrecl() < LEAST_RECORDS) {
      return null;
    }
    List<Field> fields = LayoutTraits.fields(plan.layout());
    // Zeros are an ordinary binary record, and blank lines an ordinary part of a text.
    return fields.stream().allMatch(field -> LayoutTraits.takesAnyBytes(field.storage()))
        ? null
        : new Padding(plan.options().encoding().space()[0], fields.size() > 1);
  }

  /** Fails if the framer's record and the next are both nothing but padding. */
  void refuseRun(Framer record) throws IOException {
    byte fill = record.data()[record.start()];
    if ((fill == 0 || fill == space && spacesCount)
        && isFilled(record.data(), record.start(), record.length(), fill)
        && record.isRepeated()) {
      throw new FramingException(
          record.offset(),
          Message.of(
              "this record and the next are all %s, which looks like padding. Their length was taken from the copybook. Set the dataset's own with %s, or remove the padding. With %s, they become rows.",
              fill == 0 ? "X'00'" : "spaces",
              ReadOption.LRECL,
              ReadOption.LRECL.with(record.length())));
    }
  }

  /**
   * The longer record length at which each record has data, and ends with a whole {@code length} of
   * padding.
   *
   * @param leastRecords how many such records it takes to be sure
   */
  public static OptionalInt paddedLength(
      Sample sample, int length, CodePage page, int leastRecords) {
    byte space = page.space()[0];
    int records = Math.min(MOST_RECORDS, sample.bytes().length / length);
    BitSet blank = new BitSet();
    for (int record = 0; record < records; record++) {
      int start = record * length;
      blank.set(
          record,
          isFilled(sample.bytes(), start, length, space)
              || isFilled(sample.bytes(), start, length, (byte) 0));
    }
    for (int times = 2; !blank.isEmpty() && times * leastRecords <= records; times++) {
      boolean regular = sample.mayHold(times * length);
      for (int first = 0; regular && first + times <= records; first += times) {
        regular = !blank.get(first) && blank.get(first + times - 1);
      }
      if (regular) {
        return OptionalInt.of(times * length);
      }
    }
    return OptionalInt.empty();
  }

  private static boolean isFilled(byte[] bytes, int start, int length, byte fill) {
    for (int at = start; at < start + length; at++) {
      if (bytes[at] != fill) {
        return false;
      }
    }
    return true;
  }
}
