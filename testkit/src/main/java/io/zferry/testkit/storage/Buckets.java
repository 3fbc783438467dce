package io.zferry.testkit.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The live objects, with the rules on generations, checksums and listing. */
final class Buckets {
  private static final List<String> WRITABLE =
      List.of("contentType", "contentEncoding", "cacheControl", "metadata");

  private static final String KEY_VERSION =
      "projects/p/locations/us/keyRings/r/cryptoKeys/k/cryptoKeyVersions/1";

  private final Map<String, NavigableMap<String, StoredObject>> buckets = new HashMap<>();
  private final Set<String> encrypted = new HashSet<>();
  private long generation = 1_700_000_000_000_000L;

  synchronized void add(String bucket) {
    buckets.putIfAbsent(bucket, new TreeMap<>());
  }

  synchronized void encryptByDefault(String bucket) {
    encrypted.add(bucket);
  }

  synchronized List<String> names(String bucket) {
    return List.copyOf(objects(bucket).keySet());
  }

  synchronized @Nullable StoredObject find(String bucket, String name) {
    return buckets.containsKey(bucket) ? objects(bucket).get(name) : null;
  }

  synchronized StoredObject get(String bucket, String name, Parameters query) {
    StoredObject object = objects(bucket).get(name);
    String wanted = query.get("generation");
    if (object == null || wanted != null && !wanted.equals(object.get("generation"))) {
      throw new ApiError(404, "notFound", "No such object: " + bucket + "/" + name);
    }
    checkPrecondition(bucket, name, query);
    return object;
  }

  synchronized void delete(String bucket, String name, Parameters query) {
    objects(bucket).remove(name, get(bucket, name, query));
  }

  synchronized void backdate(String bucket, String name, Instant created) {
    objects(bucket).put(name, get(bucket, name, Parameters.NONE).createdAt(created));
  }

  synchronized void checkPrecondition(String bucket, String name, Parameters query) {
    StoredObject live = objects(bucket).get(name);
    String expected = query.get("ifGenerationMatch");
    if (expected != null && !expected.equals(live == null ? "0" : live.get("generation"))) {
      throw new ApiError(
          412, "conditionNotMet", "At least one of the pre-conditions did not hold.");
    }
  }

  /** Stores an object whose stated checksums, if any, are those of its content. */
  synchronized JsonObject create(
      String bucket, String name, JsonObject stated, Content content, Parameters query) {
    if (name.isEmpty() || name.getBytes(UTF_8).length > 1024 || name.matches("(?s).*[\r\n].*")) {
      throw ApiError.invalid("The specified object name is not valid.");
    }
    checkPrecondition(bucket, name, query);
    byte[] bytes = content.bytes();
    JsonObject resource = new JsonObject();
    resource.addProperty("crc32c", content.crc32c());
    if (bytes != null && !stated.has("componentCount")) {
      resource.addProperty("md5Hash", md5(bytes));
    }
    for (String hash : resource.keySet()) {
      if (has(stated, hash) && !stated.get(hash).equals(resource.get(hash))) {
        throw ApiError.invalid(
            "Provided "
                + hash
                + " "
                + stated.get(hash)
                + " doesn't match calculated "
                + resource.get(hash)
                + ".");
      }
    }
    WRITABLE.stream()
        .filter(key -> has(stated, key))
        .forEach(key -> resource.add(key, stated.get(key)));
    String now = Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
    resource.addProperty("kind", "storage#object");
    resource.addProperty("bucket", bucket);
    resource.addProperty("name", name);
    resource.addProperty("size", Long.toString(content.size()));
    resource.addProperty("generation", Long.toString(++generation));
    resource.addProperty("metageneration", "1");
    resource.addProperty("timeCreated", now);
    resource.addProperty("updated", now);
    if (encrypted.contains(bucket)) {
      resource.addProperty("kmsKeyName", KEY_VERSION);
    }
    objects(bucket).put(name, new StoredObject(resource, bytes));
    return resource.deepCopy();
  }

  /** One page. Empty lists are left out of the answer. */
  synchronized JsonObject list(String bucket, Parameters query, int pageSize) {
    String prefix = query.get("prefix", "");
    String delimiter = query.get("delimiter", "");
    String after = query.get("pageToken", "");
    int room = Math.min(pageSize, Integer.parseInt(query.get("maxResults", "1000")));
    JsonObject page = new JsonObject();
    page.addProperty("kind", "storage#objects");
    for (Map.Entry<String, StoredObject> entry : objects(bucket).tailMap(prefix).entrySet()) {
      String name = entry.getKey();
      if (!name.startsWith(prefix)) {
        break;
      }
      int cut = delimiter.isEmpty() ? -1 : name.indexOf(delimiter, prefix.length());
      String shown = cut < 0 ? name : name.substring(0, cut + delimiter.length());
      if (shown.compareTo(after) <= 0) {
        continue;
      }
      if (room-- == 0) {
        page.addProperty("nextPageToken", after);
        break;
      }
      after = shown;
      if (cut < 0) {
        array(page, "items").add(listed(entry.getValue().resource()));
      } else {
        array(page, "prefixes").add(shown);
      }
    }
    return page;
  }

  /** A listing omits the checksums of an object that is encrypted with a customer's key. */
  private static JsonObject listed(JsonObject resource) {
    if (resource.has("kmsKeyName")) {
      resource.remove("crc32c");
      resource.remove("md5Hash");
    }
    return resource;
  }

  private static JsonArray array(JsonObject page, String key) {
    return page.asMap().computeIfAbsent(key, absent -> new JsonArray()).getAsJsonArray();
  }

  private static boolean has(JsonObject json, String key) {
    return json.has(key) && !json.get(key).isJsonNull();
  }

  private NavigableMap<String, StoredObject> objects(String bucket) {
    NavigableMap<String, StoredObject> objects = buckets.get(bucket);
    if (objects == null) {
      throw new ApiError(404, "notFound", "The specified bucket does not exist.");
    }
    return objects;
  }

  private static String md5(byte[] bytes) {
    try {
      return Base64.getEncoder().encodeToString(MessageDigest.getInstance("MD5").digest(bytes));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
