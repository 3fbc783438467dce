package io.zferry.run.manifest;

import static java.util.Objects.requireNonNull;

import io.zferry.error.ZferryException;
import io.zferry.run.table.TableTarget;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where a dataset's rows go: a table, or a folder of ORC files.
 *
 * @param table its name is {@code project.dataset.table}
 * @param statsTable a table that gets one row for each run
 */
public record LoadTarget(
    @Nullable TableTarget table, @Nullable Folder folder, @Nullable String statsTable)
    implements Serializable {

  /**
   * A gs:// folder, with no final slash. Files in it are refused unless they are to be replaced.
   */
  public record Folder(String uri, boolean replace) implements Serializable {}

  public LoadTarget {
    if ((table == null) == (folder == null)) {
      throw ZferryException.setup("a target is either a table or a folder");
    }
  }

  public String name() {
    return table != null ? table.name() : requireNonNull(folder).uri();
  }

  public TableTarget.Mode mode() {
    if (table != null) {
      return table.mode();
    }
    return requireNonNull(folder).replace() ? TableTarget.Mode.REPLACE : TableTarget.Mode.CREATE;
  }
}
