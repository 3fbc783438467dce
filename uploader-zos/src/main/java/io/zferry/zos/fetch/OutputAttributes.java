package io.zferry.zos.fetch;

import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.DdAttributes;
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
          "The output dataset has RECFM=%s and LRECL=%d, but an export needs fixed or variable records of up to 32760 bytes. Code RECFM and LRECL on the DD.",
          recfm, lrecl);
    }
  }

  /** The attributes of a DD. The options supply any that the system does not know. */
  public static OutputAttributes of(Dd dd, ReadOptions given) {
    DdAttributes known = DdAttributes.of(dd);
    Optional<String> format =
        given.get(ReadOption.RECFM).map(stated -> stated.name().substring(0, 1));
    Optional<Integer> length = given.get(ReadOption.LRECL);
    String recfm = known.recfm().isEmpty() ? format.orElse("") : known.recfm();
    int lrecl = known.lrecl() == 0 ? length.orElse(0) : known.lrecl();
    if (recfm.isEmpty() || lrecl == 0) {
      throw ZferryException.setup(
          "The record format of %s is not known. Code RECFM and LRECL on the DD. The output cannot be VSAM.",
          dd);
    }
    OutputAttributes found = new OutputAttributes(recfm, lrecl);
    found.require(dd, new OutputAttributes(format.orElse(recfm), length.orElse(lrecl)));
    return found;
  }

  public boolean isFixed() {
    return recfm.startsWith("F");
  }

  void require(Dd dd, OutputAttributes stated) {
    if (isFixed() != stated.isFixed() || lrecl != stated.lrecl) {
      throw ZferryException.setup(
          "%s has RECFM=%s and LRECL=%d, but the statements say RECFM=%s and LRECL=%d.",
          dd, recfm, lrecl, stated.recfm, stated.lrecl);
    }
  }

  /** The given options, with the encoding, framing and record format added. */
  public ReadOptions complete(ReadOptions given) {
    if (given.get(ReadOption.FRAMING).isPresent()) {
      throw ZferryException.setup(
          "Remove %s. The record format of OUTFILE decides it.", ReadOption.FRAMING);
    }
    return given
        .with(ReadOption.ENCODING, given.encoding().name())
        .with(ReadOption.FRAMING, isFixed() ? "fixed" : "rdw")
        .with(ReadOption.RECFM, isFixed() ? "FB" : "VB")
        .with(ReadOption.LRECL, Integer.toString(lrecl));
  }
}
