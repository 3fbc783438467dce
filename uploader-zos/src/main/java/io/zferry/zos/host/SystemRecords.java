package io.zferry.zos.host;

import com.ibm.jzos.RecordReader;
import com.ibm.jzos.ZFile;
import com.ibm.jzos.ZFileException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's records as JZOS reads them. For a VSAM RRDS, the C library puts a key before each
 * record: a flag of 0 and the record's number, of eight bytes each. This class removes that key.
 */
final class SystemRecords implements Records {
  private static final int KEY_LENGTH = 2 * Long.BYTES;
  private static final int VSAM_TYPE_RRDS = 3;

  private final Dd dd;
  private final RecordReader reader;
  private boolean started;

  // An RRDS is read into a buffer of its own, because the flag must still be 0 at the next read.
  private byte @Nullable [] keyed;

  SystemRecords(Dd dd, RecordReader reader) {
    this.dd = dd;
    this.reader = reader;
  }

  @Override
  public int read(byte[] record) throws ZFileException {
    if (keyed != null) {
      return removeKey(keyed, reader.read(keyed), record);
    }
    int length = reader.read(record);
    if (!started) {
      started = true;
      if (length < record.length && startsWithKey(record, length) && isRrds()) {
        keyed = new byte[KEY_LENGTH + record.length];
        return removeKey(record, length, record);
      }
    }
    return length;
  }

  private static int removeKey(byte[] from, int length, byte[] to) {
    if (length < 0) {
      return length;
    }
    System.arraycopy(from, KEY_LENGTH, to, 0, length - KEY_LENGTH);
    return length - KEY_LENGTH;
  }

  private static boolean startsWithKey(byte[] record, int length) {
    ByteBuffer key = ByteBuffer.wrap(record);
    return length >= KEY_LENGTH && key.getLong() == 0 && key.getInt() == 0 && key.getInt() != 0;
  }

  /** Opens the DD a second time, so it is called only when the first record suggests an RRDS. */
  private boolean isRrds() throws ZFileException {
    ZFile file;
    try {
      file = new ZFile("//DD:" + dd.name(), "rb,type=record");
    } catch (ZFileException notVsam) {
      // VSAM can be open twice for input. A tape or in-stream data cannot.
      return false;
    }
    try {
      return file.getVsamType() == VSAM_TYPE_RRDS;
    } finally {
      file.close();
    }
  }

  @Override
  public void close() throws ZFileException {
    reader.close();
  }
}
