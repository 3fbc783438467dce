package com.ibm.jzos;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * BPXWDYN, for the datasets in the folder {@code CATALOG}. A dataset's attributes are the settings
 * {@code NAME_RECFM} and {@code NAME_LRECL}, with underscores for the points of its name.
 */
final class DynamicAllocation {
  private static final Pattern ALLOCATE =
      Pattern.compile(
          "(?i)alloc fi\\((\\w+)\\) da\\(([^()]+)(?:\\((.+)\\))?\\) (shr|old|mod) reuse msg\\(2\\)");
  private static final Pattern FREE = Pattern.compile("(?i)free fi\\((\\w+)\\) msg\\(2\\)");

  private DynamicAllocation() {}

  static void run(String command) {
    Matcher allocate = ALLOCATE.matcher(command);
    Matcher free = FREE.matcher(command);
    if (allocate.matches()) {
      allocate(allocate.group(1), allocate.group(2), allocate.group(3), allocate.group(4));
    } else if (free.matches()) {
      Stream.of("", "_DSN", "_DISP", "_RECORG")
          .forEach(suffix -> System.clearProperty(free.group(1) + suffix));
    } else {
      throw new RcException("not supported off z/OS: " + command, 20);
    }
  }

  private static void allocate(String dd, String dsn, @Nullable String member, String disposition) {
    Path dataset = Path.of(Allocation.setting("CATALOG").orElse("."), dsn);
    Path file = member == null ? dataset : dataset.resolve(member);
    // The system looks for a member only when the DD is opened.
    if (!Files.exists(dataset)) {
      throw new RcException("the dataset is not in the catalog", 0x1708);
    }
    System.setProperty(dd, file.toString());
    System.setProperty(dd + "_DSN", member == null ? dsn : dsn + "(" + member + ")");
    System.setProperty(dd + "_DISP", disposition);
    Allocation.setting(dsn.replace('.', '_') + "_RECORG")
        .ifPresent(value -> System.setProperty(dd + "_RECORG", value));
  }
}
