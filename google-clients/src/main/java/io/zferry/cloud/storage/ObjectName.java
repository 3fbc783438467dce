package io.zferry.cloud.storage;

import io.zferry.error.ZferryException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two halves of a gs:// URI. */
record ObjectName(String bucket, String name) {
  private static final Pattern FORM = Pattern.compile("gs://([-\\w.]+)/(.*)");

  static ObjectName of(String uri) {
    Matcher parts = FORM.matcher(uri);
    if (!parts.matches()) {
      throw ZferryException.setup(uri + " is not of the form gs://bucket/name.");
    }
    return new ObjectName(parts.group(1), parts.group(2));
  }

  @Override
  public String toString() {
    return "gs://" + bucket + "/" + name;
  }
}
