package io.zferry.run.manifest;

import java.io.Serializable;
import java.util.List;

/** What one job loads. Its URI is the template's one parameter that the uploader sets. */
public record Plan(List<Load> loads) implements Serializable {
  /** The name of that parameter. */
  public static final String PARAMETER = "plan";

  public Plan {
    loads = List.copyOf(loads);
  }

  /**
   * One dataset's load. It succeeds or fails by itself.
   *
   * @param manifest the manifest's URI
   * @param runKey the warehouse publishes one key at most once
   * @param resumed whether an earlier job may have published this key already
   * @param folder this job's own folder for the load, with no final slash
   */
  public record Load(String manifest, String runKey, boolean resumed, String folder)
      implements Serializable {
    /** For the ORC files on their way to a table. The sidecar and rejects go beside it. */
    public String dataFolder() {
      return folder + "/data";
    }

    /** Where the {@link Outcome} goes. */
    public String outcome() {
      return folder + "/outcome.json";
    }
  }
}
