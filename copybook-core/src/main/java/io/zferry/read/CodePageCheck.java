package io.zferry.read;

import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.options.Framing;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/**
 * Tells whether text is plainly of the other family, ASCII or EBCDIC. Most pages map every byte, so
 * such text would give nonsense and no reject.
 */
public final class CodePageCheck {
  private static final int RECORDS = 20;

  private final ReadPlan plan;
  private final Sample sample;
  private final ByteHistogram census = new ByteHistogram();

  public CodePageCheck(ReadPlan plan, Sample sample) {
    this.plan = plan;
    this.sample = sample;
    census.add(sample.bytes(), 0, sample.bytes().length);
  }

  /** All the bytes of the sample. */
  public ByteHistogram census() {
    return census;
  }

  /** Whether the file, or the text fields of its records, are of the other family. */
  public boolean isWrong(Framing framing) throws IOException {
    CodePage page = plan.options().encoding();
    Predicate<ByteHistogram> isOther =
        page.isEbcdic() ? ByteHistogram::isPlainlyAscii : ByteHistogram::isPlainlyEbcdic;
    ByteHistogram text = new ByteHistogram();
    List<Field> fields = LayoutTraits.leadingText(plan.layout().tables().get(0).items(), page);
    for (byte[] record : sample.records(plan, framing, RECORDS)) {
      fields.forEach(
          field -> text.add(record, field.offset(), Math.min(field.end(), record.length)));
    }
    return isOther.test(text)
        || isOther.test(census) && LayoutTraits.isMostlyText(plan.layout(), page);
  }
}
