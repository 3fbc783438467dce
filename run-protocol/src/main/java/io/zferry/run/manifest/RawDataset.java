package io.zferry.run.manifest;

import io.zferry.error.ZferryException;
import io.zferry.options.Framing;
import java.io.Serializable;
import java.util.List;

/**
 * A dataset's records as they were shipped.
 *
 * @param name the dataset's name, with its absolute generation or its member
 * @param recfm as the system reported it
 * @param lrecl as the system reported it, so with the RDW for a variable format
 * @param framing FIXED, RDW with whole records only, or ZOWE
 * @param checksum the CRC32C and then the CRC-32 of all the framed bytes, in hexadecimal
 * @param parts at least one, in order. Only an empty dataset has an empty part
 */
public record RawDataset(
    String name, String recfm, int lrecl, Framing framing, String checksum, List<Part> parts)
    implements Serializable {

  /**
   * Whole records.
   *
   * @param name the object, relative to the manifest's folder
   * @param bytes its length, uncompressed
   * @param crc32c the checksum of its uncompressed bytes, as eight hexadecimal digits
   */
  public record Part(String name, boolean gzip, long bytes, long records, String crc32c)
      implements Serializable {
    /** Where the part is, for a manifest at this URI or path. */
    public String beside(String manifest) {
      return manifest.substring(0, manifest.lastIndexOf('/') + 1) + name;
    }
  }

  public RawDataset {
    parts = List.copyOf(parts);
    if (parts.isEmpty()) {
      throw ZferryException.setup("it lists no parts");
    }
  }

  public long records() {
    return parts.stream().mapToLong(Part::records).sum();
  }

  public long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }
}
