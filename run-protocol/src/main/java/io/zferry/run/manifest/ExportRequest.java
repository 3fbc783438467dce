package io.zferry.run.manifest;

import io.zferry.copybook.Copybook;
import io.zferry.options.ReadOptions;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What one export job writes. Its URI is the template's one parameter that the uploader sets.
 *
 * @param query BigQuery SQL. Its order is the records' order
 * @param options the layout's options. They state the code page, the RECFM, the LRECL and the
 *     parts' framing, which is FIXED or RDW
 * @param recfm of the dataset that will hold the records, as the system reported it
 * @param lrecl as the system reported it, so with the RDW for a variable format
 * @param byPosition whether columns match fields by position, and not by name
 * @param truncate whether over-long text is cut, and not rejected
 * @param folder this job's own folder, with no final slash
 * @param allowRestricted whether filtered or masked rows are accepted. Absent means no
 */
public record ExportRequest(
    String query,
    Copybook copybook,
    ReadOptions options,
    String recfm,
    int lrecl,
    boolean byPosition,
    boolean truncate,
    String folder,
    @Nullable Boolean allowRestricted)
    implements Serializable {
  /** The name of that parameter. */
  public static final String PARAMETER = "request";

  /** Where the {@link ExportOutcome} goes. The parts' names are relative to its folder. */
  public String outcome() {
    return folder + "/outcome.json";
  }
}
