package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's generated pages, quoted messages and links agree with the code and each other. */
class ManualTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)]*))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final Pattern FIRST_CELL = Pattern.compile("(?m)^\\| (`.*?) \\| ");
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  @Test
  void theOptionReferenceIsUpToDate() throws IOException {
    ManualPage.of("docs/options.md").requireText(OptionReference.text(), UnaryOperator.identity());
  }

  @Test
  void theJobSchemaIsUpToDate() throws IOException {
    ManualPage.of("docs/job.schema.json")
        .requireText(Ran.of("run", "--print-schema").done(), UnaryOperator.identity());
  }

  /**
   * An ellipsis stands for a name or a number. The parts around it must be in one file, in order.
   */
  @Test
  void everyMessageOnTheTroubleshootingPageIsInTheSource() throws IOException {
    List<String> sources = sources();
    List<String> messages =
        FIRST_CELL
            .matcher(ManualPage.of("docs/troubleshooting.md").text())
            .results()
            .flatMap(cell -> CODE.matcher(cell.group(1)).results())
            .map(code -> code.group(1))
            .toList();
    assertThat(messages).hasSizeGreaterThan(50);
    assertThat(
            messages.stream()
                .filter(message -> sources.stream().noneMatch(source -> has(source, message))))
        .as("messages in docs/troubleshooting.md that no source file has")
        .isEmpty();
  }

  private static boolean has(String source, String message) {
    int at = 0;
    for (String part : Splitter.on('…').trimResults().split(message)) {
      at = source.indexOf(part, at);
      if (at < 0) {
        return false;
      }
    }
    return true;
  }

  /** The product's code with no comments and with joined literals, and the launch scripts. */
  private static List<String> sources() throws IOException {
    List<String> sources =
        new ArrayList<>(
            List.of(
                ManualPage.of("zferry").text(), ManualPage.of("distribution/launch.sh").text()));
    List<Path> folders;
    try (Stream<Path> modules = Files.list(ManualPage.ROOT)) {
      folders =
          modules
              .filter(module -> !module.endsWith("testkit") && !module.endsWith("benchmarks"))
              .map(module -> module.resolve("src/main/java"))
              .filter(Files::isDirectory)
              .toList();
    }
    for (Path folder : folders) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          sources.add(
              Files.readAllLines(file, UTF_8).stream()
                  .map(String::strip)
                  .filter(line -> !line.startsWith("/") && !line.startsWith("*"))
                  .collect(Collectors.joining(" "))
                  .replace("\" + \"", "")
                  .replace("\\\"", "\""));
        }
      }
    }
    return sources;
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (ManualPage page : ManualPage.all()) {
      for (MatchResult link : LINK.matcher(prose(page)).results().toList()) {
        Path target =
            link.group(1).isEmpty() ? page.path() : page.path().resolveSibling(link.group(1));
        if (!Files.exists(target)
            || link.group(2) != null && !anchors(new ManualPage(target)).contains(link.group(2))) {
          broken.add(page + ": " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(ManualPage.of("README.md").text())
        .contains(ManualPage.all().stream().skip(1).map(page -> "](" + page + ")").toList());
  }

  private static List<String> anchors(ManualPage page) throws IOException {
    return HEADING
        .matcher(prose(page))
        .results()
        .map(
            heading ->
                heading
                    .group(1)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\w -]", "")
                    .replace(' ', '-'))
        .toList();
  }

  private static String prose(ManualPage page) throws IOException {
    return page.text().replaceAll("(?s)```.*?```", "");
  }
}
