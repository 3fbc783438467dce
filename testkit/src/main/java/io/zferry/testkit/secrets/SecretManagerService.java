package io.zferry.testkit.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.services.secretmanager.v1.SecretManager;
import com.google.api.services.secretmanager.v1.model.AccessSecretVersionResponse;
import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.ApiModel;
import io.zferry.testkit.GoogleStandIn;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import io.zferry.testkit.Service;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** Secret Manager's one call that reads a secret. */
public final class SecretManagerService implements Service {
  private static final Pattern ACCESS =
      Pattern.compile("GET /v1/(projects/.+)/versions/(latest|[1-9]\\d*):access");

  private final GoogleStandIn server;
  private final Map<String, List<String>> secrets = new ConcurrentHashMap<>();
  private final AtomicInteger damagedReplies = new AtomicInteger();

  public SecretManagerService(GoogleStandIn server) {
    this.server = server;
  }

  /** Adds a version to a secret such as {@code projects/p/secrets/s}. */
  public SecretManagerService addVersion(String secret, String value) {
    secrets.computeIfAbsent(secret, name -> new CopyOnWriteArrayList<>()).add(value);
    server.attach("/v1/" + secret + "/", this);
    return this;
  }

  /** Changes a byte of the value in each of the next replies. */
  public SecretManagerService corrupt(int replies) {
    damagedReplies.set(replies);
    return this;
  }

  @Override
  public Reply handle(Request request) {
    Matcher call = ACCESS.matcher(request.toString());
    if (!call.matches()) {
      throw ApiError.notFound(request.toString());
    }
    ApiModel.checkQuery(request, SecretManager.Projects.Secrets.Versions.Access.class);
    request.permissions().require("secretmanager.versions.access", call.group(1));
    List<String> versions = secrets.getOrDefault(call.group(1), List.of());
    int version =
        call.group(2).equals("latest") ? versions.size() : Integer.parseInt(call.group(2));
    String name = call.group(1) + "/versions/" + version;
    if (version == 0 || version > versions.size()) {
      throw new ApiError(404, "notFound", "Secret Version [" + name + "] not found.");
    }
    byte[] value = versions.get(version - 1).getBytes(UTF_8);
    CRC32C checksum = new CRC32C();
    checksum.update(value);
    if (damagedReplies.getAndDecrement() > 0) {
      value[0] ^= 1;
    }
    JsonObject payload = new JsonObject();
    payload.addProperty("data", Base64.getEncoder().encodeToString(value));
    payload.addProperty("dataCrc32c", Long.toString(checksum.getValue()));
    JsonObject answer = new JsonObject();
    answer.addProperty("name", name);
    answer.add("payload", payload);
    return Reply.json(ApiModel.checkBody(answer, AccessSecretVersionResponse.class));
  }
}
