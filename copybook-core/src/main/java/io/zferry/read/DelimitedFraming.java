package io.zferry.read;

import io.zferry.delimited.DelimitedRecords;
import io.zferry.error.ZferryException;
import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.layout.CodePage;
import io.zferry.layout.DelimitedFormat;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.RecordFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out the framing of a delimited file, and checks its code page and its header. */
final class DelimitedFraming {
  /** The pages by their byte order marks. */
  private static final Map<String, String> UTF16 = Map.of("feff", "UTF-16BE", "fffe", "UTF-16LE");

  private DelimitedFraming() {}

  static Framing of(ReadPlan plan, DelimitedFormat format, Sample sample, String name)
      throws IOException {
    checkPage(plan.options().encoding(), sample, name);
    Optional<Framing> given = plan.options().get(ReadOption.FRAMING);
    Framing framing = given.isPresent() ? given.get() : detect(plan, sample);
    if (framing == Framing.NONE
        || framing == Framing.FIXED && plan.options().get(ReadOption.LRECL).isEmpty()) {
      throw ZferryException.setup(
          "%s is delimited, so its records need line ends, descriptors, or a fixed length that is set with %s.",
          name, ReadOption.LRECL);
    }

    checkHeader(plan, format, sample, framing, name);
    return framing;
  }

  /** The commas, quotes and digits of one family are control codes or rare letters in the other. */
  private static void checkPage(CodePage page, Sample sample, String name) {
    String start = HexFormat.of().formatHex(sample.bytes(), 0, Math.min(2, sample.bytes().length));
    if (page.space().length > 1 && !UTF16.containsValue(page.name())) {
      throw ZferryException.setup(
          "%s cannot be read as delimited text in %s. Set %s or %s.",
          name,
          page.name(),
          ReadOption.ENCODING.with("UTF-16BE"),
          ReadOption.ENCODING.with("UTF-16LE"));
    } else if (!UTF16.getOrDefault(start, page.name()).equals(page.name())) {
      throw ZferryException.data(
          "%s starts with the byte order mark of UTF-16. Set %s.",
          name, ReadOption.ENCODING.with(UTF16.getOrDefault(start, "")));
    }
    ByteHistogram census = new ByteHistogram();
    census.add(sample.bytes(), 0, sample.bytes().length);
    if (page.isEbcdic() ? census.isPlainlyAscii() : census.isPlainlyEbcdic()) {
      throw ZferryException.data(
          "%s is not in the code page %s. It looks like %s. Set its page with %s.",
          name,
          page.name(),
          page.isEbcdic() ? "ASCII or UTF-8" : "EBCDIC",
          ReadOption.ENCODING.with(page.isEbcdic() ? "UTF-8" : "037"));
    }
  }

  /**
   * The columns' names would load as a row of text, and in another order they show shifted values.
   */
  private static void checkHeader(
      ReadPlan plan, DelimitedFormat format, Sample sample, Framing framing, String name)
      throws IOException {
    Framer framer = sample.framer(plan, framing);
    try {
      if (!framer.next()) {
        return;
      }
    } catch (FramingException reportedWhenRead) {
      return;
    }
    List<String> first =
        new DelimitedRecords(format, plan.options().encoding(), plan.isPadded(framing))
                .values(
                    Arrays.copyOfRange(
                        framer.data(), framer.start(), framer.start() + framer.length()))
                .stream()
                .map(value -> value.toUpperCase(Locale.ROOT))
                .toList();
    List<String> names =
        format.columns().stream()
            .map(column -> column.field().name().cobol().toUpperCase(Locale.ROOT))
            .toList();
    if (!Set.copyOf(first).equals(Set.copyOf(names))) {
      return;
    }
    if (!first.equals(names)) {
      throw ZferryException.setup(
          "The header of %s has the columns in the order %s, but the table's order is %s. Put the table's columns in the file's order.",
          name, String.join(", ", first), String.join(", ", names));
    } else if (plan.layout().header().records() == 0) {
      throw ZferryException.setup(
          "%s starts with the names of its columns. Add %s.", name, ReadOption.HEADER.with(1));
    }
  }

  /** Text holds no chain of descriptors. */
  private static Framing detect(ReadPlan plan, Sample sample) throws IOException {
    for (Framing chain :
        List.of(Framing.BDW, Framing.RDW, Framing.RDW_EXCLUSIVE, Framing.ZOWE, Framing.XCOM)) {
      FramingTrial trial = FramingTrial.of(plan, sample, chain);
      if (trial.good() > 0 || trial.holds() && trial.filled() > 0) {
        return chain;
      }
    }
    boolean isVariable =
        plan.options().get(ReadOption.RECFM).equals(Optional.of(RecordFormat.VARIABLE));
    if (isVariable || plan.options().get(ReadOption.LRECL).isEmpty()) {
      return Framing.LINES;
    }
    // A transfer as text gives a fixed dataset line ends.
    FramingTrial fixed = FramingTrial.of(plan, sample, Framing.FIXED);
    return fixed.isClean() || FramingTrial.of(plan, sample, Framing.LINES).good() <= fixed.good()
        ? Framing.FIXED
        : Framing.LINES;
  }
}
