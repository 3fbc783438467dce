package io.zferry.read;

import io.zferry.error.Message;
import io.zferry.layout.CodePage;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalInt;

/** Recognises what transfers and wrong copybooks do to a file, from its first bytes. */
public final class TransferDiagnosis {
  private static final String RESEND =
      "Send it again in binary (FTP: BINARY, and QUOTE SITE RDW for variable records; Zowe: --binary or --record).";

  public static final Message ADDED_LINE_ENDS =
      Message.of(
          "A line end follows every record, which a text-mode transfer produces. %s", RESEND);
  public static final Message TRANSLATED =
      Message.of(
          "If a text-mode transfer made the file, its packed and binary fields are damaged. %s",
          RESEND);
  public static final Message REPLACED_CHARACTERS =
      Message.of(
          "The file holds UTF-8 replacement characters: a text-mode transfer or an editor has damaged it. %s",
          RESEND);

  private final FramingTrials trials;
  private final ReadPlan plan;
  private final Sample sample;
  private final CodePage page;
  private final ByteHistogram census;

  TransferDiagnosis(FramingTrials trials, ByteHistogram census) {
    this.trials = trials;
    this.census = census;
    plan = trials.plan();
    sample = trials.sample();
    page = plan.options().encoding();
  }

  public static boolean isLineEnd(byte value, CodePage page) {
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

  /** Whether each fixed record has a line end after it, which the layout has no room for. */
  boolean hasAddedLineEnds() {
    return endsEachRecord(sample, page, plan.lrecl() + 1, 1)
        || endsEachRecord(sample, page, plan.lrecl() + 2, 2);
  }

  /** Whether every {@code stride} bytes close with a line end of one byte, or of two. */
  public static boolean endsEachRecord(Sample sample, CodePage page, int stride, int added) {
    byte[] bytes = sample.bytes();
    boolean regular = bytes.length >= 3 * stride || bytes.length == 2 * stride;
    for (int end = stride - 1; regular && end < bytes.length; end += stride) {
      regular =
          (bytes[end] == '\n' || isLineEnd(bytes[end], page))
              && (added == 1 || bytes[end - 1] == '\r');
    }
    return regular && sample.mayHold(stride);
  }

  public static boolean hasReplacedCharacters(Sample sample) {
    byte[] bytes = sample.bytes();
    for (int at = 0; at < bytes.length - 2; at++) {
      if (bytes[at] == (byte) 0xEF
          && bytes[at + 1] == (byte) 0xBF
          && bytes[at + 2] == (byte) 0xBD) {
        return true;
      }
    }
    return false;
  }

  /** What to say if the file does not decode, or nothing. */
  Message advice(Framing framing, boolean wrongPage) throws IOException {
    boolean binary = LayoutTraits.hasBinary(plan.layout());
    for (Framing chain : List.of(Framing.BDW, Framing.RDW)) {
      if (framing == Framing.FIXED || framing == Framing.RDW && chain == Framing.BDW) {
        FramingTrial trial = trials.of(chain);
        if (trial.holds() && trial.good() > 0) {
          return Message.of(
              "The file looks like %s. Try it with %s and no %s.",
              FramingDetector.describe(chain, plan),
              ReadOption.RECFM.with("VB"),
              ReadOption.FRAMING);
        }
      }
    }
    if (wrongPage && page.isEbcdic()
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
      return ADDED_LINE_ENDS;
    }
    if (hasReplacedCharacters(sample)) {
      return REPLACED_CHARACTERS;
    }
    if (!page.isEbcdic() && (wrongPage || census.leansToEbcdic())) {
      return Message.of(
          "The file looks like EBCDIC. Set its code page, such as %s.",
          ReadOption.ENCODING.with("037"));
    }
    if (!page.isEbcdic()
        && binary
        && hasLineEnd(sample, page)
        && framing == Framing.FIXED
        && sample.size() % plan.lrecl() != 0) {
      return TRANSLATED;
    }
    if (framing == Framing.FIXED && !sample.mayHold(plan.lrecl())) {
      return Message.EMPTY;
    }
    Message surplus = SurplusCheck.advice(trials, framing);
    return surplus.isEmpty() && framing == Framing.FIXED && trials.of(framing).rejectShare() >= 0.25
        ? betterLength("")
        : surplus;
  }

  private Message betterLength(String before) throws IOException {
    OptionalInt length = new RecordLengthCheck(trials).suggestion();
    return length.isEmpty()
        ? Message.EMPTY
        : Message.of(
            "%sIts first records suggest %s.", before, ReadOption.LRECL.with(length.getAsInt()));
  }

  /** Why a file is no whole number of fixed records, with the length at which it would decode. */
  Message wrongLength() throws IOException {
    long size = sample.size();
    int lrecl = plan.lrecl();
    return Message.of(
        "the file ends inside a record of %s bytes, of which it has %s. Its %s bytes are not a whole number of records. Is this the right copybook and record length (%s), and is the file complete?%s",
        lrecl, size % lrecl, size, ReadOption.LRECL, betterLength(" "));
  }
}
