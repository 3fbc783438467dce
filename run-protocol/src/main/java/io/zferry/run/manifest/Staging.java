package io.zferry.run.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.zferry.error.ZferryException;
import java.util.List;

/**
 * The layout of the staging folder in a bucket. Each folder that it names ends with a slash.
 *
 * @param uri the folder, with no final slash
 */
public record Staging(String uri) {
  private static final int DIGEST_DIGITS = 32;

  public Staging {
    uri = folder(uri);
  }

  /** Checks a folder's gs:// URI and drops any final slash. */
  public static String folder(String uri) {
    String bare = uri.replaceAll("/+$", "");
    if (!bare.matches("gs://[a-z0-9][-_.a-z0-9]{1,220}[a-z0-9](/[^/*?\\[\\]{}#\\s]+)*")) {
      throw ZferryException.setup(
          "expected gs://bucket/folder, with the bucket in small letters and no wildcard or blank");
    }
    return bare;
  }

  /** A target's manifests, and under {@code parts/} their records. */
  public String raw(LoadTarget target) {
    return uri + "/raw/" + key(target) + "/";
  }

  /** What a large dataset's parts were joined from. Only a resubmitted step has use for it. */
  public String pieces(LoadTarget target) {
    return temporary() + "pieces/" + key(target) + "/";
  }

  public String temporary() {
    return uri + "/temp/";
  }

  /** Where Beam stages the template's jar. It reuses an old copy, so no age rule may cover this. */
  public String jars() {
    return uri + "/jars";
  }

  /** A job's plan, and a folder for each of its loads. */
  public String job(String jobName) {
    return uri + "/jobs/" + jobName + "/";
  }

  public String plan(String jobName) {
    return job(jobName) + "plan.json";
  }

  /** The record of a target's loads, by which a step is restarted. */
  public String ledger(LoadTarget target) {
    return uri + "/ledger/" + key(target) + "/";
  }

  /** The datasets that wait to be loaded together. */
  public String batch(String name) {
    return uri + "/batches/" + name + "/";
  }

  /** A target's name as one segment of an object's name. */
  public static String key(LoadTarget target) {
    String name = target.name();
    return name.matches("[-\\w.]{1,200}") ? name : digest(List.of(name));
  }

  public static String digest(List<String> facts) {
    Hasher hasher = Hashing.sha256().newHasher();
    facts.forEach(fact -> hasher.putInt(fact.length()).putString(fact, UTF_8));
    return hasher.hash().toString().substring(0, DIGEST_DIGITS);
  }
}
