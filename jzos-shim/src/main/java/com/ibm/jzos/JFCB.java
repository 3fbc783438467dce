package com.ibm.jzos;

import java.util.List;

/** A DD statement's job file control block. */
public class JFCB {
  static final String VOLUME = "VOL001";

  private final List<String> names;
  private final Attributes coded;

  JFCB(String dsn, Attributes coded) {
    this.coded = coded;
    names = List.of(dsn.split("[()]"));
  }

  /** The dataset's name: absolute for a generation, and NULLFILE for DD DUMMY. */
  public String getJfcbdsnm() {
    return names.get(0);
  }

  /** The member or relative generation number, or the empty string. */
  public String getJfcbelnm() {
    return names.size() > 1 ? names.get(1) : "";
  }

  /** The first five volume serials, of six characters each. */
  public String getJfcbvols() {
    return VOLUME + " ".repeat(24);
  }

  /** The RECFM that the DD codes, or 0. The dataset's own is not merged in until it is opened. */
  public int getJfcrecfm() {
    return coded.recfmBits();
  }

  /** The LRECL that the DD codes, or 0. */
  public int getJfclrecl() {
    return coded.lrecl();
  }
}
