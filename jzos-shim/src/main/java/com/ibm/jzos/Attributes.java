package com.ibm.jzos;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The RECFM and LRECL that a DD statement or a dataset's label states.
 *
 * @param recfm null where it is not stated
 * @param lrecl 0 where it is not stated
 */
record Attributes(@Nullable String recfm, int lrecl) {
  /** Reads the settings {@code NAME_RECFM} and {@code NAME_LRECL}. An LRECL alone means FB. */
  static Attributes of(String name) throws ZFileException {
    String prefix = name.replaceFirst("\\(.*", "").replace('.', '_');
    String lrecl = Allocation.setting(prefix + "_LRECL").orElse("0").toUpperCase(Locale.ROOT);
    if (!lrecl.matches("X|\\d{1,8}")) {
      throw new ZFileException(name, "LRECL=" + lrecl + " is not a length");
    }
    int length = lrecl.equals("X") ? Allocation.ANY_LENGTH : Integer.parseInt(lrecl);
    return new Attributes(
        Allocation.setting(prefix + "_RECFM")
            .map(recfm -> recfm.toUpperCase(Locale.ROOT))
            .orElse(length > 0 ? "FB" : null),
        length);
  }

  /** The RECFM as a control block holds it. */
  int recfmBits() {
    return recfm == null
        ? 0
        : recfm
            .chars()
            .map(
                letter ->
                    switch (letter) {
                      case 'F' -> 0x80;
                      case 'V' -> 0x40;
                      case 'U' -> 0xC0;
                      case 'B' -> 0x10;
                      case 'S' -> 0x08;
                      case 'A' -> 0x04;
                      case 'M' -> 0x02;
                      default -> 0;
                    })
            .sum();
  }
}
