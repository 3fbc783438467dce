package io.zferry.read;

import io.zferry.decode.Reject;
import io.zferry.error.Reason;
import io.zferry.error.ZferryException;
import io.zferry.fit.SampledRecord;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Overlays;
import io.zferry.layout.Storage;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.overrides.ByteOrderCheck;
import io.zferry.overrides.DescribedRdw;
import io.zferry.overrides.LengthField;
import io.zferry.overrides.OutsideCounters;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Looks at the first bytes of a dataset before any work starts on it. */
public final class Sources {
  public static final String REJECTS_SUFFIX = ".rejects.jsonl";

  private static final int RDW_RECORDS = 200;

  private Sources() {}

  /** Settles a dataset's framing, and refuses a file that plainly cannot be read right. */
  public static Source examine(ReadPlan plan, Dataset dataset, Opener opener) throws IOException {
    ByteOrderCheck.requireKnown(plan.layout(), plan.options());
    Optional<LengthField> ownLength = LengthField.of(plan.layout(), plan.options());
    Sample sample = sample(plan, dataset, opener, 0);
    Optional<Archive> archive = Archive.of(sample.bytes(), sample.size());
    // A layout of nothing but raw bytes carries any file.
    if (archive.isPresent()
        && !LayoutTraits.fields(plan.layout()).stream()
            .allMatch(field -> field.storage() instanceof Storage.Raw)) {
      throw archive.get().refusal(dataset.name());
    }
    Optional<Framing> given = plan.options().get(ReadOption.FRAMING);
    // The options that read a dataset, with its framing, also read its rejects.
    if (given.equals(Optional.of(Framing.REJECTS)) || dataset.name().endsWith(REJECTS_SUFFIX)) {
      if (!plan.layout().carries().isEmpty()) {
        throw ZferryException.setup(
            "%s: a rejects file does not contain the parent records that %s needs. Load the original dataset again.",
            dataset.name(), ReadOption.CARRY);
      }
      return new Source(dataset, Framing.REJECTS);
    }
    DelimitedFormat delimited = plan.layout().delimited();
    if (delimited != null) {
      return new Source(dataset, DelimitedFraming.of(plan, delimited, sample, dataset.name()));
    }
    FramingTrials trials = new FramingTrials(plan, sample);
    if (plan.options().has(ReadOption.UTF8_LINES) && plan.options().encoding().isEbcdic()) {
      // The other checks would find that the file is not EBCDIC.
      return new Source(dataset, Framing.LINES);
    }
    CodePageCheck pages = new CodePageCheck(plan, sample);
    TransferDiagnosis diagnosis = new TransferDiagnosis(trials, pages.census());
    Framing framing =
        given.isPresent() ? given.get() : new FramingDetector(trials, dataset.name()).detect();
    boolean wrongPage = pages.isWrong(framing);
    Source source = new Source(dataset, framing, diagnosis.advice(framing, wrongPage));
    if (plan.rules(framing).fixed() || framing == Framing.NONE && ownLength.isEmpty()) {
      OutsideCounters.refuse(plan.layout());
    }
    if (wrongPage) {
      throw ZferryException.data(
          "%s is not in the code page %s. %s",
          dataset.name(), plan.options().encoding().name(), source.advice());
    }
    if (framing == Framing.FIXED && sample.size() != Part.UNKNOWN_SIZE) {
      long whole = sample.size() / plan.lrecl();
      if (sample.size() % plan.lrecl() != 0) {
        throw ZferryException.data(
            Messages.of(
                source,
                Reject.whole(
                    whole + 1, whole * plan.lrecl(), Reason.of("%s", diagnosis.wrongLength()))));
      }
    }
    if (framing == Framing.FIXED && given.isEmpty() && diagnosis.hasAddedLineEnds()) {
      throw ZferryException.data(
          "%s does not hold %s. %s", dataset.name(), describe(source, plan), source.advice());
    }
    if (framing == Framing.FIXED && plan.options().get(ReadOption.LRECL).isEmpty()) {
      OptionalInt other = new RecordLengthCheck(trials).contradiction();
      if (other.isPresent()) {
        throw ZferryException.setup(
            "%s seems to have records of %d bytes, but its copybook describes %d. Is this the right copybook? If it is, set %s, or %s if that is the dataset's record length after all.",
            dataset.name(),
            other.getAsInt(),
            plan.lrecl(),
            ReadOption.LRECL.with(other.getAsInt()),
            ReadOption.LRECL.with(plan.lrecl()));
      }
    }
    PositionCheck.refuseCountedBytes(plan, sample, dataset.name());
    if (framing.hasDescriptors()) {
      refuseDescribedRdw(trials, framing, dataset.name());
    }
    return source;
  }

  private static void refuseDescribedRdw(FramingTrials trials, Framing framing, String name)
      throws IOException {
    ReadPlan plan = trials.plan();
    DescribedRdw suspect = DescribedRdw.of(plan.layout(), plan.options()).orElse(null);
    if (suspect == null || plan.rules(framing).fixed()) {
      return;
    }
    int trailers = plan.layout().trailer().records();
    List<byte[]> records = trials.sample().records(plan, framing, RDW_RECORDS + trailers);
    List<byte[]> data = records.subList(0, Math.max(0, records.size() - trailers));
    FramingTrial usual = trials.of(framing);
    FramingTrial kept = trials.with(ReadOption.KEEP_RDW, "true").of(framing);
    boolean fit =
        !data.isEmpty() && data.stream().allMatch(record -> suspect.fits(record, record.length));
    if (fit && kept.rejected() <= usual.rejected() || usual.rejectShare() > 0.5 && kept.isClean()) {
      throw suspect.refusal(name);
    }
  }

  /** Refuses to decode every overlay where they look like record types, and suggests rules. */
  public static void checkRecordTypes(ReadPlan plan, Source source, Opener opener)
      throws IOException {
    Optional<Overlays> types = RecordTypeCheck.unruled(plan.layout());
    if (types.isPresent() && !plan.options().has(ReadOption.ALL_OVERLAYS)) {
      List<SampledRecord> records =
          sample(plan, source.dataset(), opener, RecordTypeCheck.SAMPLE_BYTES)
              .records(plan, source.framing(), RecordTypeCheck.MOST_RECORDS)
              .stream()
              .map(record -> SampledRecord.of(record, 0, record.length))
              .toList();
      throw RecordTypeCheck.refusal(plan, types.get(), records);
    }
  }

  /** The framing in words. */
  public static String describe(Source source, ReadPlan plan) {
    return FramingDetector.describe(source.framing(), plan);
  }

  private static Sample sample(ReadPlan plan, Dataset dataset, Opener opener, int least)
      throws IOException {
    return Sample.of(
        dataset, Math.max(least / 4, Math.max(plan.lrecl(), plan.layout().length())), opener);
  }
}
