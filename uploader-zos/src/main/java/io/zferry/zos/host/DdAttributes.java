package io.zferry.zos.host;

import com.ibm.jzos.Format1DSCB;
import com.ibm.jzos.JFCB;
import com.ibm.jzos.RcException;
import com.ibm.jzos.ZFile;
import java.util.List;
import java.util.Optional;

/**
 * The record format of a DD, found without opening it. A new member or SYSOUT cannot be opened for
 * input, and opening a dataset for output empties it.
 *
 * @param recfm F, V or U with any B and S, or empty if it is not known
 * @param lrecl 0 if it is not known
 */
public record DdAttributes(String recfm, int lrecl) {
  private static final int VOLUME_LENGTH = 6;
  private static final int BLOCKED = 0x10;
  private static final int SPANNED = 0x08;

  /** As in OPEN, what the DD statement codes overrides the dataset's label. */
  public static DdAttributes of(Dd dd) {
    JFCB coded = Dd.controlBlock(dd.name());
    Optional<Format1DSCB> label =
        coded.getJfcrecfm() == 0 || coded.getJfclrecl() == 0 ? label(coded) : Optional.empty();
    return new DdAttributes(
        recfm(
            coded.getJfcrecfm() != 0
                ? coded.getJfcrecfm()
                : label.map(Format1DSCB::getDS1RECFM).orElse(0)),
        coded.getJfclrecl() != 0
            ? coded.getJfclrecl()
            : label.map(Format1DSCB::getDS1LRECL).orElse(0));
  }

  private static Optional<Format1DSCB> label(JFCB coded) {
    String volumes = coded.getJfcbvols();
    String first = volumes.substring(0, Math.min(VOLUME_LENGTH, volumes.length())).trim();
    try {
      return first.isEmpty()
          ? Optional.empty()
          : Optional.of(ZFile.obtainDSN("'" + coded.getJfcbdsnm().strip() + "'", first));
    } catch (RcException notOnDisk) {
      return Optional.empty();
    }
  }

  private static String recfm(int bits) {
    String format = List.of("", "V", "F", "U").get(bits >> 6 & 3);
    return format.isEmpty()
        ? ""
        : format + ((bits & BLOCKED) == 0 ? "" : "B") + ((bits & SPANNED) == 0 ? "" : "S");
  }
}
