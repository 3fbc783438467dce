package io.zferry.read;

import io.zferry.error.Message;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Works out why records have data past their layout's end, and whether it can be ignored. */
final class SurplusCheck {
  private static final int RECORDS = 48;

  private SurplusCheck() {}

  /** What to do about such data, or nothing where the first records have none. */
  static Message advice(FramingTrials trials, Framing framing) throws IOException {
    int rejected = trials.of(framing).rejected();
    int left =
        rejected == 0 ? 0 : trials.with(ReadOption.IGNORE_SURPLUS, "true").of(framing).rejected();
    if (rejected == left || left > 0.1 * rejected) {
      return Message.EMPTY;
    }
    ReadPlan plan = trials.plan();
    if (framing == Framing.FIXED) {
      Optional<RecordPeriod.Fit> period =
          new RecordPeriod(trials.sample(), plan.options().encoding()).find();
      if (period.isPresent()
          && period.get().length() < plan.lrecl()
          && period.get().length() >= plan.layout().length()) {
        return Message.of(
            "The extra bytes look like further records. Try %s.",
            ReadOption.LRECL.with(period.get().length()));
      }
    }
    return shifted(plan, trials.sample().records(plan, framing, RECORDS))
        .map(
            field ->
                Message.of(
                    "The data seems to be shifted by the extra bytes, at or before %s. Does the copybook lack a field?",
                    field.name().path()))
        .orElseGet(
            () ->
                Message.of(
                    "If the copybook describes only the start of each record, add %s.",
                    ReadOption.IGNORE_SURPLUS));
  }

  /** The first field that the records start not at its offset, but later by their surplus. */
  private static Optional<Field> shifted(ReadPlan plan, List<byte[]> records) {
    CodePage page = plan.options().encoding();
    ByteKinds kinds = new ByteKinds(page);
    int surplus =
        records.stream().mapToInt(record -> record.length).max().orElse(0) - plan.layout().length();
    return LayoutTraits.leadingText(plan.layout().tables().get(0).items(), page).stream()
        .filter(field -> surplus > 0 && field.offset() > 0)
        .filter(
            field ->
                kinds.shareWithEdge(records, field.offset() + surplus) > 0.8
                    && kinds.shareWithEdge(records, field.offset()) < 0.5)
        .findFirst();
  }
}
