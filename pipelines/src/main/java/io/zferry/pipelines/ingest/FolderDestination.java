package io.zferry.pipelines.ingest;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.format.FileFormat;
import io.zferry.read.ReadPlan;
import io.zferry.run.stats.TableStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A folder of data files, with a folder in it for each record type where the types are split. */
public record FolderDestination(String folder, FileFormat format, boolean replace)
    implements Destination {
  private static final Pattern OURS =
      Pattern.compile("([^/]+/)?part-\\d+\\.(orc|parquet|jsonl|csv)");

  public FolderDestination {
    folder = folder.replaceAll("(?<=.)/+$", "");
    if (FileStores.isLocal(folder) && FileStores.nameOf(folder).matches("\\.\\.?")) {
      folder = FileStores.identity(folder);
    }
  }

  @Override
  public void check(ReadPlan plan) throws IOException {
    if (FileStores.isLocal(folder) && Files.isRegularFile(Path.of(folder))) {
      throw ZferryException.setup("the output " + folder + " is a file. Name a folder.");
    }
    for (String file : visibleFiles()) {
      if (!isOurs(file)) {
        throw ZferryException.setup(
            folder
                + " holds "
                + file
                + ", which zferry did not write, so not even --replace clears it. Name a new or empty folder.");
      }
      if (!replace) {
        throw ZferryException.setup(
            folder + " already holds data files. Give --replace to replace them.");
      }
    }
  }

  private void checkUnlessTwinBegan(String runKey, ReadPlan plan) throws IOException {
    try {
      check(plan);
    } catch (ZferryException filled) {
      if (!mayHold(runKey)) {
        throw filled;
      }
    }
  }

  @Override
  public boolean mayHold(String runKey) throws IOException {
    return FileStores.read(marker(runKey), 0).isPresent();
  }

  @Override
  public void finished(String runKey) throws IOException {
    FileStores.delete(List.of(marker(runKey)));
  }

  /** Files arrive one by one. From the first until the sidecar, this says whose they are. */
  private String marker(String runKey) {
    return folder + "." + runKey + ".publishing";
  }

  private List<String> visibleFiles() throws IOException {
    return FileStores.list(folder).stream()
        .filter(file -> !FileStores.nameOf(file).startsWith("."))
        .toList();
  }

  private boolean isOurs(String file) {
    return OURS.matcher(file.substring(folder.length() + 1).replace('\\', '/')).matches();
  }

  @Override
  public List<TableStats> publish(String runKey, ReadPlan plan, List<TableStats> tables)
      throws IOException {
    if (!mayHold(runKey)) {
      // Another run may have filled the folder while this one decoded.
      checkUnlessTwinBegan(runKey, plan);
      FileStores.write(marker(runKey), "");
    }
    Set<String> old = new HashSet<>(visibleFiles());
    List<TableStats> published = new ArrayList<>();
    for (TableStats table : tables) {
      String name = plan.splitsTables() ? folder + "/" + table.name() : folder;
      String pattern = "/part-%06d." + format.extension();
      List<String> files =
          IntStream.range(0, table.files().size())
              .mapToObj(part -> name + String.format(Locale.ROOT, pattern, part))
              .toList();
      FileStores.move(table.files(), files);
      files.forEach(old::remove);
      published.add(new TableStats(name, table.rowsWritten(), null, files, table.columns()));
    }
    FileStores.delete(old.stream().filter(this::isOurs).toList());
    Set<String> present = new HashSet<>(visibleFiles());
    if (!published.stream().allMatch(table -> present.containsAll(table.files()))) {
      throw new IOException("a data file vanished before it reached " + folder);
    }
    return published;
  }
}
