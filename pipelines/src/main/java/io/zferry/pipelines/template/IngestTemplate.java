package io.zferry.pipelines.template;

import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.runner.RunJobs;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;

/** The ingest Flex Template. Its job starts after {@code main} has ended. */
public final class IngestTemplate {
  private IngestTemplate() {}

  public static void main(String[] arguments) throws IOException {
    run(Templates.options(IngestOptions.class, arguments));
  }

  public static PipelineResult run(IngestOptions options) throws IOException {
    String plan = options.getPlan();
    PlannedLoads loads =
        plan == null
            ? new PlannedLoads(List.of(RequestedLoad.job(options)), List.of())
            : PlannedLoads.read(plan, options);
    Pipeline pipeline = Pipeline.create(options);
    pipeline.apply("Ingest", new RunJobs<>(IngestJob.VERB, loads.jobs(), loads.refused()));
    return pipeline.run();
  }
}
