package io.zferry.pipelines.ingest;

import io.zferry.files.FileStores;
import io.zferry.pipelines.bulk.FunctionStep;
import io.zferry.pipelines.bulk.WriteRanges;
import io.zferry.pipelines.bulk.WrittenRange;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The ingest pipeline, for any number of jobs. All of it happens in pipeline steps, since a Flex
 * Template's main method ends before its job starts. A job's failure is an element of the output,
 * and does not stop the others.
 */
public final class Ingest extends PTransform<PBegin, PCollection<IngestResult>> {
  private static final long serialVersionUID = 1L;

  private static final Logger LOG = LoggerFactory.getLogger(Ingest.class);

  private final List<IngestJob> jobs;

  private Ingest(List<IngestJob> jobs) {
    this.jobs = List.copyOf(jobs);
  }

  public static Ingest of(List<IngestJob> jobs) {
    return new Ingest(jobs);
  }

  @Override
  public PCollection<IngestResult> expand(PBegin input) {
    return input
        .apply("Write", WriteRanges.of(jobs.stream().map(IngestJob::conversion).toList()))
        .apply("Publish", FunctionStep.of(this::publish))
        .setCoder(KvCoder.of(VarIntCoder.of(), SerializableCoder.of(IngestResult.class)))
        // A runner keeps one attempt's result here. Until then, a repeat needs the scratch files.
        .apply("Settle", GroupByKey.create())
        .apply("Clear", FunctionStep.of(this::clear))
        .setCoder(SerializableCoder.of(IngestResult.class));
  }

  private void publish(
      KV<Integer, Iterable<WrittenRange>> written, Consumer<KV<Integer, IngestResult>> out) {
    int job = written.getKey();
    out.accept(KV.of(job, new Publisher(job, jobs.get(job)).run(written.getValue())));
  }

  private void clear(KV<Integer, Iterable<IngestResult>> settled, Consumer<IngestResult> out) {
    IngestResult result = settled.getValue().iterator().next();
    IngestJob job = jobs.get(result.job());
    try {
      boolean recorded = result instanceof IngestResult.Done && job.finishedStats().isPresent();
      if (recorded) {
        job.destination().finished(job.runKey());
      }
      // After a service's fault a twin may still be publishing, or the rejects may be only here.
      if (recorded || !result.isUnfinished() || FileStores.isLocal(job.stem())) {
        FileStores.deleteFolder(job.conversion().scratch());
      }
    } catch (IOException | RuntimeException failed) {
      LOG.warn("{} could not be cleared.", job.conversion().scratch(), failed);
    }
    out.accept(result);
  }
}
