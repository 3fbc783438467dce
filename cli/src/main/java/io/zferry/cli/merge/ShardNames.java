package io.zferry.cli.merge;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.files.IncompleteMarker;
import io.zferry.files.PartialFile;
import io.zferry.pipelines.export.ShardCheck;
import io.zferry.read.FileCompression;
import io.zferry.read.InputFiles;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** Finds the shards that names and globs stand for, and puts them in order. */
final class ShardNames {
  private ShardNames() {}

  static List<FileEntry> inOrder(List<String> patterns, String output, boolean allowGaps)
      throws IOException {
    List<FileEntry> shards =
        InputFiles.files(patterns, "shard", FileStores::match).stream()
            .filter(entry -> !PartialFile.isPartial(entry.path()))
            .sorted(Comparator.comparing(ShardNames::key))
            .toList();
    String outputIdentity = PartialFile.resolved(output);
    for (int i = 0; i < shards.size(); i++) {
      String path = shards.get(i).path();
      IncompleteMarker.requireAbsent(path);
      if (PartialFile.resolved(path).equals(outputIdentity)) {
        throw ZferryException.setup(
            "the output " + output + " is among the shards, which would double its rows.");
      }
      if (i > 0 && key(shards.get(i - 1)).equals(key(shards.get(i)))) {
        throw ZferryException.setup(
            "%s and %s are the same shard, which would double its rows.",
            shards.get(i - 1).path(), path);
      }
    }
    if (!allowGaps) {
      ShardCheck.requireWhole(shards, patterns);
    }
    return shards;
  }

  private static String key(FileEntry shard) {
    return FileStores.sortKey(FileCompression.withoutExtension(FileStores.identity(shard.path())));
  }
}
