package io.zferry.read;

import io.zferry.error.Message;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Recognises what transfers and wrong copybooks do to a file, from its first bytes. */
final class TransferDiagnosis {
  private static final String RESEND =
      "Send it again in binary (FTP: BINARY, and QUOTE SITE RDW for variable records; Zowe: --binary or --record).";
  private static final int RECORDS = 20;
  private static final int LONGEST_LRECL = 32_760;

  private final ReadPlan plan;
  private final Sample sample;
  private final CodePage page;
  private final ByteHistogram census = new ByteHistogram();

  TransferDiagnosis(ReadPlan plan, Sample sample) {
    this.plan = plan;
    this.sample = sample;
    page = plan.options().encoding();
    census.add(sample.bytes(), 0, sample.bytes().length);
  }

  private static boolean isLineEnd(byte value, CodePage page) {
    return page.isEbcdic() ? value == 0x15 || value == 0x25 : value == '\n';
  }

  static boolean hasLineEnd(Sample sample, CodePage page) {
    String bytes = new String(sample.bytes(), StandardCharsets.ISO_8859_1);
    return page.isEbcdic()
        ? bytes.indexOf(0x15) >= 0 || bytes.indexOf(0x25) >= 0
        : bytes.indexOf('\n') >= 0;
  }

  static boolean endsWithLineEnd(Sample sample, CodePage page) {
    return isLineEnd(sample.bytes()[sample.bytes().length - 1], page);
  }

  /**
   * Whether the file, or the text fields of its records, are plainly ASCII. Read as EBCDIC they
   * would give nonsense and no reject, since that page maps every byte.
   */
  boolean isAsciiText(Framing framing) throws IOException {
    if (!page.isEbcdic()) {
      return false;
    }
    ByteHistogram text = new ByteHistogram();
    List<Field> fields = LayoutTraits.leadingText(plan.layout().tables().get(0).items(), page);
    for (byte[] record : sample.records(plan, framing, RECORDS)) {
      fields.forEach(field -> text.add(record, field.offset(), field.end()));
    }
    return text.isPlainlyAscii()
        || census.isPlainlyAscii() && LayoutTraits.isMostlyText(plan.layout(), page);
  }

  /** Whether each fixed record has a line end after it, which the layout has no room for. */
  boolean hasAddedLineEnds() {
    byte[] bytes = sample.bytes();
    for (int added = 1; added <= 2; added++) {
      int stride = plan.lrecl() + added;
      boolean regular = bytes.length >= 3 * stride || bytes.length == 2 * stride;
      for (int end = stride - 1; regular && end < bytes.length; end += stride) {
        regular =
            (bytes[end] == '\n' || isLineEnd(bytes[end], page))
                && (added == 1 || bytes[end - 1] == '\r');
      }
      if (regular && (sample.size() == Part.UNKNOWN_SIZE || sample.size() % stride == 0)) {
        return true;
      }
    }
    return false;
  }

  /** What to say if the file does not decode, or nothing. */
  Message advice(Framing framing, boolean asciiText) throws IOException {
    boolean binary = LayoutTraits.hasBinary(plan.layout());
    for (Framing chain : List.of(Framing.BDW, Framing.RDW)) {
      if (framing == Framing.FIXED || framing == Framing.RDW && chain == Framing.BDW) {
        FramingTrial trial = FramingTrial.of(plan, sample, chain);
        if (trial.holds() && trial.good() > 0) {
          return Message.of(
              "The file looks like %s. Try it with %s and no %s.",
              FramingDetector.describe(chain, plan),
              ReadOption.RECFM.with("VB"),
              ReadOption.FRAMING);
        }
      }
    }
    if (asciiText
        || page.isEbcdic()
            && census.leansToAscii()
            && LayoutTraits.isMostlyText(plan.layout(), page)) {
      return binary
          ? Message.of(
              "The file looks like ASCII. A text-mode transfer translates packed and binary fields too, which cannot be undone. %s If it was written in ASCII, set %s.",
              RESEND, ReadOption.ENCODING.with("ascii"))
          : Message.of(
              "The file looks like ASCII, which a text-mode transfer produces. Set %s (or its code page, such as ISO-8859-1). Or: %s",
              ReadOption.ENCODING.with("ascii"), RESEND);
    }
    if (framing != Framing.LINES && hasAddedLineEnds()) {
      return Message.of(
          "A line end follows every record, which a text-mode transfer produces. %s", RESEND);
    }
    if (new String(sample.bytes(), StandardCharsets.ISO_8859_1).contains("\u00EF\u00BF\u00BD")) {
      return Message.of(
          "The file holds UTF-8 replacement characters: a text-mode transfer or an editor has damaged it. %s",
          RESEND);
    }
    if (!page.isEbcdic() && census.leansToEbcdic()) {
      return Message.of(
          "The file looks like EBCDIC. Set its code page, such as %s.",
          ReadOption.ENCODING.with("037"));
    }
    if (!page.isEbcdic()
        && binary
        && hasLineEnd(sample, page)
        && framing == Framing.FIXED
        && sample.size() % plan.lrecl() != 0) {
      return Message.of(
          "If a text-mode transfer made the file, its packed and binary fields are damaged. %s",
          RESEND);
    }
    return Message.EMPTY;
  }

  /** Why a file is no whole number of fixed records, with the lengths at which it would decode. */
  Message wrongLength() throws IOException {
    long size = sample.size();
    int lrecl = plan.lrecl();
    List<String> fitting = new ArrayList<>();
    int tried = 0;
    for (int length = plan.layout().length();
        length <= Math.min(size / 2, LONGEST_LRECL) && tried < 8;
        length++) {
      if (size % length == 0) {
        tried++;
        ReadPlan other =
            new ReadPlan(plan.layout(), plan.options().with(ReadOption.LRECL, "" + length));
        if (FramingTrial.of(other, sample, Framing.FIXED).isClean()) {
          fitting.add("" + length);
        }
      }
    }
    return Message.of(
        "the file ends inside a record of %s bytes, of which it has %s. Its %s bytes are not a whole number of records. Is this the right copybook and record length (%s), and is the file complete?%s",
        lrecl,
        size % lrecl,
        size,
        ReadOption.LRECL,
        fitting.isEmpty()
            ? Message.EMPTY
            : Message.of(
                " Its first records decode with %s.",
                ReadOption.LRECL.with(String.join(" or ", fitting))));
  }
}
