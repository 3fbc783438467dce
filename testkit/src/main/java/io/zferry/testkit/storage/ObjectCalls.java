package io.zferry.testkit.storage;

import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.ComposeRequest;
import com.google.api.services.storage.model.StorageObject;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.ApiModel;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that carry no media, and so may also come in a batch. */
final class ObjectCalls {
  private static final int MOST_COMPONENTS = 32;

  /** Google's request classes, by HTTP method, number of path segments and verb. */
  private static final Map<String, Class<?>> METHODS =
      Map.of(
          "GET 1", Storage.Buckets.Get.class,
          "GET 2", Storage.Objects.List.class,
          "GET 3", Storage.Objects.Get.class,
          "DELETE 3", Storage.Objects.Delete.class,
          "POST 4 compose", Storage.Objects.Compose.class,
          "POST 8 copyTo", Storage.Objects.Copy.class,
          "POST 8 rewriteTo", Storage.Objects.Rewrite.class);

  private final Buckets buckets;
  private final StorageFaults faults;

  ObjectCalls(Buckets buckets, StorageFaults faults) {
    this.buckets = buckets;
    this.faults = faults;
  }

  /**
   * Answers a call, with null for "no content".
   *
   * @param path the decoded segments after {@code /storage/v1/b/}
   */
  @Nullable JsonObject answer(
      String method, List<String> path, Map<String, String> parameters, JsonObject body) {
    Parameters query = parameters::get;
    String bucket = path.get(0);
    String verb = path.size() > 3 ? " " + path.get(3) : "";
    String call = method + " " + path.size() + verb;
    if (METHODS.containsKey(call)) {
      ApiModel.checkQuery(parameters, METHODS.get(call));
      ApiModel.checkBody(
          body, verb.equals(" compose") ? ComposeRequest.class : StorageObject.class);
    }
    return switch (call) {
      case "GET 1" -> bucket(bucket);
      case "GET 2" -> buckets.list(bucket, query, faults.pageSize());
      case "GET 3" -> buckets.get(bucket, path.get(2), query).resource();
      case "DELETE 3" -> {
        buckets.delete(bucket, path.get(2), query);
        yield null;
      }
      case "POST 4 compose" -> compose(bucket, path.get(2), query, body);
      case "POST 8 copyTo" -> copy(path, query);
      case "POST 8 rewriteTo" -> rewrite(path, query);
      default -> throw ApiError.notFound(method + " " + path);
    };
  }

  private JsonObject bucket(String name) {
    buckets.checkPrecondition(name, "", Parameters.NONE);
    JsonObject bucket = new JsonObject();
    bucket.addProperty("kind", "storage#bucket");
    bucket.addProperty("name", name);
    bucket.addProperty("location", "US");
    bucket.addProperty("projectNumber", "1");
    return bucket;
  }

  private JsonObject copy(List<String> path, Parameters query) {
    StoredObject source =
        source(
            path.get(0),
            path.get(2),
            query.get("sourceGeneration"),
            query.get("ifSourceGenerationMatch"));
    return buckets.create(
        path.get(5), path.get(7), source.resource(), Content.of(source.bytes()), query);
  }

  private JsonObject rewrite(List<String> path, Parameters query) {
    JsonObject copy = copy(path, query);
    JsonObject answer = new JsonObject();
    answer.addProperty("kind", "storage#rewriteResponse");
    answer.addProperty("done", true);
    answer.add("totalBytesRewritten", copy.get("size"));
    answer.add("objectSize", copy.get("size"));
    answer.add("resource", copy);
    return answer;
  }

  private JsonObject compose(String bucket, String name, Parameters query, JsonObject body) {
    JsonArray sources = body.getAsJsonArray("sourceObjects");
    if (sources == null || sources.isEmpty() || sources.size() > MOST_COMPONENTS) {
      throw ApiError.invalid("A compose request needs 1 to 32 source components.");
    }
    Content joined = new Content(Long.MAX_VALUE);
    for (JsonElement element : sources) {
      JsonObject part = element.getAsJsonObject();
      byte[] bytes =
          source(
                  bucket,
                  part.get("name").getAsString(),
                  text(part, "generation"),
                  text(part.getAsJsonObject("objectPreconditions"), "ifGenerationMatch"))
              .bytes();
      joined.append(bytes, 0, bytes.length);
    }
    JsonObject stated =
        body.has("destination") ? body.getAsJsonObject("destination") : new JsonObject();
    stated.addProperty("componentCount", sources.size());
    return buckets.create(bucket, name, stated, joined, query);
  }

  private StoredObject source(
      String bucket, String name, @Nullable String generation, @Nullable String match) {
    return buckets.get(bucket, name, key -> key.equals("generation") ? generation : match);
  }

  private static @Nullable String text(@Nullable JsonObject json, String key) {
    return json == null || !json.has(key) ? null : json.get(key).getAsString();
  }
}
