package io.zferry.testkit;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A refusal. A service throws it, and the client receives it in Google's JSON form. */
public final class ApiError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String reason;
  private final Map<String, String> disabled = new LinkedHashMap<>();

  public ApiError(int status, String reason, String message) {
    super(message);
    this.status = status;
    this.reason = reason;
  }

  public static ApiError invalid(String message) {
    return new ApiError(400, "invalid", message);
  }

  public static ApiError notFound(String what) {
    return new ApiError(404, "notFound", "Not found: " + what);
  }

  /** What any of Google's APIs answers in a project that has not enabled it. */
  static ApiError serviceDisabled(String api, String project) {
    String url = "https://console.developers.google.com/apis/api/%s/overview?project=%s";
    ApiError error =
        new ApiError(
            403,
            "accessNotConfigured",
            "%s API has not been used in project %s before or it is disabled. Enable it by visiting %s then retry."
                .formatted(api, project, url.formatted(api, project)));
    error.disabled.put("service", api);
    error.disabled.put("consumer", "projects/" + project);
    return error;
  }

  /** The reason and message, as one entry of an error list. */
  public JsonObject detail() {
    JsonObject detail = new JsonObject();
    detail.addProperty("reason", reason);
    detail.addProperty("message", getMessage());
    return detail;
  }

  public int status() {
    return status;
  }

  public Reply reply() {
    return Reply.json(status, body());
  }

  public JsonObject body() {
    JsonArray details = new JsonArray();
    details.add(detail());
    JsonObject error = new JsonObject();
    error.addProperty("code", status);
    error.addProperty("message", getMessage());
    error.add("errors", details);
    error.addProperty("status", canonicalStatus());
    if (!disabled.isEmpty()) {
      JsonObject info = new JsonObject();
      info.addProperty("@type", "type.googleapis.com/google.rpc.ErrorInfo");
      info.addProperty("reason", "SERVICE_DISABLED");
      info.addProperty("domain", "googleapis.com");
      info.add("metadata", new Gson().toJsonTree(disabled));
      error.add("details", new Gson().toJsonTree(List.of(info)));
    }
    JsonObject body = new JsonObject();
    body.add("error", error);
    return body;
  }

  private String canonicalStatus() {
    return switch (status) {
      case 400 -> "INVALID_ARGUMENT";
      case 401 -> "UNAUTHENTICATED";
      case 403 -> "PERMISSION_DENIED";
      case 404 -> "NOT_FOUND";
      case 409 -> "ALREADY_EXISTS";
      case 412 -> "FAILED_PRECONDITION";
      case 429 -> "RESOURCE_EXHAUSTED";
      case 503 -> "UNAVAILABLE";
      default -> "INTERNAL";
    };
  }
}
