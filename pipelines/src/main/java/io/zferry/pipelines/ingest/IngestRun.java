package io.zferry.pipelines.ingest;

import com.google.common.base.Throwables;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.pipelines.bulk.FunctionStep;
import io.zferry.pipelines.runner.Runners;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;

/** Runs one job on any runner, and waits for it. */
public final class IngestRun {
  /** The runs that this process waits for, by key. A worker elsewhere finds none. */
  private static final Map<String, AtomicReference<IngestResult>> AWAITED =
      new ConcurrentHashMap<>();

  private IngestRun() {}

  /** Returns the finished job, or throws its failure. */
  public static IngestResult.Done run(IngestJob job, PipelineOptions options) throws IOException {
    requireReachable(job, options);
    Pipeline pipeline = Runners.pipeline(options);
    String runKey = job.runKey();
    String stem = job.stem();
    pipeline
        .apply("Ingest", Ingest.of(List.of(job)))
        .apply("Report", FunctionStep.last(result -> report(result, runKey, stem)));
    AtomicReference<IngestResult> here = new AtomicReference<>();
    AWAITED.put(job.runKey(), here);
    String ending;
    try {
      PipelineResult.State state = pipeline.run().waitUntilFinish();
      ending = "ended " + state;
    } catch (Pipeline.PipelineExecutionException bug) {
      throw leftFailure(job).orElseThrow(() -> bug);
    } catch (RuntimeException failed) {
      ending = "failed (" + Throwables.getRootCause(failed).getMessage() + ")";
    } finally {
      AWAITED.remove(job.runKey());
    }
    IngestResult result = here.get();
    if (result instanceof IngestResult.Failed failed) {
      throw failed.exception();
    }
    return result instanceof IngestResult.Done done ? done : fromElsewhere(job, ending);
  }

  private static void requireReachable(IngestJob job, PipelineOptions options) {
    if (!options.getRunner().getSimpleName().equals("DataflowRunner")) {
      return;
    }
    Stream<String> data =
        job.conversion().sources().stream().map(source -> source.dataset().parts().get(0).path());
    Optional<String> local =
        Stream.concat(data, Stream.of(job.sidecar())).filter(FileStores::isLocal).findFirst();
    if (local.isPresent()) {
      throw ZferryException.setup(
          "Dataflow's workers cannot reach "
              + local.get()
              + ". Give gs:// paths, and --warehouse bigquery for a load.");
    }
  }

  private static IngestResult.Done fromElsewhere(IngestJob job, String ending) throws IOException {
    Optional<RunStats> stats = job.finishedStats();
    if (stats.isPresent()) {
      return new IngestResult.Done(0, stats.get(), "");
    }
    throw leftFailure(job)
        .orElse(
            new ZferryException(
                ZferryException.Kind.SERVICE,
                "the pipeline " + ending + " and left no " + job.sidecar() + "."));
  }

  private static Optional<ZferryException> leftFailure(IngestJob job) throws IOException {
    String file = failureFile(job.runKey(), job.stem());
    Optional<Failure> failure = StoredFiles.read(Failure.class, file);
    FileStores.delete(List.of(file));
    return failure.map(found -> new ZferryException(found.kind(), found.message()));
  }

  private static String failureFile(String runKey, String stem) {
    return stem + "." + runKey + ".failure.json";
  }

  private static void report(IngestResult result, String runKey, String stem) throws IOException {
    AtomicReference<IngestResult> launcher = AWAITED.get(runKey);
    if (launcher != null) {
      launcher.set(result);
    } else if (result instanceof IngestResult.Failed failed) {
      StoredFiles.write(failureFile(runKey, stem), new Failure(failed.kind(), failed.message()));
      throw failed.exception();
    }
  }
}
