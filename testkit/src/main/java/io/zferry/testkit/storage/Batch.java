package io.zferry.testkit.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** Up to 100 calls in one multipart request. Each succeeds or fails by itself. */
final class Batch {
  private static final String BOUNDARY = "batch_stand_in";
  private static final String PREFIX = "/storage/v1/b/";
  private static final int MOST_CALLS = 100;

  private Batch() {}

  static Reply answer(Request request, ObjectCalls calls) {
    List<MimePart> parts = MimePart.allOf(request);
    if (parts.isEmpty() || parts.size() > MOST_CALLS) {
      throw ApiError.invalid("A batch holds 1 to 100 calls.");
    }
    StringBuilder answers = new StringBuilder();
    for (MimePart part : parts) {
      answers
          .append("--" + BOUNDARY + "\r\nContent-Type: application/http\r\nContent-ID: response-")
          .append(part.header("Content-ID").orElse(""))
          .append("\r\n\r\n")
          .append(answer(MimePart.of(part.body()), request.header("Authorization") != null, calls))
          .append("\r\n");
    }
    return Reply.bytes(
        200,
        "multipart/mixed; boundary=" + BOUNDARY,
        (answers + "--" + BOUNDARY + "--\r\n").getBytes(UTF_8));
  }

  private static String answer(MimePart call, boolean signed, ObjectCalls calls) {
    String[] line = call.headers().split("\\s+");
    URI url = URI.create(line[1]);
    if (!signed && call.header("Authorization").isEmpty()) {
      return refusal(new ApiError(401, "authError", "Anonymous caller."));
    }
    List<String> path = Request.segments(url.getRawPath().substring(PREFIX.length()));
    Map<String, String> query = Request.form(String.valueOf(url.getRawQuery()));
    JsonObject body =
        call.body().startsWith("{")
            ? JsonParser.parseString(call.body()).getAsJsonObject()
            : new JsonObject();
    try {
      JsonObject answer = calls.answer(line[0], path, query, body);
      return answer == null
          ? "HTTP/1.1 204 No Content\r\nContent-Length: 0\r\n\r\n"
          : json(200, answer);
    } catch (ApiError refused) {
      return refusal(refused);
    }
  }

  private static String refusal(ApiError refused) {
    return json(refused.status(), refused.body());
  }

  private static String json(int status, JsonObject body) {
    String text = body.toString();
    return "HTTP/1.1 "
        + status
        + " Done\r\nContent-Type: application/json; charset=UTF-8\r\nContent-Length: "
        + text.getBytes(UTF_8).length
        + "\r\n\r\n"
        + text;
  }
}
