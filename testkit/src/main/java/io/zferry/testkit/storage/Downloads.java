package io.zferry.testkit.storage;

import io.zferry.testkit.ApiError;
import io.zferry.testkit.Reply;
import io.zferry.testkit.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Serves an object's bytes, with ranges and decompressive transcoding. */
final class Downloads {
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d*)-(\\d*)");
  private static final String BINARY = "application/octet-stream";

  private Downloads() {}

  static Reply answer(StoredObject object, Request request, StorageFaults faults)
      throws IOException {
    String encoding =
        object.resource().has("contentEncoding") ? object.get("contentEncoding") : "identity";
    byte[] bytes = faults.download(object.bytes());
    Reply reply;
    if (encoding.equals("gzip")
        && !String.valueOf(request.header("Accept-Encoding")).contains("gzip")) {
      // The service decompresses the object, and ignores any range.
      try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
        reply = Reply.bytes(200, BINARY, in.readAllBytes());
      }
    } else {
      Matcher asked = RANGE.matcher(String.valueOf(request.header("Range")));
      reply =
          asked.matches()
              ? slice(bytes, asked.group(1), asked.group(2))
              : Reply.bytes(200, BINARY, bytes);
      reply.header("Content-Encoding", encoding);
    }
    return reply
        .header("x-goog-generation", object.get("generation"))
        .header("x-goog-stored-content-length", object.get("size"))
        .header("x-goog-stored-content-encoding", encoding)
        .header("x-goog-hash", "crc32c=" + object.get("crc32c"));
  }

  private static Reply slice(byte[] bytes, String from, String to) {
    long first =
        from.isEmpty() ? Math.max(0, bytes.length - Long.parseLong(to)) : Long.parseLong(from);
    long last =
        Math.min(
            bytes.length - 1L,
            from.isEmpty() || to.isEmpty() ? Long.MAX_VALUE : Long.parseLong(to));
    if (first > last) {
      throw new ApiError(416, "requestedRangeNotSatisfiable", "Request range not satisfiable");
    }
    return Reply.bytes(206, BINARY, Arrays.copyOfRange(bytes, (int) first, (int) last + 1))
        .header("Content-Range", "bytes " + first + "-" + last + "/" + bytes.length);
  }
}
