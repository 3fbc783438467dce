package io.zferry.read;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.RecordFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Works out a file's framing from its first bytes. A valid chain of descriptors beats fixed,
 * blocked beats RDWs alone, and the validity of the fields breaks ties. It never picks between two
 * readings that both hold.
 */
public final class FramingDetector {
  private static final List<Framing> CHAINS =
      List.of(Framing.BDW, Framing.RDW, Framing.ZOWE, Framing.XCOM, Framing.RDW_EXCLUSIVE);

  private final FramingTrials trials;
  private final ReadPlan plan;
  private final Sample sample;
  private final String name;
  private final @Nullable RecordFormat recfm;

  public FramingDetector(FramingTrials trials, String name) {
    this.trials = trials;
    plan = trials.plan();
    sample = trials.sample();
    this.name = name;
    recfm = plan.options().get(ReadOption.RECFM).orElse(keepsRdw() ? RecordFormat.VARIABLE : null);
  }

  private boolean keepsRdw() {
    return plan.options().has(ReadOption.KEEP_RDW);
  }

  public Framing detect() throws IOException {
    if (plan.options().get(ReadOption.LENGTH_FIELD).isPresent()) {
      return Framing.NONE;
    }
    boolean mayBeFixed = recfm == null || recfm == RecordFormat.FIXED;
    if (sample.bytes().length == 0) {
      return mayBeFixed ? Framing.FIXED : Framing.RDW;
    }
    List<FramingTrial> chains = chains();
    Optional<FramingTrial> chain =
        chains.stream()
            .filter(FramingTrial::holds)
            .min(Comparator.comparingDouble(FramingTrial::rejectShare));
    if (chain.isPresent()) {
      return checked(chain.get(), chains);
    }
    FramingTrial fixed = trials.of(Framing.FIXED);
    boolean fixedIsClean = mayBeFixed && fixed.isClean();
    // A chain that breaks after some good records is a damaged file, and its reader will say where.
    Optional<FramingTrial> broken =
        chains.stream()
            .filter(trial -> trial.good() > (fixedIsClean ? 1 : 0))
            .max(Comparator.comparingInt(FramingTrial::good));
    if (broken.isPresent()
        && (fixedIsClean
            || broken.get().rejectShare() <= fixed.rejectShare()
            || !mayBeFixed
            || !fixed.holds())) {
      return fixedIsClean ? ambiguous(broken.get(), fixed) : broken.get().framing();
    }
    Optional<Framing> other = lines(fixed, mayBeFixed);
    other = other.isPresent() ? other : bare(fixed, mayBeFixed);
    if (other.isPresent() && !keepsRdw() || mayBeFixed) {
      return other.orElse(Framing.FIXED);
    }
    // No descriptor at all: the RDW reader words that, with what to do.
    return chains.stream()
        .max(Comparator.comparingInt(FramingTrial::filled))
        .map(FramingTrial::framing)
        .orElse(Framing.RDW);
  }

  private List<FramingTrial> chains() throws IOException {
    List<FramingTrial> chains = new ArrayList<>();
    for (Framing framing : CHAINS) {
      FramingTrial trial = trials.of(framing);
      // Zeros are a chain of empty records to some framings, and a fixed dataset has one length.
      boolean telling =
          trial.filled() > 0
              || trial.holds() && (framing == Framing.RDW || recfm == RecordFormat.VARIABLE);
      if (framing == Framing.RDW_EXCLUSIVE) {
        // This one is rare, and any small number among zeros would pass for it.
        telling = 2 * trial.filled() > trial.decoded() && trial.good() > 0;
      }
      if (telling && (recfm != RecordFormat.FIXED || trial.even() && trial.decoded() > 0)) {
        chains.add(trial);
      }
    }
    return chains;
  }

  private Framing checked(FramingTrial best, List<FramingTrial> chains) throws IOException {
    for (FramingTrial other : chains) {
      boolean sameFamily = best.framing() == Framing.BDW && other.framing() == Framing.RDW;
      if (other.holds()
          && !sameFamily
          && other.rejectShare() == best.rejectShare()
          && other.cuts() != best.cuts()) {
        return ambiguous(best, other);
      }
    }
    // The blocks of a damaged blocked file still pass for records. Only a layout with binary
    // fields can have a descriptor of its own at its start.
    if (best.framing() == Framing.RDW
        && recfm != RecordFormat.FIXED
        && sample.framer(plan, Framing.BDW).isAtUnit()
        && (best.rejected() > 0 && best.good() <= 0
            || !LayoutTraits.hasBinary(plan.layout())
            || isBlockedBetter(best, chains))) {
      return Framing.BDW;
    }
    if (recfm == null
        && (best.rejected() > 0 && best.good() <= 0 || best.framing() == Framing.RDW_EXCLUSIVE)) {
      FramingTrial fixed = trials.of(Framing.FIXED);
      return fixed.isClean() ? ambiguous(best, fixed) : best.framing();
    }
    return best.framing();
  }

  private static boolean isBlockedBetter(FramingTrial unblocked, List<FramingTrial> chains) {
    return chains.stream()
        .anyMatch(trial -> trial.framing() == Framing.BDW && trial.good() > unblocked.good());
  }

  private Optional<Framing> lines(FramingTrial fixed, boolean mayBeFixed) throws IOException {
    CodePage page = plan.options().encoding();
    if (LayoutTraits.hasBinary(plan.layout()) || !TransferDiagnosis.hasLineEnd(sample, page)) {
      return Optional.empty();
    }
    FramingTrial lines = trials.of(Framing.LINES);
    boolean chosen;
    if (lines.decoded() == 0 && !sample.whole()) {
      chosen = false;
    } else if (!mayBeFixed || !fixed.holds()) {
      chosen =
          lines.rejected() == 0
              || lines.good() > 0 && lines.rejectShare() <= Math.max(fixed.rejectShare(), 0.5);
    } else if (lines.rejectShare() != fixed.rejectShare() || lines.rejectShare() == 1) {
      // All text decodes however it is cut, so even lines count though some are bad.
      chosen =
          lines.rejectShare() < fixed.rejectShare()
              || !page.isEbcdic() && lines.good() > lines.rejected();
    } else if (lines.even() || !page.isEbcdic()) {
      chosen = true;
    } else {
      // In EBCDIC text these two bytes are ordinary data.
      chosen = false;
      if (recfm == null
          && lines.cuts() != fixed.cuts()
          && (!sample.whole() || TransferDiagnosis.endsWithLineEnd(sample, page))) {
        ambiguous(lines, fixed);
      }
    }
    return chosen ? Optional.of(Framing.LINES) : Optional.empty();
  }

  private Optional<Framing> bare(FramingTrial fixed, boolean mayBeFixed) throws IOException {
    if (recfm == RecordFormat.FIXED
        || recfm == null && plan.options().get(ReadOption.LRECL).isPresent()
        || !LayoutTraits.varies(plan.layout())) {
      return Optional.empty();
    }
    FramingTrial bare = trials.of(Framing.NONE);
    if (!bare.holds()
        || bare.good() <= bare.rejected()
        || mayBeFixed && fixed.holds() && bare.cuts() == fixed.cuts()) {
      return Optional.empty();
    }
    if (mayBeFixed && fixed.holds() && fixed.rejectShare() <= bare.rejectShare()) {
      return fixed.rejectShare() < bare.rejectShare()
          ? Optional.empty()
          : Optional.of(ambiguous(bare, fixed));
    }
    return Optional.of(Framing.NONE);
  }

  private Framing ambiguous(FramingTrial one, FramingTrial other) {
    throw ZferryException.setup(
        "%s can be read both as %s and as %s. Choose one with %s or %s.",
        name,
        describe(one.framing(), plan),
        describe(other.framing(), plan),
        ReadOption.FRAMING.with(one.framing().spelling()),
        ReadOption.FRAMING.with(other.framing().spelling()));
  }

  static String describe(Framing framing, ReadPlan plan) {
    return switch (framing) {
      case FIXED -> "fixed records of " + plan.lrecl() + " bytes";
      case RDW -> "variable records with RDWs";
      case RDW_EXCLUSIVE -> "variable records with RDWs that do not count themselves";
      case BDW -> "blocks of variable records, with BDWs and RDWs";
      case ZOWE -> "records with Zowe length prefixes";
      case XCOM -> "records with XCOM length prefixes";
      case LINES -> "lines of text";
      case NONE ->
          plan.options()
              .get(ReadOption.LENGTH_FIELD)
              .map(length -> "records with their lengths in " + length.field())
              .orElse("variable records with no descriptors");
      case REJECTS -> "rejected records";
    };
  }
}
