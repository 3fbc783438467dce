package io.zferry.testkit.cloudrun;

import com.google.cloud.run.v2.EnvVar;
import com.google.cloud.run.v2.Execution;
import com.google.cloud.run.v2.RunJobRequest;
import com.google.gson.JsonParser;
import com.google.longrunning.Operation;
import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.ApiModel;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import io.zferry.testkit.Service;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The calls {@code jobs.run} and {@code jobs.executions.get} of the Cloud Run Admin API v2, for one
 * job. Requests are read and replies are written with Google's own model classes, so an unknown
 * field is refused. As in the real API, a launch has no request id: each one starts an execution.
 */
public final class CloudRunService implements Service {
  public static final String PATH = "/v2/projects/";

  private static final Pattern CALL =
      Pattern.compile(
          "(GET|POST) /v2/(projects/[^/]+/locations/[^/]+/jobs/[^/:]+)(?::run|/executions/([^/:]+))");
  private static final Pattern RESERVED_VARIABLE = Pattern.compile("CLOUD_RUN_.*|PORT|K_.*");
  private static final JsonFormat.Printer PRINTER =
      JsonFormat.printer()
          .usingTypeRegistry(
              JsonFormat.TypeRegistry.newBuilder().add(Execution.getDescriptor()).build());

  /** Stands for the job's container. Its task succeeds if it returns. */
  @FunctionalInterface
  public interface Container {
    void run(Map<String, String> environment) throws Exception;
  }

  private final List<StandInExecution> executions = new ArrayList<>();
  private final String job;
  private final Container container;
  private boolean imageMissing;

  /** {@code job} is {@code projects/P/locations/R/jobs/NAME}. */
  public CloudRunService(GoogleStandIn server, String job, Container container) {
    this.job = job;
    this.container = container;
    server.attach(PATH, this);
  }

  /** Makes later executions fail before their container starts. */
  public synchronized void deleteImage() {
    imageMissing = true;
  }

  /** The executions, oldest first. */
  public synchronized List<StandInExecution> executions() {
    return List.copyOf(executions);
  }

  /** Waits until the container of every execution so far has ended. */
  public void awaitExecutions() throws InterruptedException {
    for (StandInExecution execution : executions()) {
      execution.join();
    }
  }

  @Override
  public synchronized Reply handle(Request request) throws IOException {
    Matcher call = CALL.matcher(request.toString());
    if (!call.matches() || call.group(1).equals("POST") != (call.group(3) == null)) {
      throw ApiError.notFound(request.toString());
    }
    ApiModel.checkQuery(request, Object.class);
    Message reply =
        call.group(3) == null
            ? run(request, call.group(2))
            : get(request, call.group(2) + "/executions/" + call.group(3));
    return Reply.json(JsonParser.parseString(PRINTER.print(reply)));
  }

  private Operation run(Request request, String name) {
    RunJobRequest.Builder body = RunJobRequest.newBuilder();
    try {
      JsonFormat.parser().merge(request.json().toString(), body);
    } catch (InvalidProtocolBufferException wrong) {
      throw ApiError.invalid("Invalid JSON payload received. " + wrong.getMessage());
    }
    request.permissions().require("run.jobs.run", name);
    if (body.hasOverrides()) {
      request.permissions().require("run.jobs.runWithOverrides", name);
    }
    if (!name.equals(job)) {
      throw missing(name, "JOB");
    }
    if (body.getValidateOnly() || body.getOverrides().getTaskCount() > 1) {
      throw new UnsupportedOperationException("the stand-in runs exactly one task");
    }
    String id = lastSegment(job) + "-" + Integer.toString(1_679_616 + executions.size(), 36);
    Map<String, String> environment = variables(body.getOverrides());
    environment.putAll(
        Map.of(
            "CLOUD_RUN_JOB", lastSegment(job),
            "CLOUD_RUN_EXECUTION", id,
            "CLOUD_RUN_TASK_INDEX", "0",
            "CLOUD_RUN_TASK_ATTEMPT", "0",
            "CLOUD_RUN_TASK_COUNT", "1"));
    StandInExecution execution = new StandInExecution(job + "/executions/" + id);
    executions.add(execution);
    Operation operation =
        Operation.newBuilder()
            .setName(job.replaceFirst("/jobs/.*", "/operations/") + UUID.randomUUID())
            .setMetadata(Any.pack(execution.resource()))
            .build();
    if (imageMissing) {
      execution.failToFindImage();
    } else {
      execution.start(container, environment);
    }
    return operation;
  }

  private static Map<String, String> variables(RunJobRequest.Overrides overrides) {
    Map<String, String> variables = new TreeMap<>();
    for (RunJobRequest.Overrides.ContainerOverride each : overrides.getContainerOverridesList()) {
      for (EnvVar variable : each.getEnvList()) {
        if (RESERVED_VARIABLE.matcher(variable.getName()).matches()) {
          throw ApiError.invalid(
              "The following reserved env names were provided: " + variable.getName());
        }
        variables.put(variable.getName(), variable.getValue());
      }
    }
    return variables;
  }

  private Execution get(Request request, String name) {
    request.permissions().require("run.executions.get", name);
    return executions.stream()
        .filter(execution -> !execution.isDeleted())
        .map(StandInExecution::resource)
        .filter(execution -> execution.getName().equals(name))
        .findFirst()
        .orElseThrow(() -> missing(name, "EXECUTION"));
  }

  private static ApiError missing(String name, String kind) {
    return new ApiError(
        404,
        "notFound",
        "Resource '%s' of kind '%s' does not exist.".formatted(lastSegment(name), kind));
  }

  private static String lastSegment(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }
}
