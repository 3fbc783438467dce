package io.zferry.read;

import io.zferry.decode.Reject;
import io.zferry.error.Reason;
import io.zferry.framing.FramingException;
import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.layout.Table;
import io.zferry.masking.Masked;
import io.zferry.masking.Masking;
import io.zferry.masking.RecordMasker;
import io.zferry.options.Framing;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps omitted and masked fields out of rows and rejects, for one thread. */
public final class PrivateFields {
  /** A message may still quote a count or a record type of this many bytes. */
  private static final int MOST_QUOTED = 2;

  private final ReadPlan plan;
  private final boolean fixed;
  private final Masked run;
  private final Map<Masked, Optional<RecordMasker>> replacers = new HashMap<>();
  private final Map<Masked, RecordMasker> blankers = new HashMap<>();
  private Masked done = Masked.NOTHING;
  private @Nullable RecordMasker replacer;

  public PrivateFields(ReadPlan plan, Framing framing) {
    this.plan = plan;
    fixed = plan.rules(framing).fixed();
    run =
        Masking.isAskedFor(plan.options())
            ? Masked.by(plan.layout(), plan.options())
            : Masked.NOTHING;
    if (!isEmpty()) {
      expect(Masked.onHost(plan.options()));
    }
  }

  public boolean isEmpty() {
    return run.fields().isEmpty();
  }

  /**
   * Notes what has been done to the records from here on, and refuses what this run would misread.
   */
  public void expect(Masked earlier) {
    done = earlier;
    replacer =
        replacers
            .computeIfAbsent(
                earlier,
                unchecked -> {
                  earlier.requireReadableBy(run);
                  return Masking.replaces(plan.layout(), earlier)
                      ? Optional.of(masker(RecordMasker.Work.REPLACE, earlier))
                      : Optional.empty();
                })
            .orElse(null);
  }

  private RecordMasker masker(RecordMasker.Work work, Masked earlier) {
    return new RecordMasker(plan.layout(), plan.options(), fixed, work, earlier);
  }

  /** Replaces a data record's masked values. Returns null, or why it must give no row. */
  @Nullable Reason replace(byte[] data, int start, int length) {
    return replacer == null ? null : replacer.mask(RecordMasker.Role.DATA, data, start, length);
  }

  /** Masks a record as it was read. Returns false if its bytes must not be shown. */
  public boolean mask(RecordMasker.Role role, byte[] record) {
    return isEmpty() || plan.layout().delimited() == null && mask(role, record, done);
  }

  private boolean mask(RecordMasker.Role role, byte[] record, Masked earlier) {
    RecordMasker masker =
        blankers.computeIfAbsent(earlier, unseen -> masker(RecordMasker.Work.SHOW, earlier));
    return masker.mask(role, record, 0, record.length) == null;
  }

  /**
   * The reject as it may be stored and shown.
   *
   * @param withheld whether {@link #replace} failed for its record, or it is a bad header or
   *     trailer, which may well be data
   */
  Reject hide(Reject reject, boolean withheld) {
    if (isEmpty()) {
      return reject;
    }
    byte[] record = HexFormat.of().parseHex(reject.hex());
    boolean placed = !withheld && mask(RecordMasker.Role.DATA, record, run);
    Optional<Field> own =
        Masking.privateFields(plan.layout())
            .filter(field -> field.name().path().equals(reject.field()))
            .findFirst();
    boolean quotes =
        own.isEmpty()
            && (placed || !reject.field().isEmpty() && reject.fieldLength() <= MOST_QUOTED);
    Reason reason =
        quotes || reject.fieldLength() == 0 ? reject.reason() : reject.reason().withoutData();
    // An invalid number was overwritten, so whoever corrects it writes the real value.
    Masked masked =
        own.filter(
                field -> field.mask().replaces() && field.type().isExactNumber() && !repeats(field))
            .map(run::without)
            .orElse(run);
    return placed
        ? reject.masked(reason, HexFormat.of().withUpperCase().formatHex(record), masked)
        : reject.masked(
            reason.withDetails(
                " Its bytes are withheld, because a private field could be anywhere in them."),
            "",
            run);
  }

  /**
   * Why the bytes are no records. What stands in place of a descriptor or count may be any field.
   */
  public Reason hide(FramingException broken) {
    return isEmpty() ? broken.reason() : broken.reasonWithoutData();
  }

  private boolean repeats(Field field) {
    return plan.layout()
        .layouts()
        .flatMap(Layout::walk)
        .anyMatch(item -> item instanceof Table && item.privateFields().anyMatch(field::equals));
  }
}
