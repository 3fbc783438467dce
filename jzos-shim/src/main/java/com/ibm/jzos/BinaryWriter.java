package com.ibm.jzos;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** A file of fixed records, or of variable records that each follow an RDW. */
final class BinaryWriter extends RecordWriter {
  private static final int RDW = 4;

  private final String dsn;
  private final String recfm;
  private final int lrecl;
  private final DataOutputStream file;

  BinaryWriter(Allocation allocation, boolean extend) throws ZFileException {
    dsn = allocation.dsn();
    lrecl = allocation.lrecl();
    String format = allocation.recfm();
    if (format == null || lrecl == 0 || allocation.files().size() != 1) {
      throw new ZFileException(dsn, "output needs one dataset, with its RECFM and LRECL");
    }
    recfm = format;
    try {
      file =
          new DataOutputStream(
              new BufferedOutputStream(
                  Files.newOutputStream(
                      allocation.files().get(0),
                      StandardOpenOption.CREATE,
                      extend ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING),
                  1 << 16));
    } catch (IOException failed) {
      throw new ZFileException(dsn, failed.toString());
    }
  }

  @Override
  public void write(byte[] buf, int offset, int len) throws ZFileException {
    boolean fixed = recfm.startsWith("F");
    if (fixed ? len != lrecl : len + RDW > lrecl) {
      throw new ZFileException(
          dsn, "a record of " + len + " bytes is not valid for LRECL=" + lrecl);
    }
    try {
      if (!fixed) {
        file.writeInt((len + RDW) << Short.SIZE);
      }
      file.write(buf, offset, len);
    } catch (IOException failed) {
      throw new ZFileException(dsn, String.valueOf(failed.getMessage()));
    }
  }

  @Override
  public int getLrecl() {
    return lrecl;
  }

  @Override
  public String getRecfm() {
    return recfm;
  }

  @Override
  public void close() throws ZFileException {
    try {
      file.close();
    } catch (IOException failed) {
      throw new ZFileException(dsn, String.valueOf(failed.getMessage()));
    }
  }
}
