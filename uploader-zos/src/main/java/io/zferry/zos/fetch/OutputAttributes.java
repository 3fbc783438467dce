package io.zferry.zos.fetch;

import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.RecordFormat;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.HostDataset;
import java.util.Optional;

/**
 * The attributes of the dataset that an export fills.
 *
 * @param lrecl for a variable format, this counts the RDW
 */
public record OutputAttributes(String recfm, int lrecl) {
  public OutputAttributes {
    if (!recfm.matches("[FV].*") || lrecl <= 0 || lrecl > HostDataset.LONGEST_BLOCK) {
      throw ZferryException.setup(
          "OUTFILE has RECFM="
              + recfm
              + " and LRECL="
              + lrecl
              + ". An export needs fixed or variable records of up to 32760 bytes: code RECFM and LRECL on the DD.");
    }
  }

  /** From the statements, or else from the dataset. Opening it for input leaves its records. */
  public static OutputAttributes of(Dd dd, ReadOptions given) {
    Optional<RecordFormat> format = given.get(ReadOption.RECFM);
    Optional<Integer> length = given.get(ReadOption.LRECL);
    if (format.isPresent() && length.isPresent()) {
      return new OutputAttributes(format.get().name().substring(0, 1), length.get());
    }
    OutputAttributes found;
    try (HostDataset dataset = open(dd)) {
      found = new OutputAttributes(dataset.recfm(), dataset.lrecl());
    }
    found.require(
        dd,
        new OutputAttributes(
            format.map(stated -> stated.name().substring(0, 1)).orElse(found.recfm),
            length.orElse(found.lrecl)));
    return found;
  }

  private static HostDataset open(Dd dd) {
    try {
      return new HostDataset(dd);
    } catch (ZferryException unreadable) {
      throw ZferryException.setup(
          unreadable.getMessage()
              + ". For a new member or other output that cannot be read, give the statements RECFM and LRECL.");
    }
  }

  public boolean isFixed() {
    return recfm.startsWith("F");
  }

  void require(Dd dd, OutputAttributes stated) {
    if (isFixed() != stated.isFixed() || lrecl != stated.lrecl) {
      throw ZferryException.setup(
          dd + " has RECFM=" + recfm + " and LRECL=" + lrecl + ", unlike what the statements say.");
    }
  }

  /** The given options, with all that the job must know of the records. */
  public ReadOptions complete(ReadOptions given) {
    if (given.get(ReadOption.FRAMING).isPresent()) {
      throw ZferryException.setup("The system frames OUTFILE's records: leave FRAMING out.");
    }
    return given
        .with(ReadOption.ENCODING, given.encoding().name())
        .with(ReadOption.FRAMING, isFixed() ? "fixed" : "rdw")
        .with(ReadOption.RECFM, isFixed() ? "FB" : "VB")
        .with(ReadOption.LRECL, Integer.toString(lrecl));
  }
}
