package io.zferry.zos.host;

import com.ibm.jzos.RecordWriter;
import com.ibm.jzos.ZFileException;
import io.zferry.error.ZferryException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * Splits bytes into a dataset's records: by LRECL, or by the RDW before each variable record. Bytes
 * that are not whole records are bad data, and an I/O error is bad set-up.
 */
public final class DatasetOutput extends OutputStream {
  private static final int RDW = 4;

  private final RecordWriter writer;
  private final int prefix;
  private final ByteBuffer record;
  private long records;

  /** Fills a dataset, and leaves it open. */
  public interface Filling {
    void fill(DatasetOutput out) throws IOException;
  }

  private DatasetOutput(RecordWriter writer) {
    this.writer = writer;
    prefix = writer.getRecfm().startsWith("F") ? 0 : RDW;
    record = ByteBuffer.allocate(Math.max(RDW, writer.getLrecl()));
    nextRecord();
  }

  /** Returns only when every record is written and the dataset is closed. */
  public static void write(Dd dd, Filling filling) {
    RecordWriter writer;
    try {
      writer = RecordWriter.newWriterForDD(dd.name());
    } catch (ZFileException failed) {
      throw ZferryException.setup(dd + " cannot be opened for output: " + failed.getMessage());
    }
    String incomplete = " " + dd + " is incomplete: do not use it.";
    try (Closeable unused = writer::close) {
      DatasetOutput out = new DatasetOutput(writer);
      filling.fill(out);
      out.wholeRecords();
    } catch (IOException failed) {
      throw ZferryException.setup("Writing failed: " + failed.getMessage() + "." + incomplete);
    } catch (ZferryException failed) {
      throw failed.reworded("%s%s", failed, incomplete);
    }
  }

  public String recfm() {
    return writer.getRecfm();
  }

  public int lrecl() {
    return writer.getLrecl();
  }

  /** Returns the number of records written. It fails if the last one is incomplete. */
  public long wholeRecords() {
    if (record.position() > 0) {
      throw ZferryException.data("The data ends inside a record, with LRECL=" + lrecl() + ".");
    }
    return records;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      int taken = Math.min(record.remaining(), length - done);
      record.put(bytes, offset + done, taken);
      done += taken;
      if (record.position() == prefix) {
        record.limit(describedLength());
      }
      if (!record.hasRemaining()) {
        writeRecord();
      }
    }
  }

  private int describedLength() {
    int length = record.getChar(0);
    if (length < RDW || length > record.capacity() || record.getChar(2) != 0) {
      throw ZferryException.data(
          "A record descriptor word is not valid for LRECL=" + lrecl() + ".");
    }
    return length;
  }

  private void writeRecord() {
    try {
      writer.write(record.array(), prefix, record.limit() - prefix);
    } catch (ZFileException failed) {
      throw ZferryException.setup("Writing failed: " + failed.getMessage() + ".");
    }
    records++;
    nextRecord();
  }

  private void nextRecord() {
    record.clear().limit(prefix == 0 ? lrecl() : prefix);
  }
}
