package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;

/**
 * Has this JDK archive the classes that the {@link TrainingRun} loads. Such an archive leaves out
 * class files from before Java 6, so those go into a base archive beneath it.
 */
final class ClassArchive {
  private static final String OLD_JARS = "(picocli|joda-time)-.*";

  private ClassArchive() {}

  /** Gives the JVM's options that run these jars from the archive, or none if it failed. */
  static List<String> make(List<Path> jars, Path folder, String examples)
      throws IOException, InterruptedException {
    String classPath =
        jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    Path base = folder.resolve("base.jsa");
    Path top = folder.resolve("top.jsa");
    Path log = folder.resolve("log");
    Files.deleteIfExists(base);
    Files.deleteIfExists(top);
    Path scratch = Files.createTempDirectory(folder, "scratch");
    try {
      Path old = Files.write(scratch.resolve("old"), oldClasses(jars), UTF_8);
      String onBase = "-XX:SharedArchiveFile=" + base;
      boolean made =
          java(log, classPath, onBase, "-Xshare:dump", "-XX:ExtraSharedClassListFile=" + old)
              && java(
                  log,
                  classPath,
                  onBase,
                  "-XX:ArchiveClassesAtExit=" + top,
                  TrainingRun.class.getName(),
                  examples,
                  scratch.toString());
      return made ? List.of(onBase + File.pathSeparator + top, "-cp", classPath) : List.of();
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }

  private static List<String> oldClasses(List<Path> jars) throws IOException {
    List<String> classes = new ArrayList<>();
    for (Path jar : jars) {
      if (jar.getFileName().toString().matches(OLD_JARS)) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
          zip.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.endsWith(".class") && !name.startsWith("META-INF/"))
              .forEach(name -> classes.add(name.substring(0, name.lastIndexOf('.'))));
        }
      }
    }
    return classes;
  }

  /** Runs a JVM with the launcher's options, which an archive must agree with. */
  private static boolean java(Path log, String classPath, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", classPath));
    command.addAll(List.of(arguments));
    ProcessBuilder java = new ProcessBuilder(command).redirectErrorStream(true);
    return java.redirectOutput(Redirect.appendTo(log.toFile())).start().waitFor() == 0;
  }
}
