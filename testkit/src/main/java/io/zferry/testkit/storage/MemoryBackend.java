package io.zferry.testkit.storage;

import com.google.api.services.storage.Storage;
import com.google.gson.JsonObject;
import io.zferry.testkit.ApiError;
import io.zferry.testkit.ApiModel;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stand-in's own implementation of the API. */
final class MemoryBackend implements Backend {
  final Buckets buckets = new Buckets();
  final Uploads uploads;
  private final StorageFaults faults;
  private final ObjectCalls calls;

  MemoryBackend(StorageFaults faults) {
    this.faults = faults;
    uploads = new Uploads(buckets, faults);
    calls = new ObjectCalls(buckets, faults);
  }

  @Override
  public void addBucket(String bucket) {
    buckets.add(bucket);
  }

  @Override
  public byte @Nullable [] read(String bucket, String name) {
    StoredObject object = buckets.find(bucket, name);
    return object == null ? null : object.bytes().clone();
  }

  @Override
  public void write(String bucket, String name, JsonObject metadata, byte[] bytes) {
    buckets.create(bucket, name, metadata, Content.of(bytes), Parameters.NONE);
  }

  @Override
  public void delete(String bucket, String name) {
    buckets.delete(bucket, name, Parameters.NONE);
  }

  @Override
  public List<String> names(String bucket) {
    return buckets.names(bucket);
  }

  @Override
  public Reply handle(Request request) throws IOException {
    List<String> segments = request.segments();
    if (segments.get(0).equals("batch")) {
      return Batch.answer(request, calls);
    }
    int start = segments.indexOf("b") + 1;
    if (start == 0 || start == segments.size()) {
      throw ApiError.notFound(request.toString());
    }
    List<String> path = segments.subList(start, segments.size());
    if (segments.get(0).equals("upload")) {
      return uploads.handle(path.get(0), request);
    }
    if ("media".equals(request.parameter("alt")) && path.size() == 3) {
      ApiModel.checkQuery(request, Storage.Objects.Get.class);
      return Downloads.answer(
          buckets.get(path.get(0), path.get(2), request::parameter), request, faults);
    }
    JsonObject body = request.body().length == 0 ? new JsonObject() : request.json();
    JsonObject answer = calls.answer(request.method(), path, request.parameters(), body);
    return answer == null ? Reply.empty(204) : Reply.json(answer);
  }
}
