package io.zferry.testkit.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Passes every call to another Cloud Storage server on loopback, such as Google's testbench. */
final class ExternalBackend implements Backend {
  private static final Pattern LOOPBACK =
      Pattern.compile("http://(127\\.0\\.0\\.1|localhost):\\d+");
  private static final List<String> REQUEST_HEADERS =
      List.of("Content-Type", "Content-Range", "Range", "Accept-Encoding", "x-goog-hash");
  private static final Pattern REPLY_HEADER =
      Pattern.compile("(?i)content-(type|encoding|range)|range|location|x-goog-.*");
  private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final String root;
  private final StorageFaults faults;
  private final Map<String, String> faultHeader = new HashMap<>();

  /** {@code instructions} are the JSON of a retry test in the testbench, or null for no faults. */
  ExternalBackend(String address, @Nullable String instructions, StorageFaults faults) {
    root = address.replaceFirst("/$", "");
    this.faults = faults;
    if (!LOOPBACK.matcher(root).matches()) {
      throw new IllegalArgumentException("The storage server must be at http://127.0.0.1:PORT.");
    }
    if (instructions != null) {
      byte[] test = ("{\"instructions\": " + instructions + "}").getBytes(UTF_8);
      faultHeader.put(
          "x-retry-test-id", json(call("POST", "/retry_test", JSON, test)).get("id").getAsString());
    }
  }

  /** Each test starts with an empty bucket. */
  @Override
  public void addBucket(String bucket) {
    if (call("GET", "/storage/v1/b/" + bucket, Map.of(), new byte[0]).statusCode() == 404) {
      json(
          call(
              "POST",
              "/storage/v1/b?project=test",
              JSON,
              ("{\"name\": \"" + bucket + "\"}").getBytes(UTF_8)));
    }
    names(bucket).forEach(name -> delete(bucket, name));
  }

  @Override
  public byte @Nullable [] read(String bucket, String name) {
    HttpResponse<byte[]> reply =
        call(
            "GET",
            path(bucket, name) + "?alt=media",
            Map.of("Accept-Encoding", "gzip"),
            new byte[0]);
    return reply.statusCode() == 404 ? null : body(reply);
  }

  @Override
  public void write(String bucket, String name, JsonObject metadata, byte[] bytes) {
    JsonObject named = metadata.deepCopy();
    named.addProperty("name", name);
    String boundary = UUID.randomUUID().toString();
    ByteArrayOutputStream parts = new ByteArrayOutputStream();
    parts.writeBytes(
        String.join(
                "\r\n",
                "--" + boundary,
                "Content-Type: application/json",
                "",
                named.toString(),
                "--" + boundary,
                "Content-Type: application/octet-stream",
                "",
                "")
            .getBytes(UTF_8));
    parts.writeBytes(bytes);
    parts.writeBytes(("\r\n--" + boundary + "--\r\n").getBytes(UTF_8));
    json(
        call(
            "POST",
            "/upload/storage/v1/b/" + bucket + "/o?uploadType=multipart",
            Map.of("Content-Type", "multipart/related; boundary=" + boundary),
            parts.toByteArray()));
  }

  @Override
  public void delete(String bucket, String name) {
    body(call("DELETE", path(bucket, name), Map.of(), new byte[0]));
  }

  @Override
  public List<String> names(String bucket) {
    List<String> names = new ArrayList<>();
    String query = "";
    while (true) {
      JsonObject page =
          json(call("GET", "/storage/v1/b/" + bucket + "/o" + query, Map.of(), new byte[0]));
      if (page.has("items")) {
        for (JsonElement item : page.getAsJsonArray("items")) {
          names.add(item.getAsJsonObject().get("name").getAsString());
        }
      }
      if (!page.has("nextPageToken") || page.get("nextPageToken").getAsString().isEmpty()) {
        return names.stream().sorted().toList();
      }
      query = "?pageToken=" + encoded(page.get("nextPageToken").getAsString());
    }
  }

  @Override
  public Reply handle(Request request) {
    Map<String, String> headers = new HashMap<>(faultHeader);
    REQUEST_HEADERS.forEach(
        name ->
            Optional.ofNullable(request.header(name)).ifPresent(value -> headers.put(name, value)));
    String query =
        request.parameters().entrySet().stream()
            .map(parameter -> parameter.getKey() + "=" + encoded(parameter.getValue()))
            .collect(Collectors.joining("&", "?", ""));
    HttpResponse<byte[]> answer;
    try {
      answer = call(request.method(), request.path() + query, headers, request.body());
    } catch (UncheckedIOException broken) {
      return Reply.empty(502);
    }
    boolean download = "media".equals(request.parameter("alt")) && answer.statusCode() == 200;
    Reply reply =
        Reply.bytes(
            answer.statusCode(),
            "text/plain",
            download ? faults.download(answer.body()) : answer.body());
    answer
        .headers()
        .map()
        .forEach(
            (name, values) -> {
              if (REPLY_HEADER.matcher(name).matches()) {
                // An upload session's address must lead back through the stand-in's faults.
                reply.header(
                    name,
                    String.join(",", values).replace(root, "http://" + request.header("Host")));
              }
            });
    return reply;
  }

  private HttpResponse<byte[]> call(
      String method, String path, Map<String, String> headers, byte[] body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(root + path))
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    headers.forEach(request::header);
    try {
      return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(stopped);
    }
  }

  private static byte[] body(HttpResponse<byte[]> reply) {
    if (reply.statusCode() >= 300) {
      throw new ApiError(reply.statusCode(), "external", new String(reply.body(), UTF_8));
    }
    return reply.body();
  }

  private static JsonObject json(HttpResponse<byte[]> reply) {
    return JsonParser.parseString(new String(body(reply), UTF_8)).getAsJsonObject();
  }

  private static String path(String bucket, String name) {
    return "/storage/v1/b/" + bucket + "/o/" + encoded(name);
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
