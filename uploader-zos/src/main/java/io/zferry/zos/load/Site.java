package io.zferry.zos.load;

import com.google.api.services.dataflow.model.LaunchFlexTemplateParameter;
import io.zferry.cloud.dataflow.DataflowJobs;
import io.zferry.cloud.dataflow.JobName;
import io.zferry.zos.host.Spool;
import java.util.HashMap;
import java.util.Map;

/**
 * Where and how jobs run.
 *
 * @param template the launch request without its name and parameters. Its temp location ends with a
 *     slash
 */
public record Site(String project, String region, LaunchFlexTemplateParameter template) {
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
