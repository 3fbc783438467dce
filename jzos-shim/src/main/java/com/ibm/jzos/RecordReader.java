package com.ibm.jzos;

/** Reads a dataset one record at a time. */
public abstract class RecordReader {
  RecordReader() {}

  public static RecordReader newReaderForDD(String ddname) throws ZFileException {
    if (ddname.equals("STDIN")) {
      throw new ZFileException(ddname, "abend S013: the batch launcher has already opened this DD");
    }
    if (Allocation.setting(ddname + "_SYSOUT").isPresent()) {
      throw new ZFileException(ddname, "abend S013: SYSOUT cannot be opened for input");
    }
    RecordReader reader = open(Allocation.ofDd(ddname));
    return Allocation.isRelativeRecord(ddname) ? new RelativeRecordReader(reader) : reader;
  }

  static RecordReader open(Allocation allocation) throws ZFileException {
    String recfm = allocation.recfm();
    return recfm == null ? new TextReader(allocation) : new BinaryReader(allocation, recfm);
  }

  /**
   * Reads one record, without its descriptor word and with its segments joined. What does not fit
   * the buffer is dropped silently.
   *
   * @return the bytes stored, which may be 0, or -1 at the end
   */
  public abstract int read(byte[] buf) throws ZFileException;

  /** For a variable format, this counts the four bytes of the descriptor word. */
  public abstract int getLrecl();

  public abstract String getRecfm();

  public abstract void close() throws ZFileException;
}
