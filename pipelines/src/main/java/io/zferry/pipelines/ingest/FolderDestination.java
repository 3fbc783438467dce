package io.zferry.pipelines.ingest;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.files.FolderCheck;
import io.zferry.files.FolderRewrite;
import io.zferry.files.FolderSwap;
import io.zferry.files.PartialFile;
import io.zferry.format.FileFormat;
import io.zferry.read.ReadPlan;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.TargetId;
import io.zferry.run.stats.TableStats;
import io.zferry.run.table.LoadedInput;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A folder of data files, with a folder in it for each record type where the types are split. */
public record FolderDestination(String folder, FileFormat format, boolean replace)
    implements Destination {

  public FolderDestination {
    folder = folder.replaceAll("(?<=.)/+$", "");
    if (FileStores.isLocal(folder) && FileStores.nameOf(folder).matches("\\.\\.?")) {
      folder = FileStores.identity(folder);
    }
  }

  @Override
  public Run newRun() {
    return Run.of(TargetId.FOLDER, folder);
  }

  @Override
  public void check(Run run, ReadPlan plan) throws IOException {
    PartialFile.requireNotInput(folder, run.inputs());
    if (FileStores.isLocal(folder)) {
      if (Files.isRegularFile(Path.of(folder))) {
        throw ZferryException.setup("The output %s is a file. Name a folder.", folder);
      }
      new FolderSwap(folder).recover();
      if (!Files.exists(Path.of(folder))) {
        return;
      }
    }
    Closeable lock = FileStores.of(folder).lock(run.stem());
    try (lock) {
      new FolderOwnership(run, folder).check(replace);
    }
  }

  @Override
  public List<TableStats> publish(
      Run run, ReadPlan plan, List<TableStats> tables, LoadedInput input) throws IOException {
    FolderOwnership ownership = new FolderOwnership(run, folder);
    Map<String, Long> sizes = new HashMap<>();
    FileStores.of(run.scratch())
        .listWithSizes(run.scratch())
        .forEach(file -> sizes.put(file.path(), file.size()));
    Map<String, Long> moved = ownership.ownClaims();
    Map<String, String> sources = new LinkedHashMap<>();
    List<FolderOwnership.Claim> claims = new ArrayList<>();
    List<TableStats> published = new ArrayList<>();
    for (TableStats table : tables) {
      String below = plan.splitsTables() ? table.name() + "/" : "";
      List<String> paths = new ArrayList<>();
      List<Long> bytes = new ArrayList<>();
      for (String source : table.files()) {
        String name =
            below + String.format(Locale.ROOT, "part-%06d.%s", paths.size(), format.extension());
        Long size = sizes.getOrDefault(source, moved.get(name));
        if (size == null) {
          throw ZferryException.service("A data file vanished before it reached %s.", folder);
        }
        sources.put(name, source);
        claims.add(new FolderOwnership.Claim(run.key(), name, size));
        paths.add(folder + "/" + name);
        bytes.add(size);
      }
      String name = plan.splitsTables() ? folder + "/" + table.name() : folder;
      published.add(new TableStats(name, table.rowsWritten(), null, paths, table.columns(), bytes));
    }
    FolderCheck check =
        () -> {
          // Another run may have filled the folder while this one decoded.
          ownership.check(replace);
          ownership.claim(claims);
        };
    if (FileStores.isLocal(folder) && new FolderSwap(folder).isPossible()) {
      new FolderSwap(folder).replace(sources, check);
    } else {
      rewrite(run).replace(sources, check);
    }
    return published;
  }

  private FolderRewrite rewrite(Run run) {
    return new FolderRewrite(FileStores.of(folder), folder, run.key(), format.extension());
  }

  @Override
  public boolean isUnchangedAfter(Run run, Failure failure) {
    try {
      return (FileStores.isLocal(folder) || !failure.isRetryable()) && !rewrite(run).hasBegun();
    } catch (IOException unknown) {
      return false;
    }
  }

  @Override
  public boolean refusesRepeats() {
    return false;
  }

  @Override
  public void finished(Run run) throws IOException {
    new FolderOwnership(run, folder).release();
  }
}
