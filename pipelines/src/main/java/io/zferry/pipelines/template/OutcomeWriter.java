package io.zferry.pipelines.template;

import io.zferry.error.ZferryException;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.ingest.IngestResult;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.manifest.Outcome;
import io.zferry.run.stats.FailedRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes each load's outcome and, when all are written, fails the job if any load failed. */
final class OutcomeWriter extends PTransform<PCollection<IngestResult>, PDone> {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(OutcomeWriter.class);
  private static final int MOST_MESSAGES = 10;
  private static final String NO_FAILURE = "";

  private final List<String> sidecars;
  private final List<String> notes;
  private final List<String> outcomes;
  private final List<String> refusals;

  OutcomeWriter(Loads loads) {
    sidecars = loads.jobs().stream().map(IngestJob::sidecar).toList();
    notes = loads.jobs().stream().map(job -> job.stem() + FailedRun.SUFFIX).toList();
    outcomes = List.copyOf(loads.outcomes());
    refusals = List.copyOf(loads.refusals());
  }

  @Override
  public PDone expand(PCollection<IngestResult> results) {
    results
        .apply("Write outcomes", ParDo.of(new WriteOutcome(sidecars, notes, outcomes)))
        .setCoder(KvCoder.of(VarIntCoder.of(), StringUtf8Coder.of()))
        .apply("Wait for all", GroupByKey.create())
        .apply("Judge", ParDo.of(new Judge(refusals)));
    return PDone.in(results.getPipeline());
  }

  /** A runner that restarts a whole job can reach a failure after a success. The success holds. */
  static void writeOutcome(String uri, Outcome outcome) throws IOException {
    if (outcome.failure() == null
        || StoredFiles.read(Outcome.class, uri).map(Outcome::stats).isEmpty()) {
      StoredFiles.write(uri, outcome);
    }
  }

  static String words(List<String> failures) {
    return failures.stream().limit(MOST_MESSAGES).collect(Collectors.joining("\n"));
  }

  private static final class WriteOutcome extends DoFn<IngestResult, KV<Integer, String>> {
    private static final long serialVersionUID = 1L;

    private final List<String> sidecars;
    private final List<String> notes;
    private final List<String> outcomes;

    WriteOutcome(List<String> sidecars, List<String> notes, List<String> outcomes) {
      this.notes = notes;
      this.sidecars = sidecars;
      this.outcomes = outcomes;
    }

    @ProcessElement
    public void write(@Element IngestResult result, OutputReceiver<KV<Integer, String>> out)
        throws IOException {
      Outcome outcome = outcome(result);
      if (!outcomes.isEmpty()) {
        writeOutcome(outcomes.get(result.job()), outcome);
      }
      String storedIn = (outcomes.isEmpty() ? notes : outcomes).get(result.job());
      out.output(
          KV.of(
              0,
              result instanceof IngestResult.Failed failed
                  ? failed.exception().forLog(storedIn)
                  : NO_FAILURE));
    }

    private Outcome outcome(IngestResult result) {
      if (result instanceof IngestResult.Done done) {
        if (!done.warning().isEmpty()) {
          LOG.warn("{}", done.warning());
        }
        return Outcome.loaded(done.stats(), sidecars.get(done.job()));
      }
      return Outcome.failed(((IngestResult.Failed) result).exception());
    }
  }

  private static final class Judge extends DoFn<KV<Integer, Iterable<String>>, Void> {
    private static final long serialVersionUID = 1L;

    private final List<String> refusals;

    Judge(List<String> refusals) {
      this.refusals = refusals;
    }

    @ProcessElement
    public void judge(@Element KV<Integer, Iterable<String>> endings) {
      List<String> failures = new ArrayList<>(refusals);
      endings.getValue().forEach(failures::add);
      int loads = failures.size();
      failures.removeIf(NO_FAILURE::equals);
      if (!failures.isEmpty()) {
        throw ZferryException.data(
            failures.size() + " of " + loads + " loads failed. " + words(failures));
      }
    }
  }
}
