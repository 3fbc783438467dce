package io.zferry.cli.merge;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.files.IncompleteMarker;
import io.zferry.files.PartialFile;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the shards that names and globs stand for, and puts them in order. */
final class ShardNames {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** A name as its numbers and the texts around them. */
  private record Name(String path, String key, List<String> texts, List<BigInteger> numbers) {
    static Name of(String path) {
      String bare = FileStores.identity(path).replaceFirst("\\.gz$", "");
      return new Name(
          path,
          FileStores.sortKey(bare),
          List.of(NUMBER.split(bare, -1)),
          NUMBER.matcher(bare).results().map(digits -> new BigInteger(digits.group())).toList());
    }
  }

  private ShardNames() {}

  static List<String> inOrder(List<String> patterns, String output, boolean allowGaps)
      throws IOException {
    List<Name> names = new ArrayList<>();
    for (String pattern : patterns) {
      List<FileEntry> found = FileStores.match(pattern);
      if (found.isEmpty()) {
        throw ZferryException.setup("there is no shard " + pattern);
      }
      found.stream()
          .filter(entry -> !PartialFile.isPartial(entry.path()))
          .forEach(entry -> names.add(Name.of(entry.path())));
    }
    names.sort(Comparator.comparing(Name::key));
    String outputIdentity = PartialFile.resolved(output);
    for (int i = 0; i < names.size(); i++) {
      String path = names.get(i).path();
      IncompleteMarker.requireAbsent(path);
      if (PartialFile.resolved(path).equals(outputIdentity)) {
        throw ZferryException.setup(
            "the output " + output + " is among the shards, which would double its rows.");
      }
      if (i > 0 && names.get(i - 1).key().equals(names.get(i).key())) {
        throw ZferryException.setup(
            names.get(i - 1).path()
                + " and "
                + path
                + " are the same shard, which would double its rows.");
      }
    }
    if (!allowGaps && names.size() > 1) {
      refuseGaps(names);
    }
    return names.stream().map(Name::path).toList();
  }

  /** Looks only at one series: names that differ in a single number, which starts at 0 or 1. */
  private static void refuseGaps(List<Name> names) {
    Name first = names.get(0);
    if (names.stream().anyMatch(name -> !name.texts().equals(first.texts()))) {
      return;
    }
    int[] varying =
        IntStream.range(0, first.numbers().size())
            .filter(
                at ->
                    names.stream()
                        .anyMatch(name -> !name.numbers().get(at).equals(first.numbers().get(at))))
            .toArray();
    if (varying.length != 1 || first.numbers().get(varying[0]).compareTo(BigInteger.ONE) > 0) {
      return;
    }
    for (int i = 1; i < names.size(); i++) {
      BigInteger expected = names.get(i - 1).numbers().get(varying[0]).add(BigInteger.ONE);
      if (!names.get(i).numbers().get(varying[0]).equals(expected)) {
        throw ZferryException.data(
            "shard %s is missing, after %s. If that is intended, add %s.",
            expected, names.get(i - 1).path(), option("allow-gaps"));
      }
    }
  }
}
