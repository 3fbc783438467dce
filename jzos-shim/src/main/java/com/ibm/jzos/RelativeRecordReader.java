package com.ibm.jzos;

import java.nio.ByteBuffer;

/** A VSAM RRDS. The C library puts a flag and the record's number before each record's data. */
final class RelativeRecordReader extends RecordReader {
  private static final int KEY = 2 * Long.BYTES;

  private final RecordReader slots;
  private long number;

  RelativeRecordReader(RecordReader slots) {
    this.slots = slots;
  }

  @Override
  public int read(byte[] buf) throws ZFileException {
    ByteBuffer record = ByteBuffer.wrap(buf);
    if (record.getLong() != 0) {
      throw new ZFileException("RRDS", "with a flag other than 0, the buffer must hold a pointer");
    }
    byte[] data = new byte[buf.length - KEY];
    int length = slots.read(data);
    return length < 0 ? length : record.putLong(++number).put(data, 0, length).position();
  }

  @Override
  public int getLrecl() {
    return slots.getLrecl();
  }

  @Override
  public String getRecfm() {
    return slots.getRecfm();
  }

  @Override
  public void close() throws ZFileException {
    slots.close();
  }
}
