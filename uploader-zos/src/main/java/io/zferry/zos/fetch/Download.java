package io.zferry.zos.fetch;

import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.RawDataset;
import io.zferry.zos.host.DatasetOutput;
import io.zferry.zos.host.Dd;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Copies an export's parts into a dataset, and checks each one's bytes, records and checksum. */
public final class Download {
  private Download() {}

  /** Returns only when every record is written and the dataset is closed. */
  public static void write(
      Bucket bucket, String outcome, List<RawDataset.Part> parts, Dd dd, OutputAttributes shape) {
    DatasetOutput.write(
        dd,
        out -> {
          new OutputAttributes(out.recfm(), out.lrecl()).require(dd, shape);
          parts.forEach(part -> copy(bucket, part.beside(outcome), part, out));
        });
  }

  private static void copy(Bucket bucket, String uri, RawDataset.Part part, DatasetOutput out) {
    CRC32C checksum = new CRC32C();
    long before = out.wholeRecords();
    long bytes;
    long records;
    try (InputStream in = open(bucket, uri, part)) {
      bytes = new CheckedInputStream(in, checksum).transferTo(out);
      records = out.wholeRecords() - before;
    } catch (IOException unread) {
      throw damaged(uri, unread + ".");
    } catch (ZferryException failed) {
      // The job wrote these bytes, so a fault in them is not bad data of the user's.
      throw failed.kind() == ZferryException.Kind.DATA ? damaged(uri, failed.getMessage()) : failed;
    }
    String crc32c = HexFormat.of().toHexDigits((int) checksum.getValue());
    RawDataset.Part found = new RawDataset.Part(part.name(), part.gzip(), bytes, records, crc32c);
    if (!found.equals(part)) {
      throw damaged(
          uri, "it has " + figures(found) + ", but the job stated " + figures(part) + ".");
    }
  }

  /** A part's records. */
  public static InputStream open(Bucket bucket, String uri, RawDataset.Part part)
      throws IOException {
    Bucket.Stored object =
        bucket.find(uri).orElseThrow(() -> damaged(uri, "there is no such object."));
    return part.gzip() ? bucket.openGzip(object) : bucket.open(object);
  }

  private static String figures(RawDataset.Part part) {
    return part.records()
        + " records in "
        + part.bytes()
        + " bytes with the CRC32C "
        + part.crc32c();
  }

  private static ZferryException damaged(String uri, String reason) {
    return new ZferryException(ZferryException.Kind.SERVICE, uri + " is damaged: " + reason);
  }
}
