package io.zferry.run.stats;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stats sidecar: what one run read and where every record went.
 *
 * @param version the version of this stored format
 * @param runKey names the run
 * @param finishedAt when the run ended, in ISO 8601 and UTC
 * @param copybookSha256 the hash of the copybook's text, with all that it copies
 * @param recordsRead the data records: those written, rejected and filtered
 * @param controlRecords the headers and trailers, which are no data
 * @param rejectsFile where the rejects are, if there are any
 * @param checks the figures of headers and trailers, each of which the data has matched
 * @param reading the layout and options, where records were read by a copybook
 * @param undecoded the overlays that are NULL in some rows because they did not decode
 */
public record RunStats(
    int version,
    String runKey,
    String finishedAt,
    String copybookSha256,
    List<Input> inputs,
    long bytesRead,
    long recordsRead,
    long recordsWritten,
    long recordsRejected,
    long controlRecords,
    @Nullable String rejectsFile,
    List<TableStats> tables,
    Timings timings,
    @Nullable List<Check> checks,
    @Nullable Reading reading,
    @Nullable List<Undecoded> undecoded,
    @Nullable Shaping shaping)
    implements Serializable {
  /**
   * A reader passes over members that it does not know, and refuses another version. So a new
   * member is optional and leaves the version alone, and an uploader on z/OS need not be replaced
   * for it.
   */
  public static final int VERSION = 1;

  /** Stats get mailed and logged, so none are made or read with somebody's identifier in them. */
  public RunStats {
    tables = tables.stream().map(TableStats::withoutIdentifiers).toList();
  }

  /** The counts and totals alone, so that a mainframe spends no time on parsing the rest. */
  public RunStats brief() {
    return new RunStats(
        version,
        runKey,
        finishedAt,
        copybookSha256,
        inputs,
        bytesRead,
        recordsRead,
        recordsWritten,
        recordsRejected,
        controlRecords,
        rejectsFile,
        tables.stream().map(TableStats::brief).toList(),
        timings,
        null,
        null,
        undecoded,
        shaping);
  }

  /**
   * Why the tables' rows are not as many as the good records.
   *
   * @param childRows the rows of child tables, which stand for occurrences
   */
  public record Shaping(long recordsFiltered, long childRows) implements Serializable {}

  public long recordsFiltered() {
    return shaping == null ? 0 : shaping.recordsFiltered;
  }

  public long childRows() {
    return shaping == null ? 0 : shaping.childRows;
  }

  /** An overlay with no rule, and how often it is NULL because its bytes did not decode. */
  public record Undecoded(String overlay, long nulls) implements Serializable {
    public static List<Undecoded> of(Map<String, Long> counts) {
      return counts.entrySet().stream()
          .map(count -> new Undecoded(count.getKey(), count.getValue()))
          .toList();
    }
  }

  /** Those overlays. Version 0.1.0 did not count them. */
  public List<Undecoded> undecodedOverlays() {
    return undecoded == null ? List.of() : undecoded;
  }

  /**
   * A figure of a header or trailer, summed over the inputs.
   *
   * @param record "header" or "trailer"
   * @param column the column that it is the total of, or null where it counts records
   */
  public record Check(String record, String field, @Nullable String column, BigDecimal value)
      implements Serializable {}

  /**
   * One dataset.
   *
   * @param records all of its records, headers and trailers included
   * @param crc32c the checksum of its uncompressed bytes, as eight hexadecimal digits
   */
  public record Input(String name, String framing, long bytes, long records, String crc32c)
      implements Serializable {}

  /** Wall-clock milliseconds for decoding, and for the load. */
  public record Timings(long decodeMillis, long loadMillis) implements Serializable {
    /** The timings of a run that ends now, given two moments in milliseconds since 1970. */
    public static Timings since(long started, long decoded) {
      return new Timings(decoded - started, System.currentTimeMillis() - decoded);
    }
  }

  /** The stats of a run that has only counts, for the one input that it read. */
  public static RunStats ofCounts(
      String runKey,
      String layoutHash,
      Input input,
      @Nullable String rejectsFile,
      List<TableStats> tables,
      Timings timings) {
    long rows = tables.stream().mapToLong(TableStats::rowsWritten).sum();
    return new RunStats(
        VERSION,
        runKey,
        Instant.now().toString(),
        layoutHash,
        List.of(input),
        input.bytes(),
        input.records(),
        rows,
        input.records() - rows,
        0,
        rejectsFile,
        tables,
        timings,
        null,
        null,
        null,
        null);
  }
}
