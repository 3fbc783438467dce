package io.zferry.distribution;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The systems for which an archive has native libraries. */
enum Platform {
  /** Also FreeBSD, AIX and the like, for which some libraries have a build. */
  LINUX,
  MACOS,
  WINDOWS;

  private static final Pattern NATIVE = Pattern.compile(".*\\.(so(_\\w+)?|dll|dylib|jnilib)");

  /** One platform by its name, or every one for {@code all}. */
  static Set<Platform> named(String name) {
    return name.equals("all")
        ? EnumSet.allOf(Platform.class)
        : Stream.of(values())
            .filter(platform -> platform.label().equals(name))
            .findFirst()
            .map(EnumSet::of)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "-Dplatform must be linux, macos, windows or all, and not " + name));
  }

  /** The platform of a jar's entry, if it is a native library. */
  static Optional<Platform> ofEntry(String entry) {
    String name = entry.toLowerCase(Locale.ROOT);
    if (!NATIVE.matcher(name).matches()) {
      return Optional.empty();
    }
    if (name.contains("windows") || name.endsWith(".dll")) {
      return Optional.of(WINDOWS);
    }
    return Optional.of(name.contains("osx") || name.endsWith("lib") ? MACOS : LINUX);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
