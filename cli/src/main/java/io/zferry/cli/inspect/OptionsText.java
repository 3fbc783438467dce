package io.zferry.cli.inspect;

import io.zferry.error.ControlCharacters;
import io.zferry.error.OptionRef;
import io.zferry.files.FileStores;
import io.zferry.inspect.Inspection;
import io.zferry.inspect.Suggestion;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Inspections as an options file or a job file, with each line's evidence in a comment and the
 * doubtful lines commented out.
 */
public final class OptionsText {
  private static final Pattern PLAIN = Pattern.compile("[\\w/.][\\w/.=,+-]*(:[\\w/.=,+-]+)*");

  private final String output;
  private final ReadOptions given;

  /** Makes the text of the file {@code output}. Paths in it start from that file's folder. */
  public OptionsText(String output, ReadOptions given) {
    this.output = output;
    this.given = given;
  }

  /** Whether a dataset can be loaded with no further look at it. */
  public static boolean isReady(Inspection found) {
    Inspection.Description description = found.description();
    return description != null
        && description.sure()
        && found.loads()
        && found.notes().isEmpty()
        // With no code page or length the load would run, but on a guess.
        && Stream.of(ReadOption.ENCODING, ReadOption.LRECL)
            .noneMatch(
                option ->
                    found.suggestions().stream()
                        .anyMatch(each -> each.option() == option && !each.sure()));
  }

  /** The command that loads a dataset with its options file. */
  public String command(Inspection found, String copybook) {
    return Stream.of("zferry", "load", found.name(), "--copybook", copybook, "--options", output)
        .map(OptionRef::forShell)
        .collect(Collectors.joining(" "));
  }

  public String optionsFile(Inspection found, String copybook) {
    List<String> lines = new ArrayList<>();
    lines.add(
        comment(
            "Suggested by zferry inspect. A line that is commented out is in doubt, or yours to choose."));
    lines.add(comment("  " + command(found, copybook)));
    lines.addAll(remarks(found));
    List<String> options = options(found, UnaryOperator.identity());
    lines.addAll(options);
    if (options.stream().allMatch(line -> line.strip().startsWith("#"))) {
      lines.add(
          ReadOption.MAX_REJECTS.name()
              + ": 0  "
              + comment("The default. A file needs one option"));
    }
    return String.join("\n", lines) + "\n";
  }

  /** The start of a job file. */
  public String jobStart() {
    return comment(
            "Suggested by zferry inspect. What is commented out is in doubt, or yours to choose.")
        + "\n"
        + comment("  zferry run " + OptionRef.forShell(output))
        + "\ndatasets:\n";
  }

  /** A dataset of a job file. It is commented out unless it is ready. */
  public String jobEntry(String name, Inspection found, String copybook) {
    UnaryOperator<String> literal = value -> value.replace("${", "$${");
    List<String> lines = new ArrayList<>();
    lines.add("data: " + scalar(literal.apply(relative(found.name()))));
    lines.add("copybook: " + scalar(literal.apply(relative(copybook))));
    lines.addAll(options(found, literal));
    String start = isReady(found) ? "  " : "  # ";
    return Stream.of(
            remarks(found).stream().map(line -> "  " + line),
            Stream.of(start + scalar(name) + ":"),
            lines.stream().map(line -> start + "  " + line))
        .flatMap(part -> part)
        .collect(Collectors.joining("\n", "\n", "\n"));
  }

  /** What a job file says of a file that gives no dataset. */
  public static String jobRemark(String problem) {
    return "\n  " + comment(problem) + "\n";
  }

  private static List<String> remarks(Inspection found) {
    List<String> remarks = new ArrayList<>();
    Inspection.Description description = found.description();
    if (description != null) {
      remarks.add(
          comment(
              (description.draft()
                      ? "The copybook is a DRAFT"
                      : "Copybook " + FileStores.nameOf(description.copybook().name()))
                  + ". "
                  + description.evidence()
                  + "."));
    }
    found.notes().forEach(note -> remarks.add(comment(note.text())));
    return remarks;
  }

  private List<String> options(Inspection found, UnaryOperator<String> literal) {
    Map<ReadOption<?>, List<Suggestion>> byOption = new LinkedHashMap<>();
    Inspection.Description description = found.description();
    boolean copies = description != null && !description.copybook().members().isEmpty();
    for (ReadOptions.Setting setting : given.settings()) {
      ReadOption<?> option = ReadOption.named(setting.name()).orElseThrow();
      if (option != ReadOption.COPY_PATH || copies) {
        List<Suggestion> own = byOption.computeIfAbsent(option, unseen -> new ArrayList<>());
        if (option.arity() != ReadOption.Arity.REPEATED) {
          own.clear();
        }
        own.add(
            new Suggestion(
                option,
                isPath(option, setting.value()) ? relative(setting.value()) : setting.value(),
                true,
                "As given"));
      }
    }
    found
        .suggestions()
        .forEach(
            each -> byOption.computeIfAbsent(each.option(), unseen -> new ArrayList<>()).add(each));
    List<String> lines = new ArrayList<>();
    byOption.forEach(
        (option, own) -> {
          boolean list = option.arity() == ReadOption.Arity.REPEATED;
          if (list) {
            lines.add((own.stream().anyMatch(Suggestion::sure) ? "" : "# ") + option.name() + ":");
          }
          for (Suggestion each : own) {
            lines.add(
                (each.sure() ? "" : "# ")
                    + (list ? "  - " : option.name() + ": ")
                    + scalar(literal.apply(each.value()))
                    + "  "
                    + comment(each.evidence()));
          }
        });
    return lines;
  }

  /** A further description may be named by its path, or as a member. */
  private static boolean isPath(ReadOption<?> option, String value) {
    return option == ReadOption.COPY_PATH
        || ReadOption.ofDescriptions().contains(option)
            && FileStores.isLocal(value)
            && Files.exists(Path.of(value));
  }

  private String relative(String path) {
    if (!FileStores.isLocal(path) || Path.of(path).isAbsolute()) {
      return path;
    }
    Path file = Path.of(path).toAbsolutePath().normalize();
    Path folder = Path.of(output).toAbsolutePath().normalize().getParent();
    if (!FileStores.isLocal(output) || folder == null) {
      return file.toString();
    }
    String relative = folder.relativize(file).toString();
    // Beyond a link, the parent of the folder is another one.
    return relative.startsWith("..")
            && !FileStores.identity(folder + "/" + relative).equals(FileStores.identity(path))
        ? file.toString()
        : relative.isEmpty() ? "." : relative;
  }

  /** A value as YAML. In quotes, only plain ASCII stands for itself. */
  private static String scalar(String value) {
    if (PLAIN.matcher(value).matches()) {
      return value;
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int at = 0; at < value.length(); at++) {
      char character = value.charAt(at);
      if (character < ' ' || character > '~') {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(character));
      } else {
        quoted.append(character == '"' || character == '\\' ? "\\" : "").append(character);
      }
    }
    return quoted.append('"').toString();
  }

  private static String comment(String text) {
    return "# " + ControlCharacters.of(text).replaceAll("\\R", " ");
  }
}
