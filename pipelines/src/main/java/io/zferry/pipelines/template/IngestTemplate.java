package io.zferry.pipelines.template;

import io.zferry.pipelines.ingest.Ingest;
import java.io.IOException;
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
    Loads loads =
        plan == null ? Loads.of(RequestedLoad.job(options)) : PlannedLoads.read(plan, options);
    Pipeline pipeline = Pipeline.create(options);
    pipeline.apply("Ingest", Ingest.of(loads.jobs())).apply("Report", new OutcomeWriter(loads));
    return pipeline.run();
  }
}
