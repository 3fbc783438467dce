package io.zferry.cli.preview;

import io.zferry.codec.PageTable;
import io.zferry.decode.Reject;
import io.zferry.error.ControlCharacters;
import io.zferry.error.ZferryException;
import io.zferry.framing.Framer;
import io.zferry.framing.FramingException;
import io.zferry.framing.Window;
import io.zferry.masking.Masking;
import io.zferry.masking.RecordMasker;
import io.zferry.options.Framing;
import io.zferry.read.Dataset;
import io.zferry.read.Messages;
import io.zferry.read.Opener;
import io.zferry.read.PrivateFields;
import io.zferry.read.ReadPlan;
import io.zferry.read.Source;
import io.zferry.read.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Records' bytes, field by field. It is for files that do not decode, so it decodes nothing. */
final class HexDump {
  private static final int LINE_BYTES = 16;
  private static final String WITHHELD =
      "        These bytes are withheld, because a private field could be anywhere in them.\n";

  private final ReadPlan plan;
  private final Writer out;
  private final PageTable characters;

  private final FieldLabels labels;
  private long left;

  HexDump(ReadPlan plan, long limit, Writer out) {
    this.plan = plan;
    this.out = out;
    characters = PageTable.of(plan.options().encoding());
    labels = new FieldLabels(plan);
    left = limit;
  }

  /** Prints what it can of a file that is refused, and then says why that is. */
  void print(Dataset dataset, Consumer<Source> examined) throws IOException {
    if (left == 0) {
      return;
    }
    Source source;
    try {
      source = Sources.examine(plan, dataset, Opener.FILES);
    } catch (ZferryException refused) {
      if (!Masking.isAskedFor(plan.options())) {
        print(new Source(dataset, Framing.FIXED));
      }
      throw refused;
    }
    examined.accept(source);
    Optional<Reject> fault = print(source);
    if (fault.isPresent()) {
      throw ZferryException.data(Messages.of(source, fault.get()));
    }
  }

  private Optional<Reject> print(Source source) throws IOException {
    long number = 1;
    PrivateFields hidden = new PrivateFields(plan, source.framing());
    try (InputStream in = source.dataset().open(0, Opener.FILES)) {
      Framer framer = plan.framer(source.framing(), new Window(in, 0, 1 << 16, 0, 0));
      for (; left > 0 && framer.next(); number++, left--) {
        out.write(
            "record "
                + number
                + " (byte "
                + framer.offset()
                + ", "
                + framer.length()
                + " bytes)\n");
        byte[] bytes =
            Arrays.copyOfRange(framer.data(), framer.start(), framer.start() + framer.length());
        Optional.ofNullable(framer.masked()).ifPresent(hidden::expect);
        if (hidden.mask(role(source, framer, number), bytes)) {
          record(bytes, labels.of(framer));
        } else {
          out.write(WITHHELD);
        }
      }
      return Optional.empty();
    } catch (FramingException broken) {
      try (InputStream in = source.dataset().open(broken.offset(), Opener.FILES)) {
        out.write("no record (byte " + broken.offset() + ")\n");
        if (hidden.isEmpty()) {
          record(in.readNBytes(8 * LINE_BYTES), new TreeMap<>());
        } else {
          out.write(WITHHELD);
        }
      }
      return Optional.of(Reject.whole(number, broken.offset(), hidden.hide(broken)));
    }
  }

  private RecordMasker.Role role(Source source, Framer framer, long number) throws IOException {
    if (source.framing() == Framing.REJECTS) {
      return RecordMasker.Role.DATA;
    }
    if (number <= plan.layout().header().records()) {
      return RecordMasker.Role.HEADER;
    }
    return plan.layout().trailer().records() > 0 && framer.isLast()
        ? RecordMasker.Role.TRAILER
        : RecordMasker.Role.DATA;
  }

  private void record(byte[] bytes, NavigableMap<Integer, String> names) throws IOException {
    HexFormat hex = HexFormat.ofDelimiter(" ").withUpperCase();
    for (int at = 0; at < bytes.length; ) {
      int end =
          Math.min(
              Math.min(bytes.length, at + LINE_BYTES),
              Objects.requireNonNullElse(names.higherKey(at), bytes.length));
      StringBuilder text = new StringBuilder();
      for (int i = at; i < end; i++) {
        char character = characters.single(bytes[i]);
        text.append(ControlCharacters.isGlyph(character) ? character : '.');
      }
      out.write(
          String.format(
                      Locale.ROOT,
                      "%6d  %-47s  %-16s  %s",
                      at,
                      hex.formatHex(bytes, at, end),
                      text,
                      names.getOrDefault(at, ""))
                  .stripTrailing()
              + "\n");
      at = end;
    }
  }
}
