package io.zferry.testkit.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.StorageObject;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.ApiModel;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Media, multipart and resumable uploads. An object appears only when its upload is complete. */
final class Uploads {
  private static final int QUANTUM = 256 << 10;
  private static final Pattern RANGE =
      Pattern.compile("bytes (?:\\*|(\\d+)-(\\d+))/(?:\\*|(\\d+))");
  private static final Pattern HASH = Pattern.compile("crc32c=([^,]+)");

  private final Map<String, Session> sessions = new ConcurrentHashMap<>();
  private final Buckets buckets;
  private final StorageFaults faults;
  volatile long keepLimit = Long.MAX_VALUE;
  volatile String scheme = "http";

  Uploads(Buckets buckets, StorageFaults faults) {
    this.buckets = buckets;
    this.faults = faults;
  }

  Reply handle(String bucket, Request request) {
    String id = request.parameter("upload_id");
    if (id != null) {
      Session session = sessions.get(id);
      if (session == null) {
        throw ApiError.notFound("upload session");
      }
      return session.put(request);
    }
    ApiModel.checkQuery(request, Storage.Objects.Insert.class);
    return switch (String.valueOf(request.parameter("uploadType"))) {
      case "media" -> whole(bucket, request, new JsonObject(), request.body());
      case "multipart" -> multipart(bucket, request);
      case "resumable" -> start(bucket, request);
      default -> throw ApiError.invalid("Upload requests must include an uploadType.");
    };
  }

  private Reply multipart(String bucket, Request request) {
    List<MimePart> parts = MimePart.allOf(request);
    if (parts.size() != 2) {
      throw ApiError.invalid("A multipart upload has exactly two parts.");
    }
    JsonObject stated =
        JsonParser.parseString(new String(parts.get(0).bytes(), UTF_8)).getAsJsonObject();
    String sent = parts.get(1).header("Content-Type").orElse("application/octet-stream");
    if (stated.has("contentType") && !stated.get("contentType").getAsString().equals(sent)) {
      throw ApiError.invalid(
          "Content-Type specified in the upload ("
              + sent
              + ") does not match Content-Type specified in metadata ("
              + stated.get("contentType").getAsString()
              + ").");
    }
    stated.addProperty("contentType", sent);
    return whole(bucket, request, stated, parts.get(1).bytes());
  }

  private Reply whole(String bucket, Request request, JsonObject stated, byte[] body) {
    String name = admit(bucket, request, stated);
    faults.damage(body);
    Content content = new Content(keepLimit).append(body, 0, body.length);
    return Reply.json(
        buckets.create(bucket, name, withHash(stated, request), content, request::parameter));
  }

  private Reply start(String bucket, Request request) {
    JsonObject stated = request.body().length == 0 ? new JsonObject() : request.json();
    String name = admit(bucket, request, stated);
    buckets.checkPrecondition(bucket, name, request::parameter);
    String id = UUID.randomUUID().toString();
    sessions.put(id, new Session(bucket, name, stated, request::parameter));
    String place = scheme + "://" + request.header("Host") + request.path();
    return Reply.empty(200).header("Location", place + "?uploadType=resumable&upload_id=" + id);
  }

  /** Checks an upload's metadata and permissions, and returns the object's name. */
  private String admit(String bucket, Request request, JsonObject stated) {
    ApiModel.checkBody(stated, StorageObject.class);
    String name =
        Objects.requireNonNullElse(
            request.parameter("name"), stated.has("name") ? stated.get("name").getAsString() : "");
    if (buckets.find(bucket, name) != null) {
      request.permissions().require("storage.objects.delete", "");
    }
    return name;
  }

  private static JsonObject withHash(JsonObject stated, Request request) {
    Matcher hash = HASH.matcher(String.valueOf(request.header("x-goog-hash")));
    if (hash.find() && !stated.has("crc32c")) {
      stated.addProperty("crc32c", hash.group(1));
    }
    return stated;
  }

  private final class Session {
    private final String bucket;
    private final String name;
    private final JsonObject stated;
    private final Parameters conditions;
    private Content content = new Content(keepLimit);
    private @Nullable Reply end;

    Session(String bucket, String name, JsonObject stated, Parameters conditions) {
      this.bucket = bucket;
      this.name = name;
      this.stated = stated;
      this.conditions = conditions;
    }

    synchronized Reply put(Request request) {
      if (end != null) {
        return end;
      }
      if (request.method().equals("DELETE")) {
        return finish(Reply.empty(499));
      }
      byte[] body = request.body();
      Matcher range = RANGE.matcher(String.valueOf(request.header("Content-Range")));
      if (!range.matches()) {
        throw ApiError.invalid("Failed to parse Content-Range header.");
      }
      boolean query = range.group(1) == null;
      long first = query ? content.size() : Long.parseLong(range.group(1));
      long total = range.group(3) == null ? -1 : Long.parseLong(range.group(3));
      if (body.length != (query ? 0 : Long.parseLong(range.group(2)) + 1 - first)
          || total >= 0 && first + body.length > total) {
        throw ApiError.invalid("The Content-Range header does not fit the bytes sent.");
      }
      if (first > content.size()) {
        String text =
            "Invalid request. According to the Content-Range header, the upload offset is "
                + first
                + " byte(s), which exceeds already uploaded size of "
                + content.size()
                + " byte(s).";
        return Reply.bytes(503, "text/plain; charset=utf-8", text.getBytes(UTF_8));
      }
      if (!query) {
        store(body, first, first + body.length == total);
      }
      return content.size() == total ? complete(request) : incomplete();
    }

    private void store(byte[] body, long first, boolean last) {
      if (!last && body.length % QUANTUM != 0) {
        throw ApiError.invalid("Each chunk but the last must be a multiple of 262144 bytes.");
      }
      faults.damage(body);
      boolean partly = body.length >= 2 * QUANTUM && faults.storesPartly();
      int taken = partly ? body.length / 2 / QUANTUM * QUANTUM : body.length;
      // Bytes at offsets that are already stored are ignored, even where they differ.
      int known = (int) Math.min(taken, content.size() - first);
      content.append(body, known, taken - known);
    }

    private Reply incomplete() {
      Reply reply = Reply.empty(308);
      return content.size() == 0 ? reply : reply.header("Range", "bytes=0-" + (content.size() - 1));
    }

    private Reply complete(Request request) {
      try {
        return finish(
            Reply.json(
                buckets.create(bucket, name, withHash(stated, request), content, conditions)));
      } catch (ApiError refusal) {
        return finish(refusal.reply());
      }
    }

    private Reply finish(Reply reply) {
      end = reply;
      content = new Content(0);
      return reply;
    }
  }
}
