package io.zferry.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** An HTTP answer. */
public final class Reply {
  private final int status;
  private final byte[] body;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private Reply(int status, byte[] body) {
    this.status = status;
    this.body = body;
  }

  public static Reply empty(int status) {
    return new Reply(status, new byte[0]);
  }

  public static Reply bytes(int status, String contentType, byte[] body) {
    return new Reply(status, body).header("Content-Type", contentType);
  }

  public static Reply json(int status, JsonElement body) {
    return bytes(status, "application/json; charset=UTF-8", body.toString().getBytes(UTF_8));
  }

  public static Reply json(JsonElement body) {
    return json(200, body);
  }

  public Reply header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  void send(HttpExchange exchange) throws IOException {
    headers.forEach(exchange.getResponseHeaders()::set);
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    if (body.length > 0) {
      exchange.getResponseBody().write(body);
    }
  }
}
