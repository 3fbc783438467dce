package io.zferry.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.files.FileStores;
import io.zferry.layout.Limits;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.parallel.OrderedTasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/** Reads the files that a user names: the copybook, the options and the data. */
public final class InputFiles {
  private static final int MOST_COPYBOOK_BYTES = 2 * Limits.COPYBOOK_CHARACTERS;
  private static final int MOST_OPTIONS_BYTES = 1 << 21;

  private static final int REMOTE_THREADS = 32;

  private InputFiles() {}

  /** A copybook, with the members that it copies from its own folder or the copy path. */
  public static Copybook copybook(String path, ReadOptions options) throws IOException {
    List<String> folders = new ArrayList<>();
    options
        .all(ReadOption.COPY_PATH)
        .forEach(folder -> folders.add(folder.endsWith("/") ? folder : folder + "/"));
    folders.add(FileStores.folderOf(path));
    options
        .all(ReadOption.EXTRA_COPYBOOK)
        .forEach(other -> folders.add(FileStores.folderOf(other)));
    return Copybook.read(
        path,
        required(path, "copybook", MOST_COPYBOOK_BYTES),
        options,
        member ->
            ReadOption.ofDescriptions().stream()
                    .anyMatch(option -> options.all(option).contains(member))
                ? named(member, folders)
                : member(member, folders));
  }

  /** A file that an option names by its path, or as a member. */
  private static Optional<byte[]> named(String name, List<String> folders) throws IOException {
    Optional<byte[]> file = FileStores.read(name, MOST_COPYBOOK_BYTES);
    return file.isPresent() || name.contains("/") ? file : member(name, folders);
  }

  private static Optional<byte[]> member(String member, List<String> folders) throws IOException {
    for (String folder : folders) {
      for (String name : Copybook.fileNames(member)) {
        Optional<byte[]> found = FileStores.read(folder + name, MOST_COPYBOOK_BYTES);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  /** The options in a YAML file. The files that it names are relative to the file. */
  public static ReadOptions options(String path) throws IOException {
    String text = new String(required(path, "options file", MOST_OPTIONS_BYTES), UTF_8);
    return new ReadOptions(
        OptionsFile.parse(path, text).settings().stream()
            .map(
                setting ->
                    isRelativePath(setting)
                        ? new ReadOptions.Setting(
                            setting.name(), FileStores.folderOf(path) + setting.value())
                        : setting)
            .toList());
  }

  private static boolean isRelativePath(ReadOptions.Setting setting) {
    return Stream.concat(Stream.of(ReadOption.COPY_PATH), ReadOption.ofDescriptions().stream())
            .anyMatch(option -> option.name().equals(setting.name()))
        && FileStores.isLocal(setting.value())
        && !Path.of(setting.value()).isAbsolute();
  }

  private static byte[] required(String path, String what, int mostBytes) throws IOException {
    return FileStores.read(path, mostBytes)
        .orElseThrow(() -> ZferryException.setup("there is no " + what + " " + path));
  }

  /** The files that each pattern stands for, in the order given. None may be named twice. */
  public static List<FileEntry> files(
      List<String> patterns, String what, IOFunction<String, List<FileEntry>> finder)
      throws IOException {
    List<FileEntry> all = new ArrayList<>();

    for (String pattern : patterns) {
      List<FileEntry> files = finder.apply(pattern);
      if (files.isEmpty()) {
        throw ZferryException.setup("there is no " + what + " " + pattern);
      }
      all.addAll(files);
    }
    requireDistinct(all);
    return all;
  }

  /** Refuses a file that is reached twice: by name, by a link, or as its own compressed copy. */
  public static void requireDistinct(List<FileEntry> files) throws IOException {
    Map<String, String> byKey = new HashMap<>();
    Map<String, String> byName = new HashMap<>();
    for (FileEntry file : files) {
      String path = file.path();
      String same = byKey.put(FileStores.of(path).fileKey(path), path);
      if (same != null) {
        throw ZferryException.setup(
            "%s is named twice%s, which would double its rows.",
            same, same.equals(path) ? "" : ", the second time as " + path);
      }
      String copy = byName.put(FileCompression.withoutExtension(FileStores.identity(path)), path);
      if (copy != null) {
        throw ZferryException.setup(
            "%s and %s look like two copies of one file, which would double its rows. Name only one.",
            copy, path);
      }
    }
  }

  /** Fails if a file has changed since it was listed, even after it was read. */
  public static void requireUnchanged(List<Source> sources) throws IOException {
    List<FileEntry> files =
        sources.stream()
            .flatMap(source -> source.dataset().parts().stream())
            .map(Part::file)
            .filter(file -> !file.version().isEmpty())
            .toList();
    if (!files.isEmpty()) {
      OrderedTasks.map(
          files,
          threads(files.get(0).path()),
          file -> {
            FileStores.of(file.path()).requireUnchanged(file);
            return file;
          });
    }
  }

  /** The datasets that names and globs stand for, in the order given. */
  public static List<Dataset> datasets(List<String> patterns) throws IOException {
    List<FileEntry> all = files(patterns, "data file", FileStores::match);
    return OrderedTasks.map(
        all, threads(all.get(0).path()), file -> Dataset.of(file, Opener.FILES));
  }

  /** A look at a remote file is nearly all waiting, and a template's launcher has 12 minutes. */
  private static int threads(String path) {
    return FileStores.isLocal(path) ? Runtime.getRuntime().availableProcessors() : REMOTE_THREADS;
  }

  /** Settles each dataset's framing, and refuses record types that no rule tells apart. */
  public static List<Source> sources(ReadPlan plan, List<Dataset> datasets) throws IOException {
    List<Source> sources =
        OrderedTasks.map(
            datasets,
            threads(datasets.get(0).parts().get(0).path()),
            dataset -> Sources.examine(plan, dataset, Opener.FILES));
    Sources.checkRecordTypes(plan, sources.get(0), Opener.FILES);
    return List.copyOf(sources);
  }
}
