package io.zferry.zos.host;

import com.ibm.jzos.RecordReader;
import com.ibm.jzos.ZFileException;
import io.zferry.error.ZferryException;
import io.zferry.layout.Limits;
import java.io.IOException;
import java.util.Objects;

/** An open dataset of any record format. Its records are never truncated. */
public final class HostDataset implements AutoCloseable {
  /** The longest block, and so the longest record that is not spanned, with its RDW. */
  public static final int LONGEST_BLOCK = 32760;

  private final Dd dd;
  private final Records reader;
  private final String recfm;
  private final int lrecl;
  private final byte[] record;
  private long count;

  public HostDataset(Dd dd) {
    this(dd, open(dd));
  }

  private HostDataset(Dd dd, RecordReader reader) {
    this(
        dd,
        Objects.requireNonNullElse(reader.getRecfm(), "U"),
        reader.getLrecl(),
        new SystemRecords(dd, reader));
  }

  /** A dataset whose records come from elsewhere, such as a copy in a bucket. */
  public HostDataset(Dd dd, String recfm, int lrecl, Records reader) {
    this.dd = dd;
    this.recfm = recfm;
    this.lrecl = lrecl;
    this.reader = reader;
    // JZOS may truncate a record silently, so the buffer has one byte more than any record.
    int longest =
        isSpanned() && (lrecl <= 0 || lrecl >= LONGEST_BLOCK)
            ? Limits.RECORD_LENGTH
            : Math.max(lrecl, Short.MAX_VALUE);
    record = new byte[longest + 1];
  }

  private static RecordReader open(Dd dd) {
    try {
      return RecordReader.newReaderForDD(dd.name());
    } catch (ZFileException failed) {
      throw ZferryException.setup(dd + " cannot be opened: " + failed.getMessage());
    }
  }

  public Dd dd() {
    return dd;
  }

  public String recfm() {
    return recfm;
  }

  /** For a variable format, this counts the RDW. */
  public int lrecl() {
    return lrecl;
  }

  public boolean isFixed() {
    return recfm.startsWith("F");
  }

  /** Whether the format is V or VB, whose LRECL is a firm limit that an RDW can state. */
  public boolean isPlainVariable() {
    return recfm.startsWith("V") && !isSpanned() && lrecl > 0 && lrecl <= LONGEST_BLOCK;
  }

  private boolean isSpanned() {
    return recfm.startsWith("V") && recfm.contains("S");
  }

  /** Reads the next record into {@link #record}. Its length may be 0, and is -1 at the end. */
  public int next() {
    count++;
    int length;
    try {
      length = reader.read(record);
    } catch (IOException failed) {
      throw ZferryException.data(place() + " cannot be read: " + failed.getMessage());
    }
    if (length == record.length) {
      throw ZferryException.data(place() + " is longer than " + (length - 1) + " bytes.");
    }
    return length;
  }

  public byte[] record() {
    return record;
  }

  /** The dataset and the number of the current record, for a message. */
  public String place() {
    return dd + ", record " + count;
  }

  // A dataset left open at the step's end makes it abend with SC03.
  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException failed) {
      throw ZferryException.service(dd + " cannot be closed: " + failed.getMessage());
    }
  }
}
