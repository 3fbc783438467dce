package io.zferry.pipelines.export;

import io.zferry.pipelines.runner.Job;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.stats.ExportStats;
import java.io.IOException;
import java.util.List;

/** An export on Beam. Workers write parts into the scratch folder, and a last step joins them. */
public record ExportJob(Run run, RowOrigin origin, ExportTarget dataset)
    implements Job<EncodedParts.Task, EncodedParts.Part, ExportStats> {
  /** Names the working step in a runner's graph. */
  public static final String VERB = "Encode";

  @Override
  public Class<ExportStats> statsType() {
    return ExportStats.class;
  }

  @Override
  public List<EncodedParts.Task> tasks() throws IOException {
    return EncodedParts.tasks(origin);
  }

  @Override
  public List<EncodedParts.Part> work(EncodedParts.Task task) throws IOException {
    return EncodedParts.encode(run.scratch(), dataset, task);
  }

  @Override
  public RunTarget<ExportStats> target(List<EncodedParts.Part> results) {
    EncodedParts parts = new EncodedParts(run.scratch(), results);
    DatasetWriter.Content content =
        (records, rejects) -> {
          parts.copyRecords(records);
          parts.copyRejects(rejects);
          return parts.counts();
        };
    return new DatasetWriter(run, dataset, content, parts.expectedRows(), parts.counts().totals());
  }
}
