package io.zferry.run.finish;

import io.zferry.files.FileStores;
import io.zferry.files.ScratchFolder;
import io.zferry.run.table.RunKey;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.ConcurrentMap;

/**
 * One run on one target, and where it keeps its files.
 *
 * @param key names the run, in lower-case letters and digits. A run is published once
 * @param stem the path to which {@code .stats.json}, {@code .rejects.jsonl} and {@code
 *     .failed.json} are added. It ends with a slash where the target has a folder for these alone
 * @param scratch a folder for this run alone
 * @param adds whether the rows of earlier runs stay in the target, so that their rejects must too
 * @param inputs the files that the run reads, none of which it may replace
 */
public record Run(
    String key, TargetId target, String stem, String scratch, boolean adds, List<String> inputs)
    implements Serializable {
  /** A new run, with its scratch folder beside its stats. */
  public static Run of(TargetId target, String stem) {
    String scratch = ScratchFolder.newPath(FileStores.folderOf(stem));
    return new Run(RunKey.random().text(), target, stem, scratch, false, List.of());
  }

  /** The stem of a table's files in a folder, which is empty or ends with a slash. */
  public static String stem(String folder, String table) {
    return folder + table.replaceAll("[^\\p{L}\\p{N}_.-]", "_");
  }

  public Run withKey(String runKey) {
    return new Run(runKey, target, stem, scratch, adds, inputs);
  }

  /** The same run with its scratch folder in another folder, which ends with a slash. */
  public Run withScratchIn(String parent) {
    return new Run(key, target, stem, ScratchFolder.newPath(parent), adds, inputs);
  }

  /**
   * The same run with its scratch files in a folder that it shares with the other runs of its
   * process.
   *
   * @param shared that folder by the folder that holds it. A new one is added where there is none
   */
  public Run sharingScratch(ConcurrentMap<String, String> shared) {
    if (!FileStores.isLocal(scratch)) {
      return this;
    }
    String folder = shared.computeIfAbsent(FileStores.folderOf(scratch), ScratchFolder::newPath);
    return new Run(key, target, stem, folder + "/" + RunKey.random().text(), adds, inputs);
  }

  /**
   * The same run with its stats and failure note elsewhere, as for a check that must leave none.
   */
  public Run withStem(String other) {
    return new Run(key, target, other, scratch, adds, inputs);
  }

  public Run adding(boolean addsRows) {
    return new Run(key, target, stem, scratch, addsRows, inputs);
  }

  public Run reading(List<String> files) {
    return new Run(key, target, stem, scratch, adds, List.copyOf(files));
  }
}
