package io.zferry.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/** One loopback server for all the stand-in services, which are attached by path prefix. */
public final class GoogleStandIn implements AutoCloseable {
  static {
    // Otherwise each reply waits 40 ms for a delayed acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  // In reverse order, a prefix comes after those that extend it.
  private final Map<String, Service> services =
      new ConcurrentSkipListMap<>(Comparator.reverseOrder());
  private final Collection<String> log = new ConcurrentLinkedQueue<>();
  private final Faults faults = new Faults();
  private final Permissions permissions = new Permissions();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile Predicate<String> validToken = token -> true;

  public GoogleStandIn() {
    try {
      server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  /** The address, with a final slash. */
  public String rootUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  /** Sends a service the calls whose path has a prefix such as {@code /bigquery/v2/}. */
  public GoogleStandIn attach(String pathPrefix, Service service) {
    services.put(pathPrefix, service);
    return this;
  }

  /** Sets which bearer tokens pass. Until then any token does, but a call with none gets 401. */
  public GoogleStandIn acceptTokens(Predicate<String> valid) {
    validToken = valid;
    return this;
  }

  /** Which APIs are enabled, and what callers may do. */
  public Permissions permissions() {
    return permissions;
  }

  public Faults faults() {
    return faults;
  }

  /** Every call so far as {@code METHOD /path}, failed ones included. */
  public List<String> requests() {
    return List.copyOf(log);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  // Closing an exchange that has no reply yet drops its connection.
  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Request request = new Request(exchange, permissions);
      log.add(request.toString());
      Fault fault = faults.next(request.toString());
      if (fault == null) {
        answer(request).send(exchange);
      } else if (fault == Fault.TOO_MANY_REQUESTS) {
        new ApiError(429, "rateLimitExceeded", "Too many requests.").reply().send(exchange);
      } else if (fault == Fault.UNAVAILABLE) {
        Reply.bytes(503, "text/html", "Service Unavailable".getBytes(UTF_8)).send(exchange);
      } else if (fault == Fault.LOST_REPLY) {
        answer(request);
      } else if (fault == Fault.ERROR_AFTER_EFFECT) {
        answer(request);
        new ApiError(500, "backendError", "Backend error.").reply().send(exchange);
      }
    }
  }

  private Reply answer(Request request) {
    try {
      Service service =
          services.entrySet().stream()
              .filter(entry -> request.path().startsWith(entry.getKey()))
              .findFirst()
              .orElseThrow(() -> ApiError.notFound(request.toString()))
              .getValue();
      if (service.needsToken(request) && !isSigned(request)) {
        return new ApiError(401, "authError", "Request had invalid authentication credentials.")
            .reply()
            .header("WWW-Authenticate", "Bearer error=\"invalid_token\"");
      }
      permissions.admitToStorage(request);
      return service.handle(request);
    } catch (ApiError refusal) {
      return refusal.reply();
    } catch (IOException | RuntimeException e) {
      // Not a 5xx, so that a client shows the stand-in's own fault at once.
      return new ApiError(400, "standInFault", e + " at " + e.getStackTrace()[0]).reply();
    }
  }

  private boolean isSigned(Request request) {
    String header = request.header("Authorization");
    return header != null && header.startsWith("Bearer ") && validToken.test(header.substring(7));
  }
}
