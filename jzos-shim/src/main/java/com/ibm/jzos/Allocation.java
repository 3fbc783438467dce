package com.ibm.jzos;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a DD statement says. Off z/OS it comes from system properties or environment variables:
 *
 * <ul>
 *   <li>{@code DD}: a file, several joined by the path separator, a folder of members, or DUMMY;
 *   <li>{@code DD_RECFM} and {@code DD_LRECL}: with neither, the file is UTF-8 text;
 *   <li>{@code DD_DSN}: the dataset's name, by default the file's in capitals;
 *   <li>{@code DD_RECORG}: RR for a VSAM RRDS;
 *   <li>{@code DD_SYSOUT}: any class, for output that cannot be read.
 * </ul>
 *
 * @param recfm null for text
 * @param lrecl 0 where it is not stated
 */
record Allocation(String dsn, List<Path> files, @Nullable String recfm, int lrecl) {
  /** What a DD states for LRECL=X. */
  static final int ANY_LENGTH = 32768;

  private static final Pattern NAME =
      Pattern.compile("//(?:DD:([^()]+)(?:\\((.+)\\))?|'([^()]+)(?:\\((.+)\\))?')");

  static Optional<String> setting(String name) {
    return Optional.ofNullable(System.getProperty(name, System.getenv(name)));
  }

  static Allocation ofDd(String dd) throws ZFileException {
    String paths = setting(dd).orElseThrow(() -> new ZFileException(dd, "DD statement missing"));
    if (paths.equals("DUMMY")) {
      return new Allocation("NULLFILE", List.of(), "FB", 80);
    }
    List<Path> files = Stream.of(paths.split(File.pathSeparator)).map(Path::of).toList();
    String dsn =
        setting(dd + "_DSN")
            .orElse(String.valueOf(files.get(0).getFileName()).toUpperCase(Locale.ROOT));
    Attributes coded = Attributes.of(dd);
    Attributes merged =
        coded.recfm() == null && setting(dd + "_DSN").isPresent() ? Attributes.of(dsn) : coded;
    return new Allocation(dsn, files, merged.recfm(), merged.lrecl());
  }

  static boolean isRelativeRecord(String dd) {
    return setting(dd + "_RECORG").filter("RR"::equalsIgnoreCase).isPresent();
  }

  /** Reads {@code //DD:NAME(MEMBER)}, or {@code //'DSN(MEMBER)'} in the folder {@code CATALOG}. */
  static Allocation ofName(String name) throws ZFileException {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      throw new ZFileException(name, "not a dataset name");
    }
    if (parts.group(1) != null) {
      return ofDd(parts.group(1)).member(parts.group(2));
    }
    Path file = Path.of(setting("CATALOG").orElse("."), parts.group(3));
    return new Allocation(parts.group(3), List.of(file), null, 0).member(parts.group(4));
  }

  boolean exists() {
    return !files.isEmpty() && files.stream().allMatch(Files::exists);
  }

  /** The first library of a concatenation that has the member supplies it. */
  private Allocation member(@Nullable String member) {
    if (member == null || files.isEmpty()) {
      return this;
    }
    List<Path> places = files.stream().map(library -> library.resolve(member)).toList();
    Path found = places.stream().filter(Files::exists).findFirst().orElse(places.get(0));
    return new Allocation(dsn, List.of(found), recfm, lrecl);
  }
}
