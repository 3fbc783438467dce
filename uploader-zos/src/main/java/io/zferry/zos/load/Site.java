package io.zferry.zos.load;

import com.google.api.services.dataflow.model.LaunchFlexTemplateParameter;
import io.zferry.cloud.dataflow.DataflowJobs;
import io.zferry.cloud.dataflow.JobName;
import io.zferry.zos.host.Spool;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Where and how jobs run.
 *
 * @param template the launch request without its name and parameters. Its temp location ends with a
 *     slash
 */
public record Site(
    String project,
    String region,
    LaunchFlexTemplateParameter template,
    Optional<CloudRun> cloudRun) {
  /**
   * The Cloud Run job for small plans.
   *
   * @param limit a plan of this many bytes or more goes to Dataflow
   */
  public record CloudRun(String job, long limit) {}

  /** The same site, with every plan on Dataflow or, if a job is given, on Cloud Run. */
  public Site alwaysOn(Optional<String> cloudRunJob) {
    return new Site(
        project, region, template, cloudRunJob.map(job -> new CloudRun(job, Long.MAX_VALUE)));
  }

  public JobName newJob(String subject) {
    return JobName.unique(project, region, subject);
  }

  /** Runs the template and waits for it. Its one parameter is the URI of its plan or request. */
  public DataflowJobs.Ending run(
      DataflowJobs jobs, JobName job, String parameter, String uri, Spool spool) {
    // The client library cannot clone a launch that holds an immutable map.
    LaunchFlexTemplateParameter launch =
        template.clone().setParameters(new HashMap<>(Map.of(parameter, uri)));
    // Dataflow's jobs must not share a temp folder while they run.
    launch
        .getEnvironment()
        .setTempLocation(template.getEnvironment().getTempLocation() + job.name());
    spool.print("Launching " + job.name() + " in " + project + ", " + region + ".");
    return jobs.run(job, launch);
  }
}
