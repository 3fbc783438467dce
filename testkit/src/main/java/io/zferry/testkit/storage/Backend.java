package io.zferry.testkit.storage;

import com.google.gson.JsonObject;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What holds the objects and answers the API's calls. */
interface Backend {
  void addBucket(String bucket);

  byte @Nullable [] read(String bucket, String name);

  void write(String bucket, String name, JsonObject metadata, byte[] bytes);

  void delete(String bucket, String name);

  List<String> names(String bucket);

  Reply handle(Request request) throws IOException;
}
