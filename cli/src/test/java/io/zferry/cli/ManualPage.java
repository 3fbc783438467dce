package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A Markdown page of the manual, or another file that is generated into it. */
record ManualPage(Path path) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  static ManualPage of(String name) {
    return new ManualPage(ROOT.resolve(name));
  }

  /** The README, the changelog and every page under docs. */
  static List<ManualPage> all() throws IOException {
    return allIn(ROOT);
  }

  static List<ManualPage> allIn(Path root) throws IOException {
    try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
      return Stream.concat(
              Stream.of(root.resolve("README.md"), root.resolve("CHANGELOG.md")), docs.sorted())
          .filter(file -> file.toString().endsWith(".md"))
          .map(ManualPage::new)
          .toList();
    }
  }

  String text() throws IOException {
    return Files.readString(path, UTF_8);
  }

  /** Fails unless the page has this text. With -Dmanual.write, it is given the text instead. */
  void requireText(String expected, UnaryOperator<String> comparable) throws IOException {
    String actual = comparable.apply(text());
    if (System.getProperty("manual.write") != null && !actual.equals(comparable.apply(expected))) {
      Files.writeString(path, expected, UTF_8);
      return;
    }
    assertThat(actual.lines())
        .as(
            "%s is out of date. Regenerate it, and read the difference: mvn -Dquick -pl cli -am test -Dtest='Manual*Test' -Dmanual.write",
            this)
        .containsExactlyElementsOf(comparable.apply(expected).lines().toList());
  }

  @Override
  public String toString() {
    return ROOT.relativize(path).toString();
  }
}
