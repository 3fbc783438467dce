package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationLoad;
import io.zferry.error.ErrorCode;
import io.zferry.error.ZferryException;
import io.zferry.run.table.RunKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Appends any amount of ORC to a table, in jobs that stay within BigQuery's limits. *
 *
 * @param someColumns whether the table takes only some of the files' columns
 */
record LoadJobs(StagingTable table, RunKey run, boolean someColumns) {
  private static final int FILES_PER_JOB = 10_000;

  /** A job may have 15 TB, but also only six hours on slots that promise no speed. */
  private static final long BYTES_PER_JOB = 4_000_000_000_000L;

  /** The files of each job, in order. A file of unknown size counts as empty. */
  static List<List<String>> share(List<String> files, Map<String, Long> sizes) {
    List<List<String>> shares = new ArrayList<>();
    List<String> share = new ArrayList<>();
    long bytes = 0;
    for (String file : files) {
      long size = sizes.getOrDefault(file, 0L);
      if (share.isEmpty() || share.size() == FILES_PER_JOB || bytes + size > BYTES_PER_JOB) {
        share = new ArrayList<>();
        shares.add(share);
        bytes = 0;
      }
      share.add(file);
      bytes += size;
    }
    return shares;
  }

  void load(List<List<String>> shares) {
    int first = 0;
    for (List<String> some : shares) {
      load(some, first);
      first += some.size();
    }
  }

  /** A job that fails adds no rows, so one that is too large can be split in two. */
  private void load(List<String> files, int first) {
    JobConfigurationLoad load =
        new JobConfigurationLoad()
            .setSourceUris(files)
            .setSourceFormat("ORC")
            .setDecimalTargetTypes(List.of("NUMERIC", "BIGNUMERIC"))
            .setDestinationTable(table.name().reference())
            .setIgnoreUnknownValues(someColumns)
            .setDestinationEncryptionConfiguration(table.settings().getEncryptionConfiguration())
            .setCreateDisposition("CREATE_NEVER")
            .setWriteDisposition("WRITE_APPEND");
    String step = "load" + first + "to" + (first + files.size());
    try {
      table.jobs().run(Jobs.name(run, step, table.name()), new JobConfiguration().setLoad(load));
    } catch (ZferryException failed) {
      if (files.size() == 1 || failed.code() != ErrorCode.LOAD_TOO_LARGE) {
        throw failed;
      }
      int half = files.size() / 2;
      load(files.subList(0, half), first);
      load(files.subList(half, files.size()), first + half);
    }
  }
}
