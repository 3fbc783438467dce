package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.EncryptionConfiguration;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationLoad;
import io.zferry.error.ZferryException;
import io.zferry.run.table.RunKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Appends any amount of ORC to a table, in jobs that stay within BigQuery's limits. */
record LoadJobs(Jobs jobs, RunKey run, TableName table, @Nullable EncryptionConfiguration key) {
  private static final int FILES_PER_JOB = 10_000;

  /** A job may have 15 TB, but also only six hours on slots that promise no speed. */
  private static final long BYTES_PER_JOB = 4_000_000_000_000L;

  private static final Pattern TOO_MUCH =
      Pattern.compile("exceeds max allowed size|\\((resourcesExceeded|timeout), job ");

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

  /** A job that fails adds no row, so what was too much for one can be given to two. */
  private void load(List<String> files, int first) {
    JobConfigurationLoad load =
        new JobConfigurationLoad()
            .setSourceUris(files)
            .setSourceFormat("ORC")
            .setDecimalTargetTypes(List.of("NUMERIC", "BIGNUMERIC"))
            .setDestinationTable(table.reference())
            .setDestinationEncryptionConfiguration(key)
            .setCreateDisposition("CREATE_NEVER")
            .setWriteDisposition("WRITE_APPEND");
    String step = "load" + first + "to" + (first + files.size());
    try {
      jobs.run(Jobs.name(run, step, table), new JobConfiguration().setLoad(load));
    } catch (ZferryException failed) {
      if (files.size() == 1 || !TOO_MUCH.matcher(failed.getMessage()).find()) {
        throw failed;
      }
      int half = files.size() / 2;
      load(files.subList(0, half), first);
      load(files.subList(half, files.size()), first + half);
    }
  }
}
