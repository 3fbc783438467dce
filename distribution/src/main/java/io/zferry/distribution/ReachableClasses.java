package io.zferry.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Finds the classes that a run could load. A class reaches each class that it refers to or names in
 * a string, and a service's interface reaches its providers. A name that is put together at run
 * time is not found.
 */
final class ReachableClasses {
  private static final String SERVICES = "META-INF/services/";
  private static final Pattern CLASS_FILE =
      Pattern.compile("(?:META-INF/versions/\\d+/)?(.+)\\.class");
  private static final Pattern IN_DESCRIPTOR = Pattern.compile("L([\\w/$]+)[;<]");

  private record Copy(ZipFile jar, ZipArchiveEntry entry) {
    byte[] read() throws IOException {
      try (InputStream in = jar.getInputStream(entry)) {
        return in.readAllBytes();
      }
    }
  }

  private final Map<String, List<Copy>> classes = new HashMap<>();
  private final Map<String, List<String>> providers = new HashMap<>();
  private final Set<String> reached = new HashSet<>();
  private final Deque<String> unread = new ArrayDeque<>();

  private ReachableClasses() {}

  /** The class of a jar's entry, as {@code java/util/List}, if it has one. */
  static Optional<String> classOf(String entry) {
    Matcher file = CLASS_FILE.matcher(entry);
    return file.matches() ? Optional.of(file.group(1)) : Optional.empty();
  }

  /**
   * The classes of these jars that can be reached from those that {@code isRoot} accepts, but not
   * through an entry that {@code isAbsent} accepts.
   */
  static Set<String> in(List<ZipFile> jars, Predicate<String> isRoot, Predicate<String> isAbsent)
      throws IOException {
    ReachableClasses search = new ReachableClasses();
    for (ZipFile jar : jars) {
      search.index(jar, isAbsent);
    }
    search.classes.keySet().stream().filter(isRoot).forEach(search::reach);
    // The JDK loads the providers of its own services.
    search.providers.forEach(
        (service, listed) -> {
          if (!search.classes.containsKey(service)) {
            listed.forEach(search::reach);
          }
        });
    while (!search.unread.isEmpty()) {
      search.follow(search.unread.pop());
    }
    return search.reached;
  }

  private void index(ZipFile jar, Predicate<String> isAbsent) throws IOException {
    for (ZipArchiveEntry entry : Collections.list(jar.getEntries())) {
      if (isAbsent.test(entry.getName())) {
        continue;
      }
      Copy copy = new Copy(jar, entry);
      classOf(entry.getName())
          .ifPresent(name -> classes.computeIfAbsent(name, absent -> new ArrayList<>()).add(copy));
      if (entry.getName().startsWith(SERVICES) && !entry.isDirectory()) {
        String service = entry.getName().substring(SERVICES.length()).replace('.', '/');
        new String(copy.read(), UTF_8)
            .lines()
            .map(line -> line.replaceFirst("#.*", "").strip())
            .forEach(providers.computeIfAbsent(service, absent -> new ArrayList<>())::add);
      }
    }
  }

  private void reach(String text) {
    String name = text.replace('.', '/');
    if (classes.containsKey(name) && reached.add(name)) {
      unread.push(name);
    }
  }

  private void follow(String name) throws IOException {
    providers.getOrDefault(name, List.of()).forEach(this::reach);
    for (Copy copy : classes.getOrDefault(name, List.of())) {
      for (String constant : strings(copy.read())) {
        reach(constant);
        if (constant.indexOf(';') >= 0) {
          IN_DESCRIPTOR.matcher(constant).results().forEach(found -> reach(found.group(1)));
        }
      }
    }
  }

  /** The texts in a class file's constant pool, by section 4.4 of the JVM specification. */
  private static List<String> strings(byte[] classFile) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile));
    in.skipNBytes(8);
    List<String> strings = new ArrayList<>();
    int slots = in.readUnsignedShort() - 1;
    while (slots > 0) {
      int tag = in.readUnsignedByte();
      switch (tag) {
        case 1 -> strings.add(in.readUTF());
        case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 3, 4, 9, 10, 11, 12, 17, 18 -> in.skipNBytes(4);
        case 5, 6 -> in.skipNBytes(8);
        default -> throw new IOException("a class file has the unknown constant " + tag);
      }
      slots -= tag == 5 || tag == 6 ? 2 : 1;
    }
    return strings;
  }
}
