package io.zferry.cloud.dataflow;

import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a job is found. The name is known before the launch, as the job's id is not.
 *
 * @param cloudRunJob the Cloud Run job that executes it, or null if it runs on Dataflow
 */
public record JobName(String project, String region, String name, @Nullable String cloudRunJob) {
  public JobName(String project, String region, String name) {
    this(project, region, name, null);
  }

  /** The same name, for an execution of a Cloud Run job. */
  public JobName onCloudRun(String job) {
    return new JobName(project, region, name, job);
  }

  /** A name that no other launch has, which shows what the job is about. */
  public static JobName unique(String project, String region, String subject) {
    String words = subject.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String tail = words.substring(Math.max(0, words.length() - 30));
    String random = HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
    return new JobName(project, region, ("zferry-" + tail + "-" + random).replaceAll("-+", "-"));
  }
}
