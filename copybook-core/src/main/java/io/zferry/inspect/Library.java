package io.zferry.inspect;

import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.parallel.OrderedTasks;
import io.zferry.read.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The copybooks that datasets are measured against. Each is parsed once for each code page. */
public final class Library {
  /** A program's files come first, and each further record costs another parse of it. */
  private static final int MOST_RECORDS = 40;

  private static final int MOST_MEMBERS = 100_000;

  private final List<String> paths;
  private final boolean named;
  private final ReadOptions options;
  private final Map<CodePage, List<Candidate>> parsed = new HashMap<>();
  private final Map<String, String> unusable = new ConcurrentSkipListMap<>();

  private Library(List<String> paths, boolean named, ReadOptions options) {
    this.paths = paths;
    this.named = named;
    this.options = options;
  }

  /** The one copybook that is named or, with none, every file under the copy path. */
  public static Library of(@Nullable String copybook, ReadOptions options) throws IOException {
    if (copybook != null) {
      Library named = new Library(List.of(copybook), true, options);
      // A wrong copybook is refused before any data is read.
      named.candidates(options.encoding());
      return named;
    }
    Map<String, String> paths = new LinkedHashMap<>();
    for (String folder : options.all(ReadOption.COPY_PATH)) {
      List<String> members = visibleFiles(folder);
      if (members.isEmpty()) {
        throw ZferryException.setup(
            "%s: there is no such folder, or it holds no file.", ReadOption.COPY_PATH.with(folder));
      }
      members.forEach(member -> paths.putIfAbsent(FileStores.identity(member), member));
    }
    if (paths.size() > MOST_MEMBERS) {
      throw ZferryException.setup(
          "%s holds %,d files, and at most %,d can be ranked. Name a smaller folder.",
          ReadOption.COPY_PATH, paths.size(), MOST_MEMBERS);
    }
    return new Library(List.copyOf(paths.values()), false, options);
  }

  /** The files in a folder and below it, without hidden ones such as Git's. */
  public static List<String> visibleFiles(String folder) throws IOException {
    if (FileStores.isLocal(folder) && !Files.isDirectory(Path.of(folder))) {
      return List.of();
    }
    String top = folder.replaceFirst("(?<=.)/+$", "");
    return FileStores.list(top).stream()
        .filter(path -> !path.substring(top.length()).contains("/."))
        .filter(path -> !FileStores.isLocal(path) || Files.isRegularFile(Path.of(path)))
        .toList();
  }

  public List<String> paths() {
    return paths;
  }

  /** Whether the user has chosen the copybook. */
  boolean isNamed() {
    return named;
  }

  /** The files that describe no record, each with the reason. */
  public Map<String, String> unusable() {
    return unusable;
  }

  synchronized List<Candidate> candidates(CodePage page) throws IOException {
    List<Candidate> candidates = parsed.get(page);
    if (candidates == null) {
      ReadOptions own = options.with(ReadOption.ENCODING, page.name());
      candidates =
          OrderedTasks.map(
                  paths, Runtime.getRuntime().availableProcessors(), path -> member(path, own))
              .stream()
              .flatMap(List::stream)
              .toList();
      parsed.put(page, candidates);
    }
    return candidates;
  }

  private List<Candidate> member(String path, ReadOptions own) throws IOException {
    try {
      return records(InputFiles.copybook(path, own), own).stream()
          .filter(candidate -> named || !candidate.isSelfDescribed())
          .toList();
    } catch (ZferryException | IOException wrong) {
      if (named) {
        throw wrong;
      }
      // A parser's message may quote the file, which could be a dataset.
      unusable.put(path, wrong instanceof IOException ? "it cannot be read" : "it does not parse");
      return List.of();
    }
  }

  /**
   * A copybook is one candidate. A program, which is refused as a whole, has one for each record.
   */
  private static List<Candidate> records(Copybook copybook, ReadOptions own) {
    try {
      return List.of(Candidate.of(copybook, "", own));
    } catch (ZferryException refused) {
      if (!own.all(ReadOption.RECORD).isEmpty()) {
        throw refused;
      }
      List<Candidate> records = new ArrayList<>();
      copybook.recordNames(own).stream()
          .limit(MOST_RECORDS)
          .flatMap(name -> record(copybook, name, own).stream())
          .forEach(
              record -> {
                // A file's name stands for its record once more.
                records.removeIf(earlier -> earlier.layout().equals(record.layout()));
                records.add(record);
              });
      if (records.isEmpty()) {
        throw refused;
      }
      return records;
    }
  }

  private static Optional<Candidate> record(Copybook program, String name, ReadOptions own) {
    try {
      return Optional.of(Candidate.of(program, name, own));
    } catch (ZferryException noRecord) {
      return Optional.empty();
    }
  }
}
