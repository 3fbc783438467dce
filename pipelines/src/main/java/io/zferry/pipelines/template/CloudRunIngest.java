package io.zferry.pipelines.template;

import io.zferry.cloud.cloudrun.CloudRunJob;
import io.zferry.cloud.cloudrun.PlanOwner;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.pipelines.ingest.IngestJob;
import io.zferry.pipelines.runner.Launcher;
import io.zferry.pipelines.runner.RunJobs;
import io.zferry.pipelines.runner.Runners;
import io.zferry.run.finish.RunResult;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the ingest template's pipeline for one plan, inside an execution of a Cloud Run job. */
public final class CloudRunIngest {
  private static final Logger LOG = LoggerFactory.getLogger(CloudRunIngest.class);

  private CloudRunIngest() {}

  public static void main(String[] arguments) {
    int status = 0;
    try {
      run(System.getenv(), arguments);
    } catch (IOException | RuntimeException | Error failed) {
      LOG.error("The plan failed.", failed);
      status = 1;
    }
    // A thread that outlived the pipeline would keep the execution, and so the step, waiting.
    System.exit(status);
  }

  /**
   * Loads the plan if this execution owns it, and throws if any of its loads failed.
   *
   * @param variables the container's environment
   */
  public static void run(Map<String, String> variables, String... arguments) throws IOException {
    String plan = required(variables, CloudRunJob.PLAN_VARIABLE);
    String execution = required(variables, "CLOUD_RUN_EXECUTION");
    // The first attempt may have published its rows. Only a step's restart knows how to go on.
    if (!required(variables, "CLOUD_RUN_TASK_ATTEMPT").equals("0")) {
      throw ZferryException.setup(
          "Only the first attempt of a task loads its plan. Give the job no retries, and submit the step again.");
    }
    IngestOptions options = Templates.options(IngestOptions.class, arguments);
    Runners.tune(options, List.of(arguments));
    Bucket bucket = new Bucket(Runners.storageAccess(options));
    if (!PlanOwner.offer(bucket, plan, execution).equals(Optional.of(execution))) {
      LOG.info("Nothing is loaded: {} belongs to another execution, or was withdrawn.", plan);
      return;
    }
    PlannedLoads loads = PlannedLoads.read(plan, options);
    List<Failure> failures = new ArrayList<>(loads.refused());
    for (RunResult<RunStats> result : Launcher.runAll(IngestJob.VERB, loads.jobs(), options)) {
      if (result instanceof RunResult.Failed<RunStats> failed) {
        failures.add(failed.forLog().failure());
      }
    }
    if (!failures.isEmpty()) {
      throw RunJobs.summary(failures, loads.jobs().size() + loads.refused().size());
    }
  }

  private static String required(Map<String, String> variables, String name) {
    String value = variables.get(name);
    if (value == null) {
      throw ZferryException.setup(
          "The variable %s is not set. Only the JCL step starts this Cloud Run job.", name);
    }
    return value;
  }
}
