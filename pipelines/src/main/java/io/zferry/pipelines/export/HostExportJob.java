package io.zferry.pipelines.export;

import io.zferry.encode.ControlRecord;
import io.zferry.encode.WritePlan;
import io.zferry.files.FileStores;
import io.zferry.pipelines.runner.Job;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunResult;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.finish.TargetId;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.manifest.ExportOutcome;
import io.zferry.run.manifest.RawDataset;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An export that the uploader asked for. The parts stay in a folder, and the uploader fetches them.
 *
 * @param dataset its path is that folder
 * @param outcome where the uploader looks for the end of the job
 */
public record HostExportJob(Run run, RowOrigin origin, ExportTarget dataset, String outcome)
    implements Job<EncodedParts.Task, EncodedParts.Part, ExportOutcome.Written> {

  public HostExportJob(RowOrigin origin, ExportTarget dataset, String outcome) {
    this(Run.of(TargetId.DATASET, dataset.path() + "/"), origin, dataset, outcome);
  }

  @Override
  public Class<ExportOutcome.Written> statsType() {
    return ExportOutcome.Written.class;
  }

  @Override
  public List<EncodedParts.Task> tasks() throws IOException {
    return EncodedParts.tasks(origin);
  }

  @Override
  public List<EncodedParts.Part> work(EncodedParts.Task task) throws IOException {
    return EncodedParts.encode(dataset.path(), dataset, task);
  }

  @Override
  public RunTarget<ExportOutcome.Written> target(List<EncodedParts.Part> results) {
    return new PartList(
        dataset,
        new EncodedParts(dataset.path(), results),
        run.scratch() + "/rejects-" + UUID.randomUUID());
  }

  @Override
  public void report(RunResult<ExportOutcome.Written> result) throws IOException {
    if (StoredFiles.read(ExportOutcome.class, outcome).map(ExportOutcome::written).isEmpty()) {
      StoredFiles.write(outcome, ExportOutcome.of(result));
    }
  }

  private record PartList(ExportTarget dataset, EncodedParts parts, String scratchFile)
      implements RunTarget<ExportOutcome.Written> {
    @Override
    public void verify() throws IOException {
      if (rejects().isPresent()) {
        try (OutputStream rejects = FileStores.create(scratchFile)) {
          parts.copyRejects(rejects);
        }
      }
      parts.counts().judge(dataset.limit(), parts.expectedRows());
    }

    @Override
    public Optional<String> rejects() {
      return parts.counts().rejected() > 0 ? Optional.of(scratchFile) : Optional.empty();
    }

    @Override
    public Optional<String> rejectsOfFailure() {
      return rejects().filter(rejects -> !parts.counts().isWithin(dataset.limit()));
    }

    @Override
    public ExportOutcome.Written publish(@Nullable String rejectsFile) throws IOException {
      RowCounts counts = parts.counts();
      WritePlan plan = dataset.plan();
      List<RawDataset.Part> files = new ArrayList<>();
      files.add(control("header", ControlRecord.header(plan, counts.totals())));
      parts.parts().forEach(part -> files.add(part.file()));
      files.add(control("trailer", ControlRecord.trailer(plan, counts.totals())));
      files.removeIf(part -> part.records() == 0);
      int controls = plan.dataset().header().records() + plan.dataset().trailer().records();
      return new ExportOutcome.Written(
          counts.rows(), counts.rejected(), rejectsFile, files, controls == 0 ? null : controls);
    }

    private RawDataset.Part control(String name, byte[] record) throws IOException {
      if (record.length == 0) {
        return new RawDataset.Part(name, false, 0, 0, "00000000");
      }
      CheckedBytes file = new CheckedBytes(FileStores.create(dataset.path() + "/" + name));
      try (file) {
        file.write(record);
      }
      return new RawDataset.Part(name, false, file.count(), 1, file.crc32c());
    }
  }
}
