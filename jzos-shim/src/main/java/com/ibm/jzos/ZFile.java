package com.ibm.jzos;

import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/** A dataset opened through the C library, and questions about DD statements. */
public class ZFile {
  private static final AtomicInteger ALLOCATIONS = new AtomicInteger();

  private final RecordReader records;
  private final boolean relativeRecord;

  /** Opens {@code //DD:NAME(MEMBER)} or {@code //'DSN(MEMBER)'} for reading records. */
  public ZFile(String name, String options) throws ZFileException {
    if (!options.startsWith("rb,type=record")) {
      throw new ZFileException(name, "only rb,type=record is supported off z/OS");
    }
    if (!Allocation.ofName(name).exists()) {
      throw new ZFileException(
          name, "EDC5067I An attempt was made to open a nonexistent file for read.", 67);
    }
    String dd = name.replaceFirst("^//DD:(\\w+)$", "$1");
    relativeRecord = Allocation.isRelativeRecord(dd);
    records =
        dd.equals(name)
            ? RecordReader.open(Allocation.ofName(name))
            : RecordReader.newReaderForDD(dd);
  }

  public static boolean ddExists(String ddname) throws ZFileException {
    return Allocation.setting(ddname).isPresent();
  }

  private static boolean exists(String name) throws ZFileException {
    return Allocation.ofName(name).exists();
  }

  public static JFCB readJFCB(String ddname) throws ZFileException {
    return new JFCB(Allocation.ofDd(ddname).dsn(), Attributes.of(ddname));
  }

  /** Reads the label of a dataset, whose name is in apostrophes and has no member. */
  public static Format1DSCB obtainDSN(String dsn, String volume) {
    try {
      if (volume.equals(JFCB.VOLUME) && dsn.matches("'[^()]+'") && exists("//" + dsn)) {
        return new Format1DSCB(Attributes.of(dsn.replace("'", "")));
      }
    } catch (ZFileException wrong) {
      throw new RcException(String.valueOf(wrong.getMessage()), 8);
    }
    throw new RcException(dsn + " is not on volume " + volume, 8);
  }

  /** 3 for an RRDS. Off z/OS, every other dataset is 0, which means that it is not VSAM. */
  public int getVsamType() throws ZFileException {
    return relativeRecord ? 3 : 0;
  }

  public int read(byte[] buf) throws ZFileException {
    return records.read(buf);
  }

  public void close() throws ZFileException {
    records.close();
  }

  public static String allocDummyDDName() {
    return String.format(Locale.ROOT, "SYS%05d", ALLOCATIONS.incrementAndGet());
  }

  public static void bpxwdyn(String command) {
    DynamicAllocation.run(command);
  }
}
