package io.zferry.read;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Words;
import io.zferry.decode.FieldValue;
import io.zferry.decode.RecordDecoder;
import io.zferry.decode.RecordRules;
import io.zferry.decode.Reject;
import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.DatasetLayout.Check;
import io.zferry.layout.DatasetLayout.CountCheck;
import io.zferry.layout.DatasetLayout.TotalCheck;
import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.masking.PrivateSpan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads headers and trailers, and holds a dataset to what they state. */
final class ControlRecordChecks {
  private ControlRecordChecks() {}

  /** Decodes a header or trailer, and notes its figures. Returns its fault, if it has one. */
  static @Nullable Reject read(
      DatasetLayout layout,
      boolean header,
      RecordRules rules,
      byte[] record,
      long number,
      long offset,
      Map<Integer, BigDecimal> figures) {
    Layout own = (header ? layout.header() : layout.trailer()).layout();
    if (own == null) {
      return null;
    }
    List<Reject> faults = new ArrayList<>();
    RecordDecoder decoder = new RecordDecoder(own, rules, "");
    decoder.add(new byte[0], record, 0, record.length, number, offset);
    decoder.decode(faults::add);
    String hint =
        header
            ? " The file should start with a header."
            : " The file should end with a trailer. Is it complete?";
    if (!faults.isEmpty()) {
      Reject fault = faults.get(0);
      return new Reject(
          number,
          offset,
          fault.field(),
          fault.picture(),
          fault.fieldOffset(),
          fault.fieldLength(),
          fault.reason().followedBy(Message.plain(hint)),
          fault.hex());
    }
    byte[] padded = Arrays.copyOf(record, Math.max(record.length, layout.length()) + Words.SLACK);
    for (int index = 0; index < layout.checks().size(); index++) {
      Check check = layout.checks().get(index);
      for (Field field : check.inHeader() == header ? check.fields() : List.<Field>of()) {
        Optional<BigDecimal> figure = FieldValue.number(field, padded, field.offset());
        if (figure.isEmpty()) {
          return Reject.whole(
              number,
              offset,
              Reason.of(
                  "%s does not hold a number.%s",
                  Message.plain(field.name().path()), Message.plain(hint)));
        }
        figures.merge(index, figure.get(), BigDecimal::add);
      }
    }
    return null;
  }

  /** Checks a whole dataset's counts against its header and trailer. */
  static void check(DatasetLayout layout, String name, Counts counts) {
    int controls = layout.header().records() + layout.trailer().records();
    if (counts.controls() != controls) {
      throw ZferryException.data(
          name
              + " has only "
              + counts.records()
              + " records, so it lacks its header or trailer. Is it complete?");
    }
    for (int index = 0; index < layout.checks().size(); index++) {
      Check check = layout.checks().get(index);
      BigDecimal stated = requireNonNull(counts.figures().get(index));
      BigDecimal found;
      String finding;
      if (check instanceof CountCheck count) {
        found =
            BigDecimal.valueOf(count.countsControls() ? counts.records() : counts.dataRecords());
        finding = "the file has " + found + (count.countsControls() ? " records" : " data records");
      } else {
        found = counts.sums().getOrDefault(index, BigDecimal.ZERO);
        finding =
            String.join(".", ((TotalCheck) check).column())
                + " sums to "
                + found.toPlainString()
                + (counts.rejects() > 0
                    ? " without the " + counts.rejects() + " rejected records"
                    : "");
      }
      if (stated.compareTo(found) != 0) {
        throw ZferryException.data(
            name
                + ": the "
                + (check.inHeader() ? "header" : "trailer")
                + "'s "
                + check.name()
                + " states "
                // It is a part of a private value if a data record was taken for the header or
                // trailer.
                + (PrivateSpan.of(layout).overlaps(check.field())
                    ? "another figure"
                    : stated.toPlainString())
                + ", but "
                + finding
                + ".");
      }
    }
  }
}
