package io.zferry.testkit;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Locale;

/**
 * Records of card holders. Their card, tax id and name are markers, and the key of their tokens is
 * one too.
 */
public final class Holders {
  public static final String CARD = "4716038295514421";
  public static final String TAX_ID = "90817263541";
  public static final String NAME = "QUIXOTICZEBRA";
  public static final String KEY = "7C1D9E52A8B3F6047D2E9A15C8B3F670";
  public static final Markers MARKERS = new Markers(CARD, TAX_ID, NAME, KEY);

  public static final int LRECL = 50;
  public static final String COPYBOOK =
      """
      01 HOLDER.
         05 ID PIC 9(4).
         05 CARD-NO PIC X(16).
         05 CARD-PARTS REDEFINES CARD-NO.
            10 ISSUER PIC X(6).
            10 ACCOUNT PIC X(10).
         05 TAX-ID PIC 9(11) COMP-3.
         05 FULL-NAME PIC X(16).
         05 BALANCE PIC S9(7)V99 COMP-3.
         05 BRANCH PIC 9(3).
      """
          .indent(7);

  private Holders() {}

  /** So many records, of which the one numbered {@code bad} has no valid balance. */
  public static byte[] of(int count, int bad) {
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    Charset ebcdic = Charset.forName("IBM037");
    for (int id = 1; id <= count; id++) {
      records.writeBytes(String.format(Locale.ROOT, "%04d%s", id, CARD).getBytes(ebcdic));
      records.writeBytes(HexFormat.of().parseHex(TAX_ID + "F"));
      records.writeBytes(String.format(Locale.ROOT, "%-16s", NAME).getBytes(ebcdic));
      records.writeBytes(
          HexFormat.of()
              .parseHex(id == bad ? "D561C14040" : String.format(Locale.ROOT, "%09dC", id)));
      records.writeBytes("123".getBytes(ebcdic));
    }
    return records.toByteArray();
  }

  /** Twenty sound records, and then twenty that lie {@code shift} bytes out of place. */
  public static byte[] shifted(int shift) {
    byte[] records = of(40, 0);
    System.arraycopy(of(40, 0), shift, records, 20 * LRECL, 20 * LRECL);
    return records;
  }
}
