package io.zferry.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.Charset;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Makes the launcher's cache entry for this JDK and class path: DuckDB's library unpacked, an
 * archive of parsed classes and, last, the file of JVM options that names them.
 */
public final class StartCache {
  private static final Duration KEPT_UNUSED = Duration.ofDays(30);

  private StartCache() {}

  /** Takes the entry's folder and that of the examples. Status 1 means: start with no cache. */
  public static void main(String[] args) throws InterruptedException {
    Path entry = Path.of(args[0]).toAbsolutePath();
    try (FileChannel lockFile =
            FileChannel.open(
                Files.createDirectories(entry).resolve("lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
        FileLock lock = lockFile.tryLock()) {
      if (lock == null) {
        System.exit(1);
      }
      // Another command may have ended the work since the launcher looked.
      if (!Files.exists(entry.resolve("options"))
          || !Files.exists(entry.resolve(CachedJars.DUCKDB))) {
        System.err.println("Preparing zferry to start quickly. This happens once.");
        Files.write(entry.resolve("used"), new byte[0]);
        removeUnused(requireNonNull(entry.getParent()), Instant.now().minus(KEPT_UNUSED));
        fill(entry, args[1]);
      }
    } catch (IOException failed) {
      System.err.println(
          "zferry: starting without a cache, because "
              + entry
              + " could not be prepared: "
              + failed);
      System.exit(1);
    }
  }

  private static void fill(Path entry, String examples) throws IOException, InterruptedException {
    Path options = entry.resolve("options");
    Files.deleteIfExists(options);
    String plain = System.getProperty("java.class.path");
    List<Path> jars = Stream.of(plain.split(File.pathSeparator)).map(Path::of).toList();
    List<String> chosen = ClassArchive.make(CachedJars.of(jars, entry), entry, examples);
    if (chosen.isEmpty()) {
      // Some JDKs share no classes, and some folders run no code. Neither is worth a second try.
      System.err.println(
          "zferry: the cache could not be prepared, so commands will start more slowly. See the file log in "
              + entry
              + ", and delete that folder to try again.");
      chosen = List.of("-cp", plain);
    }
    Path written =
        Files.write(
            entry.resolve("options.new"),
            chosen.stream().map(StartCache::quoted).toList(),
            Charset.forName(System.getProperty("native.encoding")));
    // After a power cut, options must not name a file that is half there.
    for (File file : FileUtils.listFiles(entry.toFile(), null, false)) {
      if (!file.getName().equals("lock")) {
        try (FileChannel channel = FileChannel.open(file.toPath())) {
          channel.force(true);
        }
      }
    }
    Files.move(written, options, StandardCopyOption.ATOMIC_MOVE);
  }

  /** As the java command reads an argument from an @-file. */
  private static String quoted(String argument) {
    return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** The launcher rewrites an entry's file "used" at each start. */
  static void removeUnused(Path cache, Instant since) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(cache, "start-[0-9]*")) {
      for (Path entry : entries) {
        Path used = entry.resolve("used");
        if (Files.exists(used) && Files.getLastModifiedTime(used).toInstant().isBefore(since)) {
          FileUtils.deleteQuietly(entry.toFile());
        }
      }
    }
  }
}
