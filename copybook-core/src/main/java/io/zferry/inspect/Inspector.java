package io.zferry.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.copybook.Copybook;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.fit.Fit;
import io.zferry.fit.SampledRecord;
import io.zferry.layout.CodePage;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.read.Archive;
import io.zferry.read.Dataset;
import io.zferry.read.LayoutTraits;
import io.zferry.read.Opener;
import io.zferry.read.Part;
import io.zferry.read.ReadPlan;
import io.zferry.read.RecordTypeCheck;
import io.zferry.read.Sample;
import io.zferry.read.SampleRejects;
import io.zferry.read.Source;
import io.zferry.read.Sources;
import io.zferry.read.TransferDiagnosis;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Says what a dataset is, from a sample of it. Options that the user gives are taken as true. */
public final class Inspector {
  /** A copybook fits if it explains this share of what a draft made for these very bytes does. */
  private static final double LEAST_SHARE = 0.5;

  private static final double MOST_BAD_RECORDS = 0.2;
  private static final int SHOWN_PROBLEMS = 3;

  private static final double NOISE = 0.02;
  private static final double CLEAR_SCORE = 0.07;

  /** How well a copybook fits. */
  private enum Match {
    BAD,
    /** Nothing speaks against it, but one long text field would do as well. */
    LIKE_TEXT,
    WEAK,
    GOOD
  }

  private final Dataset dataset;
  private final Opener opener;
  private final ReadOptions given;
  private final Library library;
  private final Sample head;
  private final List<Suggestion> suggestions = new ArrayList<>();
  private final List<Message> notes = new ArrayList<>();
  private List<Inspection.Ranked> ranked = List.of();

  private Inspector(Dataset dataset, Opener opener, ReadOptions given, Library library)
      throws IOException {
    this.dataset = dataset;
    this.opener = opener;
    this.given = given;
    this.library = library;
    head = Sample.of(dataset, DatasetSample.HEAD_BYTES / 4, opener);
  }

  public static Inspection inspect(
      Dataset dataset, Opener opener, ReadOptions given, Library library) throws IOException {
    return new Inspector(dataset, opener, given, library).inspect();
  }

  private Inspection inspect() throws IOException {
    Archive.refuse(dataset.name(), head.bytes(), head.size());
    if (head.bytes().length == 0) {
      throw ZferryException.data("%s is empty, so there is nothing to inspect.", dataset.name());
    }
    if (given.get(ReadOption.ENCODING).isEmpty() && given.get(ReadOption.DIALECT).isEmpty()) {
      suggestions.addAll(CodePageGuesser.of(head.bytes()));
    }
    if (TransferDiagnosis.hasReplacedCharacters(head)) {
      notes.add(TransferDiagnosis.REPLACED_CHARACTERS);
    }
    CodePage page = options().encoding();
    List<Candidate> candidates = library.candidates(page);
    if (library.isNamed() && candidates.get(0).isSelfDescribed()) {
      return asDescribed(candidates.get(0).copybook());
    }
    Sample positioned = page.equals(CodePage.UTF8) ? positioned() : head;
    Cuts cuts = new Cuts(positioned, options());
    Ranking ranking = new Ranking(dataset.name(), candidates, cuts, page);
    ranked = candidates.size() > 1 || !library.isNamed() ? ranking.shown() : List.of();
    Optional<Ranking.Entry> best = ranking.best();
    if (library.isNamed()) {
      Candidate named = candidates.get(0);
      Ranking.Entry entry =
          best.orElseGet(
              () ->
                  Ranking.measured(
                      named, cuts.fixed(named.dataset().length()), Integer.MAX_VALUE, page));
      if (match(entry, page) == Match.BAD) {
        notes.add(
            Message.of("The copybook's fields do not line up with the data. Is it the right one?"));
      }
      return described(
          entry,
          cuts,
          new Inspection.Description(
              entry.candidate().copybook(), false, true, words(entry.fit())));
    }
    Match match = best.map(entry -> match(entry, page)).orElse(Match.BAD);
    if (match == Match.BAD || match == Match.LIKE_TEXT) {
      return drafted(cuts, page);
    }
    Ranking.Entry entry = best.orElseThrow();
    String doubt =
        ranking
            .rival()
            .map(other -> ". " + other.candidate().name() + " has other fields, and fits as well")
            .orElse(
                match == Match.WEAK ? ", but it explains little more than plain text does" : "");
    return described(
        entry,
        cuts,
        new Inspection.Description(
            entry.candidate().copybook(), false, doubt.isEmpty(), words(entry.fit()) + doubt));
  }

  /** Lines of UTF-8 with one byte for each character, if their fields line up better that way. */
  private Sample positioned() throws IOException {
    byte[] narrow =
        new String(head.bytes(), UTF_8)
            .replaceFirst("^\\x{FEFF}", "")
            .replaceAll("[^\\x00-\\x7F]", "e")
            .getBytes(UTF_8);
    Sample characters =
        new Sample(narrow, head.whole(), head.whole() ? narrow.length : Part.UNKNOWN_SIZE);
    Optional<Cut> lines =
        new Cuts(characters, options())
            .own()
            .filter(cut -> cut.framing() == Framing.LINES && cut.length() > 0);
    Optional<CodePage> stated = given.get(ReadOption.HOST_ENCODING);
    if (lines.isEmpty() || stated.isPresent()) {
      return lines.isEmpty() || stated.equals(Optional.of(CodePage.UTF8)) ? head : characters;
    }
    Optional<Cut> bytes = new Cuts(head, options()).own();
    if (bytes.isEmpty()
        || narrow.length == head.bytes().length
        || draftScore(bytes.get(), CodePage.UTF8) <= draftScore(lines.get(), CodePage.UTF8)) {
      return characters;
    }
    suggestions.add(
        new Suggestion(
            ReadOption.HOST_ENCODING,
            "utf-8",
            true,
            "The fields line up if positions count bytes, and not characters"));
    return head;
  }

  private static double draftScore(Cut cut, CodePage page) {
    return measured(new Draft(cut, page), cut, page).fit().score();
  }

  private ReadOptions options() {
    return Suggestion.added(given, suggestions);
  }

  private static String words(Fit fit) {
    int valid = fit.records() - fit.badRecords();
    return Message.of(
            "Of %s, %,d %s valid",
            Suggestion.count(fit.records(), "tried record"), valid, valid == 1 ? "is" : "are")
        .text();
  }

  private static Match match(Ranking.Entry entry, CodePage page) {
    Fit fit = entry.fit();
    if (entry.cut().length() == 0
        || fit.badRecords() == fit.records()
        || fit.badRecords() > Math.max(2, MOST_BAD_RECORDS * fit.records())) {
      return Match.BAD;
    }
    double least = LEAST_SHARE * draftScore(entry.cut(), page);
    if (fit.score() < least - NOISE) {
      return Match.BAD;
    }
    return fit.score() < Math.max(least, NOISE)
        ? Match.LIKE_TEXT
        : fit.score() < CLEAR_SCORE ? Match.WEAK : Match.GOOD;
  }

  private static Ranking.Entry measured(Draft draft, Cut cut, CodePage page) {
    Candidate candidate =
        Candidate.of(
            Copybook.of("draft", draft.copybook()),
            "",
            ReadOptions.DEFAULTS.with(ReadOption.ENCODING, page.name()));
    return Ranking.measured(candidate, cut, Integer.MAX_VALUE, page);
  }

  private Inspection drafted(Cuts cuts, CodePage page) throws IOException {
    Optional<Cut> cut = cuts.own().filter(own -> own.length() > 0 && !own.records().isEmpty());
    if (cut.isEmpty()) {
      notes.add(
          Message.of(
              "The bytes show no records: no descriptors, no line ends, and no length at which fields line up. If the dataset is variable, send it again with its RDWs (FTP: QUOTE SITE RDW; Zowe: --record). If it is fixed, give %s.",
              ReadOption.LRECL));
      return new Inspection(dataset.name(), 0, false, ranked, null, suggestions, notes, false);
    }
    Draft draft = new Draft(cut.get(), page);
    Ranking.Entry entry = measured(draft, cut.get(), page);
    suggestions.addAll(draft.suggestions());
    return described(
        entry,
        cuts,
        new Inspection.Description(
            entry.candidate().copybook(),
            true,
            false,
            library.paths().isEmpty()
                ? "No copybook was given"
                : "No copybook of the library fits"));
  }

  private Inspection described(Ranking.Entry entry, Cuts cuts, Inspection.Description description)
      throws IOException {
    Cut cut = entry.cut();
    Fit fit = entry.fit();
    boolean binary = LayoutTraits.hasBinary(entry.candidate().dataset());
    if (cuts.hasLineEnds(cut) && binary) {
      notes.add(TransferDiagnosis.ADDED_LINE_ENDS);
    } else if (cuts.hasLineEnds(cut)) {
      cut = new Cut(Framing.LINES, cut.records().get(0).length(), cut.records());
    }
    if (binary
        && !options().encoding().isEbcdic()
        && (description.draft() || fit.badRecords() > MOST_BAD_RECORDS * fit.records())) {
      notes.add(TransferDiagnosis.TRANSLATED);
    }
    boolean proved =
        !description.draft()
            && fit.numbers() >= 2 * fit.records()
            && fit.badNumbers() <= 0.05 * fit.numbers();
    offer(0, cuts.suggestions(cut, proved));
    if (!entry.candidate().record().isEmpty()) {
      suggestions.add(
          new Suggestion(
              ReadOption.RECORD,
              entry.candidate().record(),
              true,
              "Of the program's records, it fits best"));
    }
    Candidate candidate = entry.candidate().with(options());
    DatasetSample sample =
        DatasetSample.of(
            dataset,
            cuts.sample(),
            new ReadPlan(candidate.dataset(), cut.in(options())),
            cut.framing(),
            opener);
    if (!sample.damage().isEmpty()) {
      notes.add(sample.damage());
    }
    OptionalLong records =
        sample.whole()
            ? OptionalLong.of(sample.records().size())
            : cut.framing() == Framing.FIXED && head.size() != Part.UNKNOWN_SIZE && sample.hasLast()
                ? OptionalLong.of(head.size() / cut.length())
                : OptionalLong.empty();
    offer(
        suggestions.size(),
        new FieldSuggestions(candidate, options(), sample, cut, records, notes).suggestions());
    return checked(description, sample);
  }

  /** Adds suggestions, without those that the user has settled. */
  private void offer(int position, List<Suggestion> offered) {
    suggestions.addAll(
        position,
        offered.stream()
            .filter(
                each ->
                    each.option().arity() == ReadOption.Arity.REPEATED
                            && each.option() != ReadOption.KEY
                        ? given.settings().stream()
                            .noneMatch(
                                setting ->
                                    setting.name().equals(each.option().name())
                                        && setting.value().equalsIgnoreCase(each.value()))
                        : given.all(each.option()).isEmpty())
            .toList());
  }

  /** An unload's own description says how it is read, so it is only checked. */
  private Inspection asDescribed(Copybook copybook) throws IOException {
    suggestions.clear();
    ReadPlan plan = ReadPlan.unkeyed(copybook, given);
    Framing framing = Sources.examine(plan, dataset, opener).framing();
    return checked(
        new Inspection.Description(copybook, false, true, "It describes the whole unload"),
        DatasetSample.of(dataset, head, plan, framing, opener));
  }

  /** Puts the sample through the checks and the decoder of a load. */
  private Inspection checked(Inspection.Description description, DatasetSample sample)
      throws IOException {
    boolean loads = sample.damage().isEmpty();
    try {
      ReadPlan plan = ReadPlan.of(description.copybook(), options());
      Source source = Sources.examine(plan, dataset, opener);
      if (RecordTypeCheck.unruled(plan.layout()).isPresent()
          && !plan.options().has(ReadOption.ALL_OVERLAYS)) {
        notes.add(
            Message.of(
                "A load stops until the record types have rules. Check the doubtful lines."));
        loads = false;
      } else {
        DatasetSample read =
            plan.options().has(ReadOption.UTF8_LINES)
                ? DatasetSample.of(dataset, head, plan, source.framing(), opener)
                : sample;
        if (loads && !read.damage().isEmpty()) {
          notes.add(read.damage());
        }
        loads &= hasNoRejects(plan, source, read) && read.damage().isEmpty();
      }
    } catch (ZferryException refused) {
      if (loads) {
        notes.add(Message.of("A load stops: %s", refused));
      }
      loads = false;
    }
    return new Inspection(
        dataset.name(),
        sample.records().size(),
        sample.whole(),
        ranked,
        description,
        suggestions,
        notes,
        loads);
  }

  private boolean hasNoRejects(ReadPlan plan, Source source, DatasetSample sample)
      throws IOException {
    List<SampledRecord> all = sample.records();
    int from = Math.min(all.size(), plan.layout().header().records());
    int to =
        Math.max(from, all.size() - (sample.hasLast() ? plan.layout().trailer().records() : 0));
    Map<String, Integer> problems = new LinkedHashMap<>();
    SampleRejects.each(
        plan,
        source.framing(),
        all.subList(from, to),
        reject ->
            problems.merge(
                (reject.field().isEmpty() ? "" : reject.field() + ": ") + reject.reason().problem(),
                1,
                Integer::sum));
    problems.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(SHOWN_PROBLEMS)
        .forEach(
            problem ->
                notes.add(
                    Message.of(
                        "A load rejects %s of the sample: %s",
                        Suggestion.count(problem.getValue(), "record"), problem.getKey())));
    if (!problems.isEmpty() && !source.advice().isEmpty() && !notes.contains(source.advice())) {
      notes.add(source.advice());
    }
    return problems.isEmpty();
  }
}
