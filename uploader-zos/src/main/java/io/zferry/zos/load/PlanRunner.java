package io.zferry.zos.load;

import static java.util.Objects.requireNonNull;

import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.cloudrun.CloudRunJob;
import io.zferry.cloud.cloudrun.Execution;
import io.zferry.cloud.cloudrun.PlanOwner;
import io.zferry.cloud.dataflow.DataflowJobs;
import io.zferry.cloud.dataflow.JobName;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.run.manifest.Plan;
import io.zferry.zos.host.Spool;
import io.zferry.zos.ship.Shipment;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Runs a plan and waits for it: on Cloud Run if the site has a job and the plan is small. */
public final class PlanRunner {
  /** One container publishes 32 datasets at a time, where Dataflow has a worker for each 32. */
  private static final int MOST_DATASETS = 128;

  /**
   * How a job ended.
   *
   * @param job names it in a message
   * @param refusal why it is certain that the job loaded nothing, if that is known
   */
  record Ending(String job, String state, List<String> errors, Optional<ZferryException> refusal) {}

  private final Function<String, GoogleAccess> services;
  private final Site site;
  private final Instant deadline;
  private final Spool spool;
  private final Bucket bucket;
  private final DataflowJobs dataflow;

  /** {@code services} gives the access to a service such as {@code storage}. */
  public PlanRunner(
      Function<String, GoogleAccess> services, Site site, Instant deadline, Spool spool) {
    this.services = services;
    this.site = site;
    this.deadline = deadline;
    this.spool = spool;
    bucket = new Bucket(services.apply("storage"));
    dataflow = new DataflowJobs(services.apply("dataflow"), deadline, spool::print);
  }

  /** Names the job for these datasets, which also decides where it runs. */
  JobName newJob(String subject, List<Shipment> shipments) {
    JobName job = site.newJob(subject);
    long bytes = shipments.stream().mapToLong(each -> each.manifest().dataset().bytes()).sum();
    return site.cloudRun()
        .filter(small -> bytes < small.limit() && shipments.size() <= MOST_DATASETS)
        .map(small -> job.onCloudRun(small.job()))
        .orElse(job);
  }

  Ending run(JobName job, String plan) {
    if (job.cloudRunJob() != null) {
      return runOnCloudRun(job, plan);
    }
    DataflowJobs.Ending ending = site.run(dataflow, job, Plan.PARAMETER, plan, spool);
    return new Ending(
        "Dataflow job " + ending.id(), ending.state(), ending.errors(), Optional.empty());
  }

  /**
   * Returns whether an earlier step's job had to be waited for. Afterwards that job can no longer
   * change the load's target.
   */
  boolean awaitEarlier(JobName job, String plan, Plan.Load load) {
    if (job.cloudRunJob() == null) {
      Optional<String> id = dataflow.active(job).map(active -> announce(job, active));
      id.ifPresent(active -> dataflow.await(job, active));
      return id.isPresent();
    }
    // Cloud Run is not asked about a load that has ended, because the site may have left it since.
    if (bucket.find(load.outcome()).isPresent()) {
      return false;
    }
    CloudRunJob cloudRun = cloudRun(job);
    Optional<String> owner = PlanOwner.withdraw(bucket, plan).filter(cloudRun::isActive);
    owner.ifPresent(id -> cloudRun.await(announce(job, id), deadline, spool::print));
    return owner.isPresent();
  }

  private String announce(JobName job, String id) {
    spool.print(
        "An earlier step's job for this target, "
            + job.name()
            + ", has not ended. Waiting for it.");
    return id;
  }

  private Ending runOnCloudRun(JobName job, String plan) {
    CloudRunJob cloudRun = cloudRun(job);
    spool.print(
        Message.of(
            "Launching %s on the Cloud Run job %s in %s, %s.",
            job.name(), requireNonNull(job.cloudRunJob()), job.project(), job.region()));
    String id = start(cloudRun, plan);
    String name = "Cloud Run execution " + id;
    return cloudRun
        .await(id, deadline, spool::print)
        .map(ended -> new Ending(name, ended.state(), ended.errors(), refusal(name, ended)))
        .orElseGet(() -> new Ending(name, "DELETED", List.of(), Optional.empty()));
  }

  /** Returns the one execution that may load the plan. */
  private String start(CloudRunJob cloudRun, String plan) {
    String started;
    try {
      started = cloudRun.start(plan);
    } catch (ZferryException failed) {
      // A launch whose answer was lost may have started an execution all the same.
      return PlanOwner.withdraw(bucket, plan).orElseThrow(() -> failed);
    }
    return PlanOwner.offer(bucket, plan, started)
        .orElseThrow(
            () ->
                ZferryException.service(
                    "Another step for the same target withdrew %s before it started, so this step loaded nothing.",
                    plan));
  }

  private static Optional<ZferryException> refusal(String name, Execution ended) {
    return ended.couldNotStart()
        ? Optional.of(
            ZferryException.setup("%s could not start. %s", name, String.join(" ", ended.errors())))
        : Optional.empty();
  }

  private CloudRunJob cloudRun(JobName job) {
    return new CloudRunJob(
        services.apply("run"), job.project(), job.region(), requireNonNull(job.cloudRunJob()));
  }
}
