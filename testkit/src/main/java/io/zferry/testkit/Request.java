package io.zferry.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** One HTTP call, with any method override applied and its body inflated. */
public final class Request {
  private final HttpExchange exchange;
  private final Map<String, String> query;
  private final byte[] body;
  private final Permissions permissions;

  Request(HttpExchange exchange, Permissions permissions) throws IOException {
    this.permissions = permissions;
    this.exchange = exchange;
    InputStream in = exchange.getRequestBody();
    body =
        ("gzip".equals(header("Content-Encoding")) ? new GZIPInputStream(in) : in).readAllBytes();
    query = form(Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""));
  }

  /** Reads a query string or a posted form. */
  public static Map<String, String> form(String text) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String pair : text.split("&")) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        values.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
      }
    }
    return values;
  }

  public String method() {
    return Objects.requireNonNullElse(
        header("X-HTTP-Method-Override"), exchange.getRequestMethod());
  }

  /** The path as it was sent, still percent-encoded. */
  public String path() {
    return exchange.getRequestURI().getRawPath();
  }

  /** The decoded parts of the path, so that an encoded slash stays inside its part. */
  public List<String> segments() {
    return segments(path().substring(1));
  }

  public static List<String> segments(String rawPath) {
    return Stream.of(rawPath.split("/"))
        .map(part -> URLDecoder.decode(part.replace("+", "%2B"), UTF_8))
        .toList();
  }

  public @Nullable String parameter(String name) {
    return query.get(name);
  }

  public Map<String, String> parameters() {
    return Collections.unmodifiableMap(query);
  }

  public Set<String> parameterNames() {
    return query.keySet();
  }

  /** What the caller may do. */
  public Permissions permissions() {
    return permissions;
  }

  public @Nullable String header(String name) {
    return exchange.getRequestHeaders().getFirst(name);
  }

  public byte[] body() {
    return body;
  }

  public JsonObject json() {
    try {
      return JsonParser.parseString(new String(body, UTF_8)).getAsJsonObject();
    } catch (JsonParseException | IllegalStateException e) {
      throw new ApiError(400, "parseError", "Invalid JSON payload received.");
    }
  }

  /** The method and path, as the log keeps them and scripted faults match them. */
  @Override
  public String toString() {
    return method() + " " + path();
  }
}
