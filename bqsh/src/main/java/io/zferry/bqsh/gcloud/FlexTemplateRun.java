package io.zferry.bqsh.gcloud;

import com.google.api.services.dataflow.model.FlexTemplateRuntimeEnvironment;
import com.google.api.services.dataflow.model.LaunchFlexTemplateParameter;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.dataflow.DataflowJobs;
import io.zferry.cloud.dataflow.JobName;
import java.time.Instant;
import java.util.ArrayList;

/** Launches a Flex Template. As in the connector, it does not wait for the job. */
public final class FlexTemplateRun implements Command {
  @Override
  public Syntax syntax() {
    return new Syntax("gcloud dataflow flex-template run", 1, 1)
        .honours(
            "--project= --template-file-gcs-location= --region= --parameters= --num-workers= --max-workers= --worker-machine-type=")
        .honours(
            "--worker-region= --worker-zone= --network= --subnetwork= --service-account-email= --dataflow-kms-key= --additional-experiments=")
        .differs("--additional-user-labels=", "It labels the job. The connector ignored it.");
  }

  @Override
  public void run(Arguments arguments, StepContext step) {
    int workers = arguments.count("--num-workers").orElse(1);
    FlexTemplateRuntimeEnvironment environment =
        new FlexTemplateRuntimeEnvironment()
            .setIpConfiguration("WORKER_IP_PRIVATE")
            .setNumWorkers(workers)
            .setMaxWorkers(arguments.count("--max-workers").orElse(workers))
            .setAdditionalExperiments(new ArrayList<>(arguments.list("--additional-experiments")))
            .setAdditionalUserLabels(arguments.pairs("--additional-user-labels"));
    arguments.text("--worker-machine-type").ifPresent(environment::setMachineType);
    arguments.text("--worker-region").ifPresent(environment::setWorkerRegion);
    arguments.text("--worker-zone").ifPresent(environment::setWorkerZone);
    arguments.text("--network").ifPresent(environment::setNetwork);
    arguments.text("--subnetwork").ifPresent(environment::setSubnetwork);
    arguments.text("--service-account-email").ifPresent(environment::setServiceAccountEmail);
    arguments.text("--dataflow-kms-key").ifPresent(environment::setKmsKeyName);
    JobName name =
        new JobName(
            arguments.require("--project"),
            arguments.text("--region").orElse("us-central1"),
            arguments.operands().get(0));
    LaunchFlexTemplateParameter launch =
        new LaunchFlexTemplateParameter()
            .setContainerSpecGcsPath(arguments.require("--template-file-gcs-location"))
            .setParameters(arguments.pairs("--parameters"))
            .setEnvironment(environment);
    String id =
        new DataflowJobs(step.connection().to("dataflow"), Instant.MAX, step.spool()::print)
            .start(name, launch);
    step.spool().print("Launched Dataflow job " + id + ". The step does not wait for it.");
  }
}
