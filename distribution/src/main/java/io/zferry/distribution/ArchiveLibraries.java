package io.zferry.distribution;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * Makes the release archive's {@code lib} folder from the command's class path, without what no
 * command loads. Each jar keeps its name and its licence. Its classes are stored as they are,
 * because the archive compresses a whole jar far better than a jar compresses each class.
 */
public final class ArchiveLibraries {
  /**
   * Only Google's network inside its data centres, and the metrics of its gRPC storage client, need
   * these.
   */
  private static final Pattern UNUSED_JARS =
      Pattern.compile("(grpc-(xds|rls|googleapis|services)|conscrypt-openjdk-uber)-\\d.*");

  /** Large libraries of which little is used, and which build no class names at run time. */
  private static final Pattern SHRUNK_JARS =
      Pattern.compile(
          "(hadoop-client-\\w+|beam-vendor-grpc|bcprov-jdk18on|icu4j|jts-core|beam-model-[-a-z]+|proto-google-[-\\w]+|google-cloud-monitoring)-\\d.*");

  /** The libraries that load their own classes by names that they build. */
  private static final Pattern ROOTS =
      Pattern.compile("(io/zferry|com/ibm/icu/charset|org/apache/orc|io/grpc)/.*");

  private static final Pattern UNUSED_ENTRIES =
      Pattern.compile(
          String.join(
              "|",
              // Beam's own gRPC serves its portable runners.
              "META-INF/native/(lib)?org_apache_beam_vendor_.*",
              "org/apache/beam/vendor/grpc/\\w+/io/(netty|grpc/(netty|alts|channelz))/.*",
              // ICU serves only for code pages, which need no locale.
              "com/ibm/icu/impl/data/icudata/(brkitr|coll|curr|lang|rbnf|region|translit|unit|zone)/.*",
              "com/ibm/icu/impl/data/icudata/[a-z]{2,3}(_\\w+)?\\.res",
              // ORC and Parquet use Hadoop's streams, codecs and settings, and none of its cluster.
              "webapps/.*",
              "org/apache/hadoop/(yarn|ha|http|ipc/protobuf|hdfs(?!/client/[^/]+$)|thirdparty/protobuf)/.*",
              "org/apache/hadoop/shaded/(org/(eclipse|jline|xbill)|com/(nimbusds|jcraft))/.*",
              "org/apache/hadoop/shaded/org/apache/(kerby|curator|zookeeper|avro|http|commons/(math3|net))/.*",
              // Masking uses FF1 and AES.
              "org/bouncycastle/pqc/.*",
              // The Swing screens of IBM's toolbox.
              "com/ibm/as400/vaccess/.*"));

  /** Java 17 reads these in place of the classes of the same names. */
  private static final String NEWER_CLASSES = "META-INF/versions/9/";

  private final Set<Platform> platforms;
  private final Set<String> reachable;

  /** The name and checksum of each class so far. The direct runner's jar repeats much of Beam. */
  private final Set<String> copied = new HashSet<>();

  private ArchiveLibraries(Set<Platform> platforms, Set<String> reachable) {
    this.platforms = platforms;
    this.reachable = reachable;
  }

  /**
   * Takes the folder to make, the platform, the file of the command's class path, and its own jar.
   */
  public static void main(String[] args) throws IOException {
    Stream<String> libraries =
        Stream.of(Files.readString(Path.of(args[2])).strip().split(File.pathSeparator));
    List<Path> jars = Stream.concat(Stream.of(args[3]), libraries).map(Path::of).toList();
    write(jars, Path.of(args[0]), Platform.named(args[1]));
  }

  static void write(List<Path> classPath, Path folder, Set<Platform> platforms) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    Files.createDirectories(folder);
    Map<Path, ZipFile> jars = new LinkedHashMap<>();
    try {
      for (Path jar : classPath) {
        if (!UNUSED_JARS.matcher(jar.getFileName().toString()).matches()) {
          jars.put(
              jar.getFileName(),
              ZipFile.builder().setPath(jar).setIgnoreLocalFileHeader(true).get());
        }
      }
      ArchiveLibraries libraries =
          new ArchiveLibraries(
              platforms,
              ReachableClasses.in(
                  List.copyOf(jars.values()),
                  ROOTS.asMatchPredicate(),
                  UNUSED_ENTRIES.asMatchPredicate()));
      for (Map.Entry<Path, ZipFile> jar : jars.entrySet()) {
        libraries.copy(jar.getValue(), folder.resolve(jar.getKey()));
      }
    } finally {
      IOUtils.close(jars.values().toArray(ZipFile[]::new));
    }
    // The launchers look for these.
    for (Platform platform : platforms) {
      Files.createFile(folder.resolve("for-" + platform.label()));
    }
  }

  private void copy(ZipFile jar, Path copy) throws IOException {
    boolean shrunk = SHRUNK_JARS.matcher(copy.getFileName().toString()).matches();
    try (ZipArchiveOutputStream out =
        new ZipArchiveOutputStream(
            new BufferedOutputStream(Files.newOutputStream(copy), 1 << 16))) {
      for (ZipArchiveEntry entry : Collections.list(jar.getEntries())) {
        if (!isUsed(jar, entry.getName(), shrunk)) {
          continue;
        }
        if (ReachableClasses.classOf(entry.getName()).isEmpty()) {
          out.addRawArchiveEntry(entry, jar.getRawInputStream(entry));
        } else if (copied.add(entry.getName() + " " + entry.getCrc())) {
          ZipArchiveEntry stored = new ZipArchiveEntry(entry);
          stored.setMethod(ZipArchiveEntry.STORED);
          stored.setCompressedSize(entry.getSize());
          try (InputStream in = jar.getInputStream(entry)) {
            out.addRawArchiveEntry(stored, in);
          }
        }
      }
    }
  }

  private boolean isUsed(ZipFile jar, String entry, boolean shrunk) {
    boolean replaced =
        entry.startsWith("net/bytebuddy/")
            && entry.endsWith(".class")
            && jar.getEntry(NEWER_CLASSES + entry) != null;
    return !replaced
        && !UNUSED_ENTRIES.matcher(entry).matches()
        && Platform.ofEntry(entry).map(platforms::contains).orElse(true)
        && (!shrunk || ReachableClasses.classOf(entry).map(reachable::contains).orElse(true));
  }
}
