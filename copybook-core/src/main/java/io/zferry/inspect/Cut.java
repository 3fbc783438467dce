package io.zferry.inspect;

import io.zferry.fit.SampledRecord;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;

/**
 * One way to cut a sample into records.
 *
 * @param length the length of fixed records, or else of the longest
 * @param records some of the records, from all over the sample
 * @param keepsRdw whether each record starts with its RDW
 */
record Cut(Framing framing, int length, List<SampledRecord> records, boolean keepsRdw) {
  Cut(Framing framing, int length, List<SampledRecord> records) {
    this(framing, length, records, false);
  }

  /** Whether a record should end where its own counts and type say. */
  boolean hasOwnLengths() {
    return framing != Framing.FIXED && framing != Framing.LINES;
  }

  /** The options, with what it takes to cut the dataset this way. */
  ReadOptions in(ReadOptions options) {
    ReadOptions framed = options.with(ReadOption.FRAMING, framing.spelling());
    if (keepsRdw) {
      return framed.with(ReadOption.KEEP_RDW, "true");
    }
    return framing == Framing.FIXED ? framed.with(ReadOption.LRECL, "" + length) : framed;
  }
}
