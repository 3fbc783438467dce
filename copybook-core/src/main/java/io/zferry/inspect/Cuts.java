package io.zferry.inspect;

import static java.util.Objects.requireNonNull;

import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.fit.SampledRecord;
import io.zferry.fit.TextCost;
import io.zferry.layout.CodePage;
import io.zferry.layout.Item;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.overrides.DescribedRdw;
import io.zferry.read.FramingDetector;
import io.zferry.read.FramingTrial;
import io.zferry.read.FramingTrials;
import io.zferry.read.Part;
import io.zferry.read.ReadPlan;
import io.zferry.read.RecordPeriod;
import io.zferry.read.Sample;
import io.zferry.read.TransferDiagnosis;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways in which a sample may be cut into records, from its bytes alone and for a layout. */
final class Cuts {
  private static final int MOST_RECORDS = 240;
  private static final int MOST_FRAMED = 20_000;

  /** The records of a cut are held to about this many bytes. */
  private static final int MOST_BYTES = 1 << 18;

  private static final int LEAST_RECORDS = 12;

  /** A layout that any record fits, so that only the descriptors decide. */
  private static final Copybook ANY = Copybook.of("", "01 ANY-RECORD. 05 FIRST-BYTE PIC X.");

  private final Sample sample;
  private final ReadOptions options;
  private final CodePage page;
  private final ReadPlan any;
  private final Map<Integer, Cut> fixed = new HashMap<>();

  /** The cut that descriptors or line ends give, whatever the layout. */
  private final @Nullable Cut framed;

  private @Nullable Cut withRdws;
  private final RecordPeriod.@Nullable Fit period;

  /** The bytes of the line end that closes each period. */
  private final int lineEnd;

  Cuts(Sample sample, ReadOptions options) throws IOException {
    this.sample = sample;
    this.options = options;
    page = options.encoding();
    any =
        ReadPlan.of(
            ANY,
            ReadOptions.DEFAULTS
                .with(ReadOption.ENCODING, page.name())
                .with(ReadOption.IGNORE_SURPLUS, "true")
                .with(ReadOption.RECFM, "V"));
    Optional<Framing> framing = stated().or(this::descriptors).or(this::lines);
    framed =
        framing.isPresent() && (framing.get().hasDescriptors() || framing.get() == Framing.LINES)
            ? framed(
                any.with(ReadOption.KEEP_RDW, "" + options.has(ReadOption.KEEP_RDW)), framing.get())
            : null;
    period = framed != null || !mayBe(Framing.FIXED) ? null : period().orElse(null);
    lineEnd =
        period == null || !TransferDiagnosis.endsEachRecord(sample, page, period.length(), 1)
            ? 0
            : TransferDiagnosis.endsEachRecord(sample, page, period.length(), 2) ? 2 : 1;
  }

  private Optional<Framing> stated() {
    return options
        .get(ReadOption.FRAMING)
        .or(() -> options.get(ReadOption.LENGTH_FIELD).map(field -> Framing.NONE));
  }

  private boolean mayBe(Framing framing) {
    return stated().orElse(framing) == framing;
  }

  private Optional<Framing> descriptors() {
    try {
      FramingTrials trials = new FramingTrials(any, sample);
      FramingTrial trial = trials.of(new FramingDetector(trials, "").detect());
      // A chain that breaks after some records is a damaged file.
      return trial.framing().hasDescriptors() && trial.filled() > (trial.holds() ? 0 : 3)
          ? Optional.of(trial.framing())
          : Optional.empty();
    } catch (ZferryException | IOException undecided) {
      return Optional.empty();
    }
  }

  /** Lines have no control codes but their ends, where packed numbers have many. */
  private Optional<Framing> lines() {
    TextCost text = TextCost.of(page);
    long ends = 0;
    long controls = 0;
    for (byte value : sample.bytes()) {
      if (TransferDiagnosis.isLineEnd(value, page)) {
        ends++;
      } else if (value == 0 || text.isControl(value) && (value < '\r' || value > 0x0F)) {
        controls++;
      }
    }
    return ends > 0 && controls <= ends / 10 && ends >= sample.bytes().length / Short.MAX_VALUE
        ? Optional.of(Framing.LINES)
        : Optional.empty();
  }

  private Cut framed(ReadPlan plan, Framing framing) throws IOException {
    List<byte[]> all = sample.records(plan, framing, MOST_FRAMED);
    int longest = all.stream().mapToInt(record -> record.length).max().orElse(0);
    List<SampledRecord> records = new ArrayList<>();
    for (byte[] record : SampledRecord.spread(all, wanted(longest))) {
      // A transfer drops the spaces at a line's end.
      byte[] whole = Arrays.copyOf(record, framing == Framing.LINES ? longest : record.length);
      Arrays.fill(whole, record.length, whole.length, page.space()[0]);
      records.add(SampledRecord.of(whole, 0, whole.length));
    }
    return new Cut(framing, longest, records, plan.options().has(ReadOption.KEEP_RDW));
  }

  private static int wanted(int length) {
    return Math.max(LEAST_RECORDS, Math.min(MOST_RECORDS, MOST_BYTES / Math.max(1, length)));
  }

  private Optional<RecordPeriod.Fit> period() {
    RecordPeriod whole = new RecordPeriod(sample, page);
    Optional<Integer> stated = options.get(ReadOption.LRECL);
    if (stated.isPresent()) {
      return Optional.of(whole.at(stated.get()));
    }
    Optional<RecordPeriod.Fit> dividing =
        whole.find().map(fit -> whole.reduced(fit, length -> true));
    if (dividing
        .filter(fit -> fit.regularity() >= 0.4 && fit.records() >= 2 * LEAST_RECORDS)
        .isPresent()) {
      return dividing;
    }
    // A file that is cut short is no whole number of its records.
    RecordPeriod free =
        new RecordPeriod(new Sample(sample.bytes(), false, Part.UNKNOWN_SIZE), page);
    Optional<RecordPeriod.Fit> found =
        free.find()
            .filter(fit -> fit.records() >= 2 * LEAST_RECORDS || fit.regularity() >= 0.6)
            .map(fit -> free.reduced(fit, length -> true))
            .filter(
                fit ->
                    dividing.isEmpty()
                        || fit.length() % dividing.get().length() != 0
                            && fit.regularity() > 1.5 * dividing.get().regularity())
            .or(() -> dividing);
    // Among records of several types, chance lines up the fields of every second or tenth.
    return whole
        .echo()
        .filter(echo -> found.isEmpty() || found.get().length() % echo.length() == 0)
        .or(() -> found);
  }

  Sample sample() {
    return sample;
  }

  /** The cut that the bytes show by themselves. */
  Optional<Cut> own() {
    return Optional.ofNullable(framed != null || period == null ? framed : fixed(period.length()));
  }

  /** Whether a line end was added to each of these fixed records, and is left out of them. */
  boolean hasLineEnds(Cut cut) {
    return lineEnd > 0
        && cut.framing() == Framing.FIXED
        && cut.length() == requireNonNull(period).length();
  }

  /** Every cut that could suit a layout. */
  List<Cut> of(Candidate candidate) throws IOException {
    List<Cut> cuts = new ArrayList<>(own().stream().toList());
    if (framed != null
        && framed.framing().hasDescriptors()
        && DescribedRdw.of(candidate.dataset(), options).isPresent()) {
      withRdws =
          withRdws != null
              ? withRdws
              : framed(any.with(ReadOption.KEEP_RDW, "true"), framed.framing());
      cuts.add(withRdws);
    }
    if (framed != null
        || lineEnd > 0
        || options.get(ReadOption.LRECL).isPresent() && period != null) {
      return cuts;
    }
    candidate
        .lengths()
        .filter(
            length ->
                mayBe(Framing.FIXED) && length <= sample.bytes().length && sample.mayHold(length))
        .filter(length -> period == null || length != period.length())
        .forEach(length -> cuts.add(fixed(length)));
    if (mayBe(Framing.NONE)
        && (stated().isPresent() || candidate.layout().walk().anyMatch(Item::slides))) {
      ReadPlan plan = new ReadPlan(candidate.dataset(), options);
      if (new FramingTrials(plan, sample).of(Framing.NONE).holds()) {
        cuts.add(framed(plan, Framing.NONE));
      }
    }
    return cuts;
  }

  Cut fixed(int length) {
    return fixed.computeIfAbsent(
        length,
        unseen -> {
          int kept = period != null && length == period.length() ? length - lineEnd : length;
          List<Integer> all =
              IntStream.range(0, Math.min(MOST_FRAMED, sample.bytes().length / length))
                  .boxed()
                  .toList();
          return new Cut(
              Framing.FIXED,
              length,
              SampledRecord.spread(all, wanted(length)).stream()
                  .map(index -> SampledRecord.of(sample.bytes(), index * length, kept))
                  .toList());
        });
  }

  /**
   * The options that cut the dataset this way.
   *
   * @param proved whether a copybook's numbers are valid in these records
   */
  List<Suggestion> suggestions(Cut cut, boolean proved) {
    String spelling = cut.framing().spelling();
    if (cut.framing() != Framing.FIXED) {
      String how =
          cut.framing() == Framing.NONE
              ? "Each record ends where its own fields say"
              : cut.framing() == Framing.LINES
                  ? "The file is text with line ends"
                  : "Each descriptor leads to the next";
      Suggestion framing =
          Suggestion.of(
              ReadOption.FRAMING,
              spelling,
              true,
              "%s. The longest record has %,d bytes",
              how,
              cut.length());
      return cut.keepsRdw()
          ? List.of(
              framing,
              new Suggestion(
                  ReadOption.KEEP_RDW,
                  "true",
                  true,
                  "The copybook fits best if its first four bytes are the RDW"))
          : List.of(framing);
    }
    RecordPeriod.Fit fit = new RecordPeriod(sample, page).at(cut.length());
    boolean found = period != null && period.length() == cut.length();
    String evidence;
    if (fit.isTelling()) {
      evidence =
          "At this length, fields start in the same "
              + Suggestion.count(fit.steadyEdges().size(), "column")
              + " in most records";
    } else if (proved) {
      evidence = "At this length, the copybook's numbers are valid";
    } else {
      evidence =
          found
              ? "The bytes repeat their pattern after this length far more often than after others"
              : "It is the copybook's length, but the data does not confirm it";
    }
    boolean sure = fit.isTelling() || proved || found;
    return List.of(
        new Suggestion(ReadOption.FRAMING, spelling, sure, "The records have no descriptors"),
        new Suggestion(ReadOption.LRECL, "" + cut.length(), sure, evidence));
  }
}
