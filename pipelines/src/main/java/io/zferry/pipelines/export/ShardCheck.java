package io.zferry.pipelines.export;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.parallel.OrderedTasks;
import io.zferry.read.FileCompression;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.TableStats;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Notices a shard that was lost or cut short: by the stats beside its folder, or by the names. */
public final class ShardCheck {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** zferry's names and BigQuery's, which count from 0. */
  private static final Pattern FROM_ZERO =
      Pattern.compile("part-\\d{6}\\.\\w+|.*(?<!\\d)0{6}\\d{6}(?!\\d).*");

  /** Beam's names, which count from 0 and give the total. */
  private static final Pattern COUNTED = Pattern.compile(".*\\d-of-(\\d{1,9})(?!\\d).*");

  private static final Pattern SHARD = Pattern.compile("(?i).*(part|shard|\\d{5}).*");
  private static final Pattern OWN_TEXT = Pattern.compile("part-\\d{6}\\.(csv|jsonl)");
  private static final int MOST_STATS_BYTES = 1 << 28;
  private static final int OPENED_AT_ONCE = 16;

  /** A path as its numbers and the texts around them. */
  private record Name(String path, String file, List<String> texts, List<BigInteger> numbers) {
    static Name of(FileEntry shard) {
      String bare = FileCompression.withoutExtension(FileStores.identity(shard.path()));
      return new Name(
          shard.path(),
          FileStores.nameOf(bare),
          List.of(NUMBER.split(bare, -1)),
          NUMBER.matcher(bare).results().map(digits -> new BigInteger(digits.group())).toList());
    }
  }

  private record Listing(@Nullable List<TableStats> tables) {}

  private ShardCheck() {}

  /** Checks files, sorted by name, that are known to be shards. */
  public static void requireWhole(List<FileEntry> shards, List<String> patterns)
      throws IOException {
    requireAsWritten(shards);
    refuseGaps(shards.stream().map(Name::of).toList(), patterns);
  }

  /** Checks the files of a folder or pattern. Numbers such as days may have gaps. */
  static void requireWholeIfShards(List<FileEntry> files, String pattern) throws IOException {
    requireAsWritten(files);
    files.stream()
        .map(Name::of)
        .filter(name -> SHARD.matcher(name.file).matches())
        .collect(Collectors.groupingBy(name -> FileStores.folderOf(name.path)))
        .values()
        .forEach(names -> refuseGaps(names, List.of(pattern)));
  }

  /** Looks only at one series: names that differ in a single number, which starts at 0 or 1. */
  private static void refuseGaps(List<Name> names, List<String> patterns) {
    // A shard that is named by itself is all that the user asked for.
    if (names.size() == 1
        && patterns.stream()
            .noneMatch(
                named -> FileStores.nameOf(named).equals(FileStores.nameOf(names.get(0).path)))) {
      Name only = names.get(0);
      requireCount(only, 1);
      if (FROM_ZERO.matcher(only.file).matches()
          && !only.file.matches("part-0{6}\\..*|.*0{12}.*")) {
        throw missing("shard 0 is missing, before " + only.path);
      }
    }
    if (names.size() < 2
        || names.stream().anyMatch(name -> !name.texts.equals(names.get(0).texts))) {
      return;
    }
    Name first = names.get(0);
    int[] varying =
        IntStream.range(0, first.numbers.size())
            .filter(
                at ->
                    names.stream()
                        .anyMatch(name -> !name.numbers.get(at).equals(first.numbers.get(at))))
            .toArray();
    if (varying.length != 1) {
      return;
    }
    BigInteger start = first.numbers.get(varying[0]);
    Matcher counted = COUNTED.matcher(first.file);
    boolean fromZero = FROM_ZERO.matcher(first.file).matches();
    if (start.signum() > 0 && fromZero) {
      throw missing("shard 0 is missing, before " + first.path);
    }
    if (start.compareTo(BigInteger.ONE) > 0 && !counted.matches()) {
      return;
    }
    for (int i = 1; i < names.size(); i++) {
      BigInteger expected = start.add(BigInteger.valueOf(i));
      if (!names.get(i).numbers.get(varying[0]).equals(expected)) {
        throw missing("shard " + expected + " is missing, after " + names.get(i - 1).path);
      }
    }
    requireCount(first, names.size());
  }

  private static void requireCount(Name first, int found) {
    Matcher counted = COUNTED.matcher(first.file);
    if (counted.matches() && Integer.parseInt(counted.group(1)) > found) {
      throw missing(
          first.path
              + " is one of "
              + Integer.parseInt(counted.group(1))
              + " shards, but only "
              + found
              + (found == 1 ? " was found" : " were found"));
    }
  }

  private static ZferryException missing(String problem) {
    return ZferryException.data("%s. If that is intended, add %s.", problem, option("allow-gaps"));
  }

  private static void requireAsWritten(List<FileEntry> files) throws IOException {
    Map<String, List<FileEntry>> byFolder =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    file -> FileStores.folderOf(FileStores.identity(file.path()))));
    for (Map.Entry<String, List<FileEntry>> folder : byFolder.entrySet()) {
      if (folder.getValue().stream()
          .anyMatch(file -> SHARD.matcher(FileStores.nameOf(file.path())).matches())) {
        requireAsListed(folder.getKey().replaceFirst("[/\\\\]$", ""), folder.getValue());
      }
    }
    OrderedTasks.map(
        files.stream()
            .filter(file -> OWN_TEXT.matcher(FileStores.nameOf(file.path())).matches())
            .toList(),
        OPENED_AT_ONCE,
        ShardCheck::requireLineEnd);
  }

  /** zferry ends every line, so a shard of its naming that does not was cut inside a row. */
  private static FileEntry requireLineEnd(FileEntry shard) throws IOException {
    if (shard.size() > 0 && shard.size() != FileEntry.UNKNOWN_SIZE) {
      try (InputStream in = FileStores.open(shard, shard.size() - 1)) {
        if (in.read() != '\n') {
          throw missing(shard.path() + " ends inside a row, so it seems to be cut short");
        }
      }
    }
    return shard;
  }

  private static void requireAsListed(String folder, List<FileEntry> files) throws IOException {
    Map<String, FileEntry> found = new HashMap<>();
    files.forEach(
        file -> found.put(FileStores.nameOf(FileCompression.withoutExtension(file.path())), file));
    for (TableStats table : tablesOf(folder)) {
      List<String> listed = table.files().stream().map(FileStores::nameOf).toList();
      boolean describesThese = listed.stream().anyMatch(found::containsKey);
      for (int i = 0; describesThese && i < listed.size(); i++) {
        FileEntry file = found.get(listed.get(i));
        String path = folder + "/" + listed.get(i);
        if (file == null && !FileStores.of(path).exists(path)) {
          throw missing(
              path + " is missing, though the run that wrote the folder lists it in its stats");
        }
        List<Long> sizes = table.fileBytes();
        if (file != null
            && sizes != null
            && file.path().endsWith(listed.get(i))
            && file.size() < sizes.get(i)) {
          throw missing(
              file.path()
                  + " is cut short: it has "
                  + file.size()
                  + " bytes, but was written with "
                  + sizes.get(i));
        }
      }
    }
  }

  /** What the run that wrote a folder says of it. A record type's folder is one level down. */
  private static List<TableStats> tablesOf(String folder) throws IOException {
    List<TableStats> own = tablesIn(folder + ".stats.json");
    return !own.isEmpty()
        ? own
        : tablesIn(FileStores.folderOf(folder).replaceFirst("[/\\\\]$", "") + ".stats.json")
            .stream()
            .filter(table -> FileStores.nameOf(table.name()).equals(FileStores.nameOf(folder)))
            .toList();
  }

  /** A bucket or the root has no such file beside it. */
  private static List<TableStats> tablesIn(String stats) throws IOException {
    if (!stats.matches("(\\w+://[^/]+/|(?!\\w+:/)).*[^/]\\.stats\\.json")) {
      return List.of();
    }
    return FileStores.read(stats, MOST_STATS_BYTES)
        .flatMap(bytes -> StoredJson.tryRead(Listing.class, bytes))
        .map(Listing::tables)
        .orElse(List.of());
  }
}
