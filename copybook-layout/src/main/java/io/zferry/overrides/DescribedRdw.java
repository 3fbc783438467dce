package io.zferry.overrides;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Notices a copybook that starts with the RDW, as assembler and sort programs see a record. Read as
 * usual, each of its fields would be taken from four bytes too far on.
 */
public final class DescribedRdw {
  private static final Pattern LENGTH_NAME = Pattern.compile("(?i).*(RDW|LEN|LL$|LRECL|SIZE).*");
  private static final int MOST_DIGITS_VALUE = 9999;

  private final int length;
  private final Field first;

  private DescribedRdw(int length, Field first) {
    this.length = length;
    this.first = first;
  }

  /** The test for a layout that starts like an RDW, unless the options say whether it is one. */
  public static Optional<DescribedRdw> of(DatasetLayout layout, ReadOptions options) {
    List<Field> fields =
        layout.tables().get(0).items().stream()
            .flatMap(Items::fields)
            .filter(field -> field.offset() >= 0 && field.length() > 0)
            .limit(2)
            .toList();
    if (options.get(ReadOption.KEEP_RDW).isPresent() || fields.size() < 2) {
      return Optional.empty();
    }
    Field first = fields.get(0);
    boolean halves = first.end() == Short.BYTES && fields.get(1).end() == LengthField.RDW;
    boolean shaped =
        halves && first.storage() instanceof Storage.Binary
            || (halves || first.end() == LengthField.RDW)
                && first.name().path().toUpperCase(Locale.ROOT).contains("RDW");
    return shaped ? Optional.of(new DescribedRdw(layout.length(), first)) : Optional.empty();
  }

  /** Whether a record fits behind an RDW, and does not itself start with a length. */
  public boolean fits(byte[] record, int bytes) {
    if (bytes < Short.BYTES || bytes + LengthField.RDW > length) {
      return false;
    }
    int value = ByteBuffer.wrap(record).getChar(0);
    boolean named =
        LENGTH_NAME.matcher(first.name().cobol()).matches()
            || !(first.storage() instanceof Storage.Binary);
    return named
        ? value > length + LengthField.RDW
            || bytes + LengthField.RDW == length && value < bytes - LengthField.RDW
        : bytes + LengthField.RDW == length && value > MOST_DIGITS_VALUE;
  }

  /** The error for a dataset whose records fit. */
  public ZferryException refusal(String dataset) {
    return ZferryException.setup(
        "The copybook seems to describe the RDW: it starts with %s, and the records of %s do not. If so, add %s. If not, set %s=false.",
        first.name().path(), dataset, ReadOption.KEEP_RDW, ReadOption.KEEP_RDW);
  }
}
