package io.zferry.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.testkit.ApiError;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import io.zferry.testkit.Service;
import io.zferry.testkit.cloudrun.CloudRunService;
import io.zferry.testkit.token.TokenService;
import io.zferry.zos.Uploader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One run of the uploader, through a network of its own. All that the uploader knows is in the
 * cloud, so to cut that network for good is to kill it. A step in its own process gets SIGKILL too.
 */
final class Submission implements AutoCloseable {
  static final int KILLED = -1;
  private static final int POLLS_THAT_COUNT = 2;

  final GoogleStandIn network = new GoogleStandIn();
  final TokenService tokens = new TokenService(network);

  /** The attributes of the datasets that a job file names. */
  final Map<String, String> settings = new HashMap<>();

  private final AtomicInteger polls = new AtomicInteger();
  private final CompletableFuture<Void> death = new CompletableFuture<>();
  private final ByteArrayOutputStream spool = new ByteArrayOutputStream();
  private int callsLeft = Integer.MAX_VALUE;
  private boolean lastCallArrives;

  Submission(Cloud cloud) {
    for (String prefix : List.of("/storage/", "/upload/", "/download/", "/batch/")) {
      network.attach(prefix, mortal(cloud.storage));
    }
    network.attach("/v1b3/", mortal(cloud.dataflow));
    network.attach(CloudRunService.PATH, mortal(cloud.cloudRun));
  }

  synchronized void killAt(int call, boolean arrives) {
    callsLeft = call;
    lastCallArrives = arrives;
  }

  /** The return code, or {@link #KILLED}. */
  int run(JobStep step, Path folder, boolean ownProcess) throws IOException, InterruptedException {
    Map<String, String> variables =
        new HashMap<>(step.allocate(folder, network.rootUrl(), tokens.keyJson(Cloud.PROJECT)));
    if (step.statements().contains("ACTION=LOAD-BATCH")) {
      variables.keySet().removeAll(List.of("INFILE", "COPYBOOK"));
    }
    if (step.statements().stream().anyMatch(statement -> statement.startsWith("SET="))) {
      variables.put("JOBFILE", variables.remove("INFILE"));
      variables.put("CATALOG", folder.toString());
      variables.keySet().removeAll(List.of("COPYBOOK", "INFILE_RECFM", "INFILE_LRECL"));
      variables.putAll(settings);
    }
    int code;
    if (ownProcess) {
      Process process = JobStep.process(variables, true).start();
      death.thenRun(process.toHandle()::destroyForcibly);
      process.getInputStream().transferTo(spool);
      code = process.waitFor();
    } else {
      variables.forEach(System::setProperty);
      try {
        code = Uploader.run(new PrintStream(spool, true, UTF_8));
      } finally {
        variables.keySet().forEach(System::clearProperty);
      }
    }
    return death.isDone() ? KILLED : code;
  }

  /** The spool, with its wrapped lines joined. */
  String spool() {
    return spool.toString(UTF_8).replaceAll("\\s+", " ");
  }

  private synchronized Reply pass(Service service, Request request) throws IOException {
    boolean poll = request.toString().matches("GET (/v1b3/.*/jobs|/v2/.*/executions)/[^/]+");
    boolean counts = !poll || polls.incrementAndGet() <= POLLS_THAT_COUNT;
    if (!death.isDone() && (!counts || --callsLeft > 0)) {
      return service.handle(request);
    }
    if (death.complete(null) && lastCallArrives) {
      service.handle(request);
    }
    throw new ApiError(403, "forbidden", "The step is dead.");
  }

  private Service mortal(Service service) {
    return new Service() {
      @Override
      public boolean needsToken(Request request) {
        return service.needsToken(request);
      }

      @Override
      public Reply handle(Request request) throws IOException {
        return pass(service, request);
      }
    };
  }

  @Override
  public void close() {
    network.close();
  }
}
